#include "sim/common/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstring>
#include <utility>

#include "isa/input_error.h"

namespace aivsim {
namespace {

[[noreturn]] void fail_on_file(const char* verb, const std::filesystem::path& path, int cause) {
  throw InputError(fmt::format("cannot {} {}: {}", verb, path.string(), std::strerror(cause)));
}

/// Closes the file; returns errno or 0.
int write_and_close(int file, const std::function<std::string_view()>& next_piece) {
  int cause = 0;
  std::string_view contents = next_piece();
  while (!contents.empty() && cause == 0) {
    const ssize_t written = ::write(file, contents.data(), contents.size());
    if (written >= 0) {
      contents.remove_prefix(written);
      if (contents.empty()) contents = next_piece();
    } else if (errno != EINTR) {
      cause = errno;
    }
  }
  if (::close(file) != 0 && cause == 0) cause = errno;
  return cause;
}

const char* temporary_root() {
  const char* root = std::getenv("TMPDIR");
  return root != nullptr && *root != '\0' ? root : "/tmp";
}

std::filesystem::path make_temporary_folder(const std::filesystem::path& parent) {
  std::string name = parent / "aivsim-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) fail_on_file("make the temporary folder", name, errno);
  return std::filesystem::absolute(name);
}

}  // namespace

bool is_written_in_place(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path folder = path.parent_path();
  return path == "/dev/stdout" || path == "/dev/stderr" || folder == "/dev/fd" || folder == "/proc/self/fd" ||
         std::filesystem::is_other(std::filesystem::status(path, ignored));
}

std::filesystem::path link_target(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int links = 0; links < most_links && std::filesystem::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
  }
  return path;
}

std::string read_file(const std::filesystem::path& path) {
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail_on_file("read", path, errno);
  std::string contents;
  std::array<char, 1 << 16> piece{};
  ssize_t got = 0;
  while ((got = ::read(file, piece.data(), piece.size())) > 0) contents.append(piece.data(), got);
  const int cause = errno;
  ::close(file);
  if (got < 0) fail_on_file("read", path, cause);
  return contents;
}

void write_file(const std::filesystem::path& path, std::string_view contents, FileKind kind) {
  write_file_in_pieces(
      path, [&contents] { return std::exchange(contents, {}); }, kind);
}

void write_file_in_pieces(const std::filesystem::path& path, const std::function<std::string_view()>& next_piece,
                          FileKind kind) {
  static std::atomic<unsigned> serial;
  check_writable(path);
  const bool in_place = is_written_in_place(path);
  // A link must keep pointing at its file.
  const std::filesystem::path target = in_place ? path : std::filesystem::absolute(link_target(path));
  const std::string draft =
      in_place ? target.string() : fmt::format("{}.{}-{}.tmp", target.string(), getpid(), ++serial);
  const InterruptCleanup cleanup([&] {
    if (!in_place) ::unlink(draft.c_str());
  });

  const mode_t mode = kind == FileKind::program ? 0777 : 0666;
  const int file = ::open(draft.c_str(), O_WRONLY | O_CLOEXEC | (in_place ? O_APPEND : O_CREAT | O_EXCL), mode);
  if (file < 0) fail_on_file("write", path, errno);
  // A report holds source code, so one that the user made private stays private.
  struct stat old {};
  if (!in_place && kind == FileKind::data && ::stat(target.c_str(), &old) == 0) ::fchmod(file, old.st_mode & 0777);
  int cause = 0;
  try {
    cause = write_and_close(file, next_piece);
  } catch (...) {
    ::close(file);
    if (!in_place) ::unlink(draft.c_str());
    throw;
  }
  if (!in_place && cause == 0 && ::rename(draft.c_str(), target.c_str()) != 0) cause = errno;
  if (cause == 0) return;
  if (!in_place) ::unlink(draft.c_str());
  fail_on_file("write", path, cause);
}

void check_writable(const std::filesystem::path& path) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (std::filesystem::is_directory(status)) fail_on_file("write", path, EISDIR);
  if (is_written_in_place(path)) return;
  // Replacing a file needs no right to it, but the user has protected it.
  if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT && errno != ETXTBSY) fail_on_file("write", path, errno);
  const auto folder = std::filesystem::absolute(link_target(path)).parent_path();
  if (::access((folder / ".").c_str(), W_OK) != 0) fail_on_file("write", path, errno);
}

bool names_file(const std::filesystem::path& name, const std::filesystem::path& file) {
  std::error_code ignored;
  const std::string whole = std::filesystem::absolute(file, ignored).lexically_normal();
  return whole.ends_with("/" + name.lexically_normal().string()) ||
         whole == std::filesystem::absolute(name, ignored).lexically_normal() ||
         std::filesystem::equivalent(name, file, ignored);
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) : path_(make_temporary_folder(parent)) {}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(temporary_root()) {}

TemporaryFolder::~TemporaryFolder() { remove(); }

void TemporaryFolder::remove() const {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace aivsim
