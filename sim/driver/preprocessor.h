#pragma once

#include <mutex>
#include <set>
#include <string>

#include "sim/common/files.h"
#include "sim/driver/cache.h"
#include "sim/driver/toolchain.h"

namespace aivsim {

inline constexpr const char* prologue_name = "aivsim_prologue.h";

/// Preprocesses the sources of one request. Any thread may use it.
class Preprocessor {
 public:
  Preprocessor(const CompileRequest& request, const Cache& cache);

  /// Line markers name files as the user spelt them. Throws InputError.
  std::string run(const Toolchain& toolchain, const std::filesystem::path& source, bool device_macros);

  /// The kernels whose aclrtlaunch_NAME.h some source includes.
  std::set<std::string> launched_by_name();

 private:
  Words command(const Toolchain& toolchain, const std::filesystem::path& source, bool device_macros);
  /// Any mention makes such a header exist; only an #include of it counts.
  void offer_launch_headers(std::string_view text);
  std::set<std::string> offered_headers();
  void note_included_headers(std::string_view preprocessed);
  std::filesystem::path generated_folder();
  void build_shadow();
  std::string in_shadow(const std::filesystem::path& path) const;

  const CompileRequest& request_;
  const Cache& cache_;
  /// With replaced files, the compiler sees the file system through this tree of links.
  std::optional<TemporaryFolder> shadow_;
  std::mutex mutex_;
  std::set<std::string> offered_;
  std::set<std::string> launched_by_name_;
};

}  // namespace aivsim
