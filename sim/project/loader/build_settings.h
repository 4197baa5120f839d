// What a project's CMakeLists.txt files say about its build for the 910B.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace aivsim::project {

/// A path is left out if it does not exist, or if it hangs on a variable whose meaning cannot be guessed.
struct BuildSettings {
  /// The sources of the tiling library, which may lie outside the project.
  std::vector<std::filesystem::path> tiling_sources;
  std::vector<std::filesystem::path> host_include_folders;
  /// The names of other operators' folders.
  std::vector<std::string> dependencies;

  /// Relative to op_kernel, or empty.
  std::filesystem::path kernel_file;
  std::vector<std::filesystem::path> kernel_include_folders;
  std::vector<std::string> kernel_defines;
  /// "CMakeLists.txt:12" if the kernel is built without auto-sync.
  std::string auto_sync_off_at;
};

/// With an empty name, what is said of any operator counts.
BuildSettings read_build_settings(const std::filesystem::path& project, const std::string& operator_name);

}  // namespace aivsim::project
