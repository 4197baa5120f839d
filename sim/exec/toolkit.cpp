#include "sim/exec/toolkit.h"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <sstream>

#include "sim/common/files.h"
#include "sim/common/shell_words.h"
#include "sim/driver/cache.h"
#include "sim/driver/toolchain.h"
#include "sim/exec/library_names.h"
#include "sim/exec/partial_build.h"

namespace aivsim {
const std::map<std::string_view, std::string_view>& toolkit_files();
}

namespace aivsim::exec {
namespace {

namespace fs = std::filesystem;

/// Paths are relative to the root, and so are the targets of links, unless they are absolute.
struct Layout {
  std::map<std::string, std::string> files;
  std::map<std::string, std::string> links;

  void link(const std::string& target, std::initializer_list<std::string> paths) {
    for (const std::string& path : paths) links[path] = target;
  }
};

std::vector<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string script(std::string_view body) { return fmt::format("#!/bin/sh\n{}\n", body); }

/// A project may make bisheng its C and C++ compiler. Clang itself then takes C sources, and answers CMake's probes.
std::string plain_compiler_lines() {
  return fmt::format(R"(plain() {{ exec {} --driver-mode=gcc -Qunused-arguments "$@" -lstdc++ -lm; }}
case "$* " in
  *".asc "* | *" --npu-"* | *" --cce-"*) ;;
  *".c "* | -print-* | -dump*) plain "$@" ;;
  *) case $PWD in */CMakeFiles/*) plain "$@" ;; esac ;;
esac
)",
                     shell_word(Toolchain(CompilerChoice::device).merge_command().front()));
}

void add_programs(Layout& layout, const fs::path& aivsim) {
  const std::string command =
      fmt::format("exec {0} ${{{1}:+partial-build -- {0}}}", shell_word(aivsim.string()), partial_build_variable);
  layout.files["bin/bisheng"] = script(plain_compiler_lines() + command + R"( cc --as-bisheng "$@")");
  layout.files["bin/aivsim-launcher"] = script(command + R"( host-compiler -- "$@")");
  layout.link("bin/bisheng", {"bin/ccec"});
  layout.link("bin/msopgen",
              {"bin/msopst", "bin/opc", "bin/op_build", "toolkit/tools/opbuild/op_build", "tools/opbuild/op_build"});
  layout.link("set_env.sh", {"bin/setenv.bash", "../set_env.sh"});
}

/// Each line of the list is a header, or a reason for those that follow it.
void add_refused_headers(Layout& layout) {
  std::istringstream lines(layout.files.extract("refused_headers.txt").mapped());
  std::string reason;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(": ")) {
      reason = line.substr(2);
      continue;
    }
    for (const std::string& name : words_of(line)) {
      // The missing file ends the compilation at once.
      layout.files["include/" + name] =
          fmt::format("#error \"aivsim: {} {}\"\n#include <aivsim_stops_here>\n", name, reason);
    }
  }
}

void add_headers(Layout& layout, const fs::path& headers) {
  add_refused_headers(layout);
  const auto link_all_in = [&](const fs::path& folder, const auto& descend) -> void {
    for (const fs::directory_entry& entry : fs::directory_iterator(headers / folder)) {
      const fs::path name = folder / entry.path().filename();
      const std::string path = "include/" + name.string();
      const auto next = layout.files.lower_bound(path + "/");
      if (next != layout.files.end() && next->first.starts_with(path + "/")) {
        descend(name, descend);
      } else if (!layout.files.contains(path)) {
        layout.links[path] = entry.path();
      }
    }
  };
  link_all_in("", link_all_in);
}

void add_libraries(Layout& layout, const fs::path& library) {
  layout.link(library, {"lib64/libaivsim.so"});
  for (const std::string_view name : toolkit_libraries) layout.link(library, {fmt::format("lib64/lib{}.so", name)});
}

void add_operators(Layout& layout, const aclnn::Package& operators) {
  const std::string op_api = "opp/vendors/customize/op_api";
  for (const auto& [name, text] : operators.headers) {
    layout.files[fmt::format("{}/include/{}", op_api, name)] = text;
    // The project's operator takes the place of a built-in one.
    layout.files["include/aclnnop/" + name] = text;
  }
  layout.files[op_api + "/include/README"] = "Each --project of aivsim exec has its aclnn header here.\n";
  layout.link(operators.library.empty() ? "lib64/libaivsim.so" : operators.library.string(),
              {op_api + "/lib/libcust_opapi.so"});
  layout.files["opp/vendors/config.ini"] = "load_priority=customize\n";
  layout.link("set_env.sh", {"opp/vendors/customize/bin/set_env.bash"});
  for (const std::string& vendor : operators.vendors) layout.link("opp/vendors/customize", {"opp/vendors/" + vendor});
  layout.links.erase("opp/vendors/customize");
}

/// The toolkit's versions, and its parts, keep the same things in many places.
void add_other_places(Layout& layout) {
  utsname host{};
  ::uname(&host);
  for (const std::string& part : words_of(fmt::format("{}-linux runtime acllib fwkacllib compiler", host.machine))) {
    for (const char* folder : {"bin", "include", "lib64"}) layout.link(folder, {fmt::format("{}/{}", part, folder)});
    layout.link("bin", {part + "/ccec_compiler/bin"});
    layout.link("lib64", {part + "/devlib"});
    layout.link("cmake", {part + "/tikcpp/ascendc_kernel_cmake"});
    layout.link("include", {part + "/tikcpp/tikcfw"});
  }
  layout.link("cmake", {"lib64/cmake", "tools/tikcpp/ascendc_kernel_cmake", "tools/tikicpulib/lib/cmake"});
  layout.link("cmake/asc_modules", {"cmake/ASC_CMake"});
  layout.link("include", {"tools/tikicpulib/lib/include", "tools/tikcpp/tikcfw", "asc/include"});
  layout.link("bin", {"tools/ccec_compiler/bin", "tools/bisheng_compiler/bin"});
  layout.link("lib64", {"lib64/stub"});
  layout.link("tools/simulator", {"toolkit/tools/simulator"});
  for (const char* soc : {"Ascend910B1", "Ascend910B2", "Ascend910B2C", "Ascend910B3", "Ascend910B4", "dav_2201"}) {
    layout.link("lib64", {fmt::format("tools/simulator/{}/lib", soc), fmt::format("tools/tikicpulib/lib/{}", soc)});
  }
}

void write_layout(const Layout& layout, const fs::path& root) {
  for (const auto& [name, text] : layout.files) {
    fs::create_directories((root / name).parent_path());
    write_file(root / name, text, text.starts_with("#!") ? FileKind::program : FileKind::data);
  }
  for (const auto& [name, target] : layout.links) {
    const fs::path link = (root / name).lexically_normal();
    fs::create_directories(link.parent_path());
    // The folder is moved once it is whole.
    fs::create_symlink(
        target.starts_with('/') ? fs::path(target) : (root / target).lexically_relative(link.parent_path()), link);
  }
}

}  // namespace

fs::path lay_out_toolkit(const aclnn::Package& operators) {
  const fs::path libraries = library_folder();
  Layout layout;
  layout.files.insert(toolkit_files().begin(), toolkit_files().end());
  add_programs(layout, fs::canonical("/proc/self/exe"));
  add_headers(layout, libraries.parent_path() / "include/aivsim");
  add_libraries(layout, libraries / "libaivsim.so");
  add_operators(layout, operators);
  add_other_places(layout);

  std::vector<std::string_view> parts;
  for (const auto* entries : {&layout.files, &layout.links}) {
    for (const auto& [name, text] : *entries) parts.insert(parts.end(), {name, text});
  }
  const Cache cache;
  if (cache.folder().string().find_first_of(":;") != std::string::npos) {
    throw InputError(
        fmt::format("no search path can hold {}; name another folder in AIVSIM_CACHE", cache.folder().string()));
  }
  constexpr const char* root = "ascend-toolkit/latest";
  return cache.get(digest_of(parts) + ".toolkit", [&](const fs::path& draft) { write_layout(layout, draft / root); }) /
         root;
}

}  // namespace aivsim::exec
