#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "sim/common/interrupt.h"

namespace aivsim {

/// Throws InputError with the path and the cause.
std::string read_file(const std::filesystem::path& path);

enum class FileKind { data, program };

/// Writes the file whole or not at all. Throws InputError with the path and the cause.
void write_file(const std::filesystem::path& path, std::string_view contents, FileKind kind = FileKind::data);

/// The same for contents that come in pieces, of which an empty one is the last.
void write_file_in_pieces(const std::filesystem::path& path, const std::function<std::string_view()>& next_piece,
                          FileKind kind = FileKind::data);

/// Finds out early whether `write_file` could succeed. Throws as it does.
void check_writable(const std::filesystem::path& path);

/// A device, a pipe or an open stream such as /dev/stdout, which cannot be replaced.
bool is_written_in_place(const std::filesystem::path& path);

/// Where the path's links lead, also if no file is there yet.
std::filesystem::path link_target(std::filesystem::path path);

/// A user may name a file by its path, or by the last parts of that.
bool names_file(const std::filesystem::path& name, const std::filesystem::path& file);

/// A private folder that is removed with its contents.
class TemporaryFolder {
 public:
  /// Without a parent it is made in TMPDIR.
  explicit TemporaryFolder(const std::filesystem::path& parent);
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  void remove() const;

  std::filesystem::path path_;
  InterruptCleanup cleanup_{[this] { remove(); }};
};

}  // namespace aivsim
