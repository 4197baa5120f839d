#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace aivsim {

/// Throws InputError with the path and the cause.
std::string read_file(const std::filesystem::path& path);

/// Writes the file whole or not at all. Throws InputError with the path and the cause.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// A private folder that is removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace aivsim
