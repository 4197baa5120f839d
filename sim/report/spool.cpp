#include "sim/report/spool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "isa/input_error.h"
#include "sim/common/files.h"

namespace aivsim::report {

Spool::~Spool() {
  if (file_ >= 0) ::close(file_);
}

void Spool::append(std::string_view text) {
  recent_ += text;
  if (recent_.size() < most_in_memory_) return;
  if (file_ < 0) {
    std::error_code ignored;
    std::string name = std::filesystem::temp_directory_path(ignored) / "aivsim-XXXXXX";
    file_ = ::mkostemp(name.data(), O_CLOEXEC);
    if (file_ >= 0) ::unlink(name.c_str());
  }
  const ssize_t written = ::pwrite(file_, recent_.data(), recent_.size(), filed_bytes_);
  if (written <= 0) {
    most_in_memory_ *= 2;
    return;
  }
  filed_bytes_ += written;
  recent_.erase(0, written);
}

void Spool::write(const std::filesystem::path& path, std::string_view head, std::string_view tail) const {
  std::string buffer(std::min(filed_bytes_, size_t{1} << 20), '\0');
  size_t offset = 0;
  std::string_view recent = recent_;
  write_file_in_pieces(path, [&]() -> std::string_view {
    if (!head.empty()) return std::exchange(head, {});
    if (offset == filed_bytes_) return std::exchange(recent.empty() ? tail : recent, {});
    const ssize_t got = ::pread(file_, buffer.data(), std::min(buffer.size(), filed_bytes_ - offset), offset);
    if (got <= 0) throw InputError(fmt::format("cannot write {}: its temporary file is unreadable", path.string()));
    offset += got;
    return {buffer.data(), static_cast<size_t>(got)};
  });
}

}  // namespace aivsim::report
