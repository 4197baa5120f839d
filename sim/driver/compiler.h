// Turns Ascend C sources into a program or library for the simulator.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "isa/input_error.h"
#include "sim/driver/signatures.h"

namespace aivsim {

/// What a build for the device says about its kernels.
struct KernelFlags {
  bool auto_sync = true;
  /// As the build spells it: "Ascend910B4".
  std::string soc_version;
  /// Gives each entry the C function aclrtlaunch_NAME.
  bool launch_functions = false;
  /// The entries' workspace is this parameter, counted from the last as 1, or 0 if they have none.
  int workspace_from_end = 0;
};

struct CompileRequest {
  /// Findings name each source as it is spelt here.
  std::vector<std::filesystem::path> sources;
  /// NAME or NAME=VALUE.
  std::vector<std::string> defines;
  std::vector<std::filesystem::path> include_folders;
  /// Text that is compiled before and after each source, in the same unit.
  std::string prologue;
  std::string epilogue;
  /// Headers that exist only for this build, by the name with which they are included.
  std::map<std::string, std::string> generated_headers;
  /// Texts that stand in for the user's files, sources or headers, by canonical path.
  std::map<std::filesystem::path, std::string> replaced_files;
  /// False for host code, which gets no device macros and no plugin.
  bool device = true;
  /// A shared object for dlopen instead of an executable.
  bool shared = false;
  /// One object file, which a build system links with aivsim::runtime.
  bool object_only = false;
  /// As after a compiler's -O.
  int optimization = 1;
  /// Searched after the simulator's own headers.
  std::vector<std::filesystem::path> fallback_include_folders;
  /// For host code that only g++ accepts. `device` must be false.
  bool with_gcc = false;
  /// Fills Product::signatures.
  bool with_signatures = false;
  /// A build system's own, as clang takes them: for the preprocessor alone, and for every step.
  std::vector<std::string> preprocessor_flags;
  std::vector<std::string> compiler_flags;
  KernelFlags kernels;
};

/// Every source compiled, but together they lack a definition or repeat one.
class LinkError : public InputError {
 public:
  using InputError::InputError;
};

/// Returns the product's path in the user's cache; unchanged sources are not compiled again. Safe to call from several
/// threads and processes. Throws InputError with the compiler's message.
std::filesystem::path compile(const CompileRequest& request);

struct Product {
  std::filesystem::path path;
  /// The sources and every header that they include, but for the system's.
  std::set<std::filesystem::path> files_read;
  /// Whole lines, for standard error.
  std::string warnings;
  std::vector<EntrySignature> signatures;
};

/// `compile`, for build systems.
Product build(const CompileRequest& request);

/// The product, if that takes no compiler.
std::optional<Product> earlier_build(const CompileRequest& request);

/// Of the first source, as far as clang understands it: errors in the source are passed over.
std::vector<EntrySignature> signatures_of(const CompileRequest& request);

/// The first source after the preprocessor, without system headers, with line markers, and with `__global__`,
/// `__vector__` and
/// `__aicore__` left in place, for `find_entries`. Throws as `compile` does.
std::string preprocess(const CompileRequest& request);

}  // namespace aivsim
