#include "sim/driver/cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "isa/input_error.h"
#include "sim/common/files.h"

namespace aivsim {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t cache_bytes = uintmax_t{1} << 30;
constexpr std::string_view entry_prefix = "aivsim-";

std::string sha256_of(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::string text;
  for (const unsigned char byte : digest) text += fmt::format("{:02x}", byte);
  return text;
}

fs::path chosen_cache_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  if (const fs::path chosen = variable("AIVSIM_CACHE"); !chosen.empty()) return fs::absolute(chosen);
  if (const fs::path caches = variable("XDG_CACHE_HOME"); caches.is_absolute()) return caches / "aivsim";
  if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache/aivsim";
  return fs::temp_directory_path() / fmt::format("aivsim-cache-{}", ::geteuid());
}

[[noreturn]] void fail_on_cache(const fs::path& folder, const std::string& why) {
  throw InputError(
      fmt::format("cannot use the cache {}: {}; name another folder in AIVSIM_CACHE", folder.string(), why));
}

bool mark_as_used(const fs::path& entry) {
  std::error_code missing;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), missing);
  return !missing || fs::exists(entry, missing);
}

bool used_lately(fs::file_time_type used) { return fs::file_time_type::clock::now() - used < std::chrono::hours(1); }

/// Lets one run make an entry while the others that need it wait. Without locks they only do the work twice.
class EntryLock {
 public:
  EntryLock(const fs::path& folder, const std::string& name)
      : file_(::open((folder / "locks").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)) {
    struct flock range {};
    range.l_type = F_WRLCK;
    range.l_start = static_cast<off_t>(std::hash<std::string>()(name) >> 2);
    range.l_len = 1;
    while (::fcntl(file_, F_OFD_SETLKW, &range) != 0 && errno == EINTR) continue;
  }
  ~EntryLock() { ::close(file_); }
  EntryLock(const EntryLock&) = delete;
  EntryLock& operator=(const EntryLock&) = delete;

 private:
  int file_;
};

}  // namespace

std::string digest_of(std::span<const std::string_view> parts) {
  std::string digests;
  for (const std::string_view part : parts) digests += sha256_of(part);
  return sha256_of(digests);
}

std::string digest_of(std::span<const std::string> parts) {
  return digest_of(std::vector<std::string_view>(parts.begin(), parts.end()));
}

Cache::Cache() : folder_(chosen_cache_folder()) {
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  std::error_code ignored;
  fs::create_directories(folder_.parent_path(), ignored);
  if (::mkdir(folder_.c_str(), 0700) != 0 && errno != EEXIST) fail_on_cache(folder_, std::strerror(errno));
  struct stat status {};
  if (::stat(folder_.c_str(), &status) != 0) fail_on_cache(folder_, std::strerror(errno));
  if (!S_ISDIR(status.st_mode)) fail_on_cache(folder_, "it is not a folder");
  // Whoever can write here chooses the code that we run.
  if (status.st_uid != ::geteuid()) fail_on_cache(folder_, "it belongs to another user");
  const bool open_to_group = (status.st_mode & S_IWGRP) != 0 && status.st_gid != ::getegid();
  if (open_to_group || (status.st_mode & S_IWOTH) != 0) fail_on_cache(folder_, "other users can write to it");
}

fs::path Cache::get(const std::string& name, const std::function<void(const fs::path&)>& make) const {
  fs::path entry = folder_ / (std::string(entry_prefix) + name);
  if (mark_as_used(entry)) return entry;
  if (::access(folder_.c_str(), W_OK) != 0) fail_on_cache(folder_, std::strerror(errno));
  const EntryLock lock(folder_, name);
  if (mark_as_used(entry)) return entry;
  trim_now_and_then();
  const TemporaryFolder drafts(folder_);
  const fs::path draft = drafts.path() / name;
  make(draft);
  std::error_code error;
  fs::permissions(draft, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, error);
  fs::rename(draft, entry, error);
  // Another run may have been quicker.
  if (error && !fs::exists(entry)) fail_on_cache(folder_, error.message());
  return entry;
}

void Cache::trim_now_and_then() const {
  const fs::path stamp = folder_ / "trimmed";
  std::error_code never;
  const auto trimmed = fs::last_write_time(stamp, never);
  if (!never && used_lately(trimmed)) return;
  write_file(stamp, "");
  trim(cache_bytes);
}

void Cache::trim(uintmax_t bytes) const {
  constexpr uintmax_t folder_bytes = 1 << 16;
  std::error_code gone;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, gone)) {
    // The folder may hold other things of the user's.
    if (!entry.path().filename().string().starts_with(entry_prefix)) continue;
    if (const auto used = entry.last_write_time(gone); !gone) entries.emplace_back(used, entry.path());
  }
  std::sort(entries.rbegin(), entries.rend());
  uintmax_t total = 0;
  for (const auto& [used, path] : entries) {
    const uintmax_t size = fs::file_size(path, gone);
    total += gone ? folder_bytes : size;
    if (total > bytes && !used_lately(used)) fs::remove_all(path, gone);
  }
}

}  // namespace aivsim
