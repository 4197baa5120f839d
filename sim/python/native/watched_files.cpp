#include "sim/python/native/watched_files.h"

#include <dlfcn.h>
#include <sys/stat.h>

#include <algorithm>

#include "sim/python/native/interface.h"
#include "sim/source/source.h"

namespace aivsim::python {
namespace {

bool is_installed_header(const std::filesystem::path& file) {
  const std::string name = file.lexically_normal();
  return name.starts_with("/usr/include/") || name.starts_with("/usr/lib/") ||
         name.starts_with((prefix() / "include/aivsim/").string());
}

}  // namespace

std::filesystem::path prefix() {
  static const std::filesystem::path folder = [] {
    Dl_info library{};
    ::dladdr(::dlsym(RTLD_DEFAULT, "aclInit"), &library);
    return std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
  }();
  return folder;
}

WatchedFiles::Stamp WatchedFiles::stamp_of(const std::string& file) {
  struct stat status {};
  ::stat(file.c_str(), &status);
  return {status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec, status.st_size,
          static_cast<int64_t>(status.st_ino)};
}

void WatchedFiles::add(const std::set<std::filesystem::path>& files, Clock::time_point reading_began) {
  const std::lock_guard lock(mutex_);
  for (const std::filesystem::path& file : files) {
    if (stamps_.contains(file) || is_installed_header(file)) continue;
    const Stamp stamp = stamp_of(file);
    const Clock::time_point changed{std::chrono::nanoseconds(stamp[0])};
    const bool may_be_newer_than_read = changed > reading_began && changed < Clock::now();
    stamps_[file] = may_be_newer_than_read ? Stamp{-1} : stamp;
    read_again(file);
  }
}

bool WatchedFiles::any_changed() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(stamps_, [](const auto& entry) { return stamp_of(entry.first) != entry.second; });
}

AIVSIM_EXPORT const char* aivsim_prefix() { return hand_over(prefix()); }

}  // namespace aivsim::python
