#include "sim/driver/toolchain.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/common/variable.h"

namespace aivsim {
namespace {

namespace fs = std::filesystem;

bool behaves_as_clang(const fs::path& compiler) {
  const std::string name = fs::canonical(compiler).filename();
  if (name.find("clang") != std::string::npos) return true;
  if (name.find("g++") != std::string::npos) return false;
  return run_tool({compiler, "--version"}).output.find("clang") != std::string::npos;
}

constexpr const char* clang_remedy = "install it (apt install clang-" AIVSIM_CLANG_VERSION
                                     "), name it in AIVSIM_CXX, or build aivsim again with ./run.sh";

fs::path find_compiler(CompilerChoice choice) {
  if (choice == CompilerChoice::gcc) {
    if (const auto found = find_program("g++")) return *found;
    throw InputError("there is no g++ in PATH");
  }
  if (const std::string chosen = environment_variable("AIVSIM_CXX"); !chosen.empty()) {
    const auto found = find_program(chosen);
    if (!found) throw InputError(fmt::format("AIVSIM_CXX names the compiler '{}', which is not installed", chosen));
    if (choice == CompilerChoice::host || behaves_as_clang(*found)) return *found;
  }
  for (const char* name : {"clang++-" AIVSIM_CLANG_VERSION, "clang++"}) {
    if (const auto found = find_program(name)) return *found;
  }
  throw InputError(
      fmt::format("kernels need clang {}, and there is none in PATH: {}", AIVSIM_CLANG_VERSION, clang_remedy));
}

std::string file_stamp(const fs::path& file) {
  return fmt::format("{} {} {}\n", file.string(), fs::file_size(file),
                     fs::last_write_time(file).time_since_epoch().count());
}

}  // namespace

fs::path library_folder() {
  Dl_info info{};
  ::dladdr(reinterpret_cast<void*>(&read_file), &info);
  if (info.dli_fname == nullptr) throw InputError("cannot find libaivsim.so");
  return fs::canonical(info.dli_fname).parent_path();
}

Toolchain::Toolchain(CompilerChoice choice)
    : compiler_(find_compiler(choice)), is_clang_(behaves_as_clang(compiler_)), library_folder_(library_folder()) {
  headers_ = library_folder_.parent_path() / "include/aivsim";
  plugin_ = library_folder_ / "libaivsim_clang.so";
  const fs::path start = library_folder_ / "libaivsim_start.a";
  for (const fs::path& needed : {headers_ / "kernel_operator.h", start, plugin_}) {
    if (!fs::exists(needed)) throw InputError(fmt::format("aivsim's installation lacks {}", needed.string()));
  }
  identity_ = file_stamp(fs::canonical(compiler_)) + file_stamp(start) + file_stamp(plugin_);
}

void Toolchain::check_version() const {
  const std::string version = run_tool({compiler_, "-dumpversion"}).output;
  const std::string major = version.substr(0, version.find_first_of(".\n"));
  if (major == AIVSIM_CLANG_VERSION) return;
  throw InputError(fmt::format("{} is clang {}, but this aivsim was built for clang {}: {}", compiler_.string(), major,
                               AIVSIM_CLANG_VERSION, clang_remedy));
}

Words Toolchain::preprocess_command(bool device_macros) const {
  // The vendor's compiler is a clang at C++17. g++ needs C++20 to find `Api<T>(x)` by its arguments.
  Words words{compiler_, "-E", "-x", "c++", is_clang_ ? "-std=c++17" : "-std=c++20", "-O1", "-fPIC", "-w"};
  append(words, {"-isystem", headers_, "-DAIVSIM_DRIVER"});
  if (is_clang_) {
    append(words, {"-fno-caret-diagnostics"});
  } else {
    append(words, {"-fdiagnostics-plain-output", "-fno-canonical-system-headers", "-ftrack-macro-expansion=0",
                   "-fno-working-directory"});
  }
  if (device_macros) {
    append(words, {"-D__CCE_AICORE__=220", "-D__NPU_ARCH__=2201", "-D__DAV_C220__", "-D__DAV_C220_VEC__",
                   "-D__DAV_VEC__", "-D__NPU_DEVICE__"});
  }
  return words;
}

Words Toolchain::compile_command(int optimization, bool has_device_code) const {
  // The plugin must get the same code at every level, so it is the plugin that turns optimisation off.
  const int level = has_device_code ? std::max(optimization, 1) : optimization;
  Words words{compiler_, "-c", "-x", "c++-cpp-output", fmt::format("-O{}", level), "-fPIC", "-w"};
  if (has_device_code) {
    append(words, {"-fplugin=" + plugin_.string(), "-fpass-plugin=" + plugin_.string(), "-fno-discard-value-names"});
    if (optimization == 0) append(words, {"-Xclang", "-plugin-arg-aivsim", "-Xclang", "debugger"});
  }
  // Kernels pun types, spin on memory, and must round as the device does.
  append(words, {"-fno-strict-aliasing", "-fno-finite-loops", "-ffp-contract=off", "-fstack-clash-protection"});
  // A null pointer must fault where it is used.
  append(words, {"-fno-delete-null-pointer-checks"});
  // A finding's callers come from return addresses, so each call keeps its frame and its line.
  append(words, {"-g", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-fno-semantic-interposition"});
  if (is_clang_) {
    append(words, {"-std=c++17", "-gdwarf-aranges", "-fno-strict-return", "-fno-caret-diagnostics", "-ferror-limit=200",
                   "-ftemplate-backtrace-limit=0", "-fno-spell-checking", "-Wno-unknown-warning-option",
                   "-Wno-missing-template-arg-list-after-template-kw", "-mllvm", "-enable-tail-merge=false", "-mllvm",
                   "-simplifycfg-sink-common=false", "-mllvm", "-simplifycfg-hoist-common=false"});
    // A load that is moved to its first use loses its line, which a crash must name.
    append(words, {"-mllvm", "-instcombine-code-sinking=false", "-mllvm", "-disable-machine-sink"});
  } else {
    append(words, {"-std=c++20", "-fno-crossjumping", "-fno-tree-tail-merge", "-fno-ipa-icf", "-fno-gnu-unique",
                   "-fdiagnostics-plain-output", "-fmax-errors=200", "-ftemplate-backtrace-limit=0"});
  }
  return words;
}

Words Toolchain::link_command(bool shared) const {
  Words words{compiler_};
#ifdef AIVSIM_SANITIZING_LINKER
  if (!shared) words = {AIVSIM_SANITIZING_LINKER};
#endif
  if (find_program("ld.lld")) words.emplace_back("-fuse-ld=lld");
  append(words, {"-pthread", "-Wl,--allow-shlib-undefined"});
  if (shared) {
    append(words, {"-shared", "-Wl,-Bsymbolic", "-Wl,-z,defs"});
  } else {
    words.emplace_back(AIVSIM_WRAP_MAIN);
  }
  return words;
}

Words Toolchain::libraries(bool shared) const {
  Words words{library_folder_ / "libaivsim.so", "-Xlinker", "-rpath", "-Xlinker", library_folder_};
  if (!shared) words.insert(words.begin(), library_folder_ / "libaivsim_start.a");
  return words;
}

CommandResult run_tool(Words words, const fs::path& folder, const fs::path& scratch) {
  Command command{.words = std::move(words), .folder = folder, .environment = {{"LC_ALL", "C"}}};
  if (!scratch.empty()) command.environment["TMPDIR"] = scratch;
  return run_command(command);
}

}  // namespace aivsim
