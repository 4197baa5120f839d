// An operator library: a tree of projects that share a folder `common` and include each other's files.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace aivsim::project {

/// Sorted. Empty if it cannot be read.
std::vector<std::filesystem::path> folders_in(const std::filesystem::path& parent);

/// The folder itself and those above it, nearest first, without the file system's root.
std::vector<std::filesystem::path> folders_above(const std::filesystem::path& folder);

/// The library around a project. Where there is none, it finds nothing.
class OperatorLibrary {
 public:
  explicit OperatorLibrary(const std::filesystem::path& project);

  /// From where its projects include shared headers and each other's.
  std::vector<std::filesystem::path> include_folders() const;

  /// The folders of that name, the nearest to the project first.
  std::vector<std::filesystem::path> projects_named(const std::string& name) const;

  /// The library's build copies each op_kernel to a folder with its project's name, and kernels include
  /// "../other/file.h" from there. Adds to `texts` each file, from `source` on, with such lines pointed at the tree.
  void redirect_includes(const std::filesystem::path& source,
                         std::map<std::filesystem::path, std::string>& texts) const;

 private:
  std::filesystem::path installed_header(const std::filesystem::path& spelling) const;

  std::filesystem::path project_;
  std::filesystem::path root_;
  std::filesystem::path shared_headers_;
};

}  // namespace aivsim::project
