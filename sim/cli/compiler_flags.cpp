#include "sim/cli/compiler_flags.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <sstream>

#include "sim/exec/library_names.h"

namespace aivsim::cli {
namespace {

// Shell patterns, with spaces between them.

/// These change what host code means, or whether it compiles.
constexpr const char* passed_on =
    "-fvisibility* -fno-access-control -fno-rtti -fsigned-char -funsigned-char -fwrapv -fshort-enums -fms-extensions "
    "-march=* -mavx* -msse* -mf16c -mfma -Wno-narrowing -Wno-c++11-narrowing -Wno-register -Wno-non-pod-varargs";
constexpr const char* for_linker =
    "-Wl,* -rdynamic -static-libstdc++ -static-libgcc -pie -no-pie --coverage *.o *.a *.so *.so.[0-9]*";
/// Warnings, hardening, and what aivsim's own flags settle. A finding needs the debug information that -s would strip.
constexpr const char* without_effect =
    "-W* -w -g* -s -v -pipe -pthread -pedantic* -MP -m64 -mtune=* -fPI[CE] -fpi[ce] -f*stack-* -fdiagnostics-* "
    "-f*color* -fmessage-length=* -f*common -f*strict-aliasing -f*omit-frame-pointer -f*-sections -f*-prefix-map=* "
    "-fexceptions -frtti -fpermissive -ftrapv -f*inline* -f*unroll* -flto* -fno-lto -fno-fat-lto-objects "
    "-fprofile-arcs "
    "-h?* -ftest-coverage -fuse-ld=* -fopenmp* -ffp-contract=off -fabi-version=* -fno-builtin* -fno-plt "
    "--gcc-toolchain=* "
    "--asc-aicore-lang --cce-aicore-lang --run-mode=npu --run-mode=sim --cce-fatobj-link --cce-enable-print "
    "--cce-disable-kernel-global-attr-check --cce-aicore-input-parameter-size=* -Xaicore-* -Xhost-*";
/// After -mllvm: what the toolkit's own builds pass, and so what aivsim models.
constexpr const char* as_modelled =
    "-cce-aicore-*stack-size=0x8000 -cce-aicore-record-overflow=* -cce-aicore-addr-transform -api-deps-filter "
    "-cce-aicore-dcci-insert-for-scalar=false";

bool matches(const std::string& word, const char* patterns) {
  std::istringstream list(patterns);
  for (std::string pattern; list >> pattern;) {
    if (::fnmatch(pattern.c_str(), word.c_str(), 0) == 0) return true;
  }
  return false;
}

class FlagReader {
 public:
  FlagReader(CompilerFlags& flags, const Words& words) : flags_(flags), request_(flags.request), words_(words) {}

  Words run() {
    for (; at_ < words_.size(); ++at_) {
      if (!take_for_preprocessor() && !take_for_device() && !take_for_linker() && !take_other())
        left_.push_back(word());
    }
    Words& flags = request_.preprocessor_flags;
    // A unit test's tiling header relies on what the vendor's headers include in CPU mode.
    if (std::ranges::count(flags, "-include") != 0 || defines("ASCENDC_CPU_DEBUG") || defines("__CCE_KT_TEST__")) {
      flags.insert(flags.begin(), {"-include", "cstring"});
    }
    if (defines("HAVE_WORKSPACE") && request_.kernels.launch_functions) {
      request_.kernels.workspace_from_end = defines("HAVE_TILING") ? 2 : 1;
    }
    return left_;
  }

 private:
  const std::string& word() const { return words_[at_]; }

  /// Whether this is the flag, with its value joined to it or in the next word. The value is then in `value_`.
  bool is(std::string_view flag) {
    if (!word().starts_with(flag)) return false;
    value_ = word().substr(flag.size());
    if (!value_.empty() || flag.ends_with('=')) return true;
    if (++at_ == words_.size()) throw InputError(fmt::format("{} needs a value", flag));
    value_ = word();
    return true;
  }

  static bool names(const std::string& define, const std::string& name) {
    return define.substr(0, define.find('=')) == name;
  }
  bool defines(const std::string& name) const {
    return std::ranges::any_of(request_.defines, [&](const std::string& define) { return names(define, name); });
  }

  bool take_for_preprocessor() {
    for (const char* flag : {"-include", "-imacros", "-isystem", "-iquote", "-idirafter"}) {
      if (!is(flag)) continue;
      append(request_.preprocessor_flags, {flag, value_});
      return true;
    }
    if (is("-DAIVSIM_SOC=")) {
      request_.kernels.soc_version = value_;
    } else if (is("-D")) {
      request_.defines.push_back(value_);
    } else if (is("-U")) {
      std::erase_if(request_.defines, [&](const std::string& define) { return names(define, value_); });
      request_.preprocessor_flags.push_back("-U" + value_);
    } else if (is("-I")) {
      request_.include_folders.emplace_back(value_);
    } else if (is("-MF") || is("--depfile=") || is("--depfile")) {
      flags_.depfile = value_;
    } else if (is("-MT") || is("-MQ")) {
      flags_.depfile_target = value_;
    } else if (matches(word(), "-MD -MMD")) {
      flags_.wants_depfile = true;
    } else {
      return false;
    }
    return true;
  }

  bool take_for_device() {
    KernelFlags& kernels = request_.kernels;
    if (word() == "--cce-auto-sync" || is("--cce-auto-sync=")) {
      kernels.auto_sync = word() == "--cce-auto-sync" || !matches(value_, "off false 0");
    } else if (is("--npu-soc=") || is("--cce-soc-version=")) {
      kernels.soc_version = value_;
    } else if (is("--npu-arch=") || is("--cce-aicore-arch=")) {
      if (!matches(value_, "dav-2201 dav-c220 dav-c220-vec")) kernels.soc_version = value_;
    } else if (word() == "--run-mode=cpu") {
      request_.defines.emplace_back("ASCENDC_CPU_DEBUG=1");
    } else if (is("--launch-headers=")) {
      flags_.launch_headers = value_;
      kernels.launch_functions = true;
    } else if (matches(word(), "--cce-aicore-only --aicore-only")) {
      throw InputError(word() + " asks for a device binary, which aivsim cannot load; launch the kernel with <<<>>>");
    } else {
      return false;
    }
    return true;
  }

  bool take_for_linker() {
    if (matches(word(), "-lib --cce-build-static-lib")) {
      flags_.archive = true;
    } else if (word() == "-dc") {
      request_.object_only = true;
    } else if (is("-l")) {
      if (std::ranges::count(exec::toolkit_libraries, value_) == 0) flags_.link_inputs.push_back("-l" + value_);
    } else if (is("-L")) {
      flags_.link_inputs.push_back("-L" + value_);
    } else if (is("-Xlinker")) {
      append(flags_.link_inputs, {"-Xlinker", value_});
    } else if (word() == "-shared") {
      flags_.shared = true;
    } else if (word() == "-o" && at_ + 1 < words_.size()) {
      append(left_, {"-o", words_[++at_]});
    } else if (!word().starts_with("-o") && matches(word(), for_linker)) {
      flags_.link_inputs.push_back(word());
    } else {
      return false;
    }
    return true;
  }

  /// aivsim's own headers need C++17, which also takes nearly all older code.
  void take_standard() {
    const bool is_later = matches(value_, "*++2?");
    if (is_later || value_.starts_with("gnu")) {
      request_.compiler_flags.push_back(
          fmt::format("-std={}++{}", value_.starts_with("gnu") ? "gnu" : "c", is_later ? 20 : 17));
    }
  }

  bool take_other() {
    if (is("-std=") || is("--std=")) {
      take_standard();
    } else if (matches(word(), "-O[3sz] -Og")) {
      left_.emplace_back(word() == "-Og" ? "-O1" : "-O2");
    } else if (word() == "--as-bisheng") {
      flags_.as_bisheng = true;
    } else if (word() == "--version") {
      flags_.asks_version = true;
    } else if (matches(word(), passed_on)) {
      request_.compiler_flags.push_back(word());
    } else if (is("-mllvm")) {
      if (!matches(value_, as_modelled)) flags_.ignored.push_back("-mllvm " + value_);
    } else if (is("-x") || matches(word(), without_effect)) {
      return true;
    } else if (matches(word(), "-f* -m* -Ofast --cce-* --asc-* --npu-* --enable-*")) {
      flags_.ignored.push_back(word());
    } else {
      return false;
    }
    return true;
  }

  CompilerFlags& flags_;
  CompileRequest& request_;
  const Words& words_;
  size_t at_ = 0;
  std::string value_;
  Words left_;
};

}  // namespace

Words CompilerFlags::take(const Words& words) { return FlagReader(*this, words).run(); }

}  // namespace aivsim::cli
