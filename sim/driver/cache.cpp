#include "sim/driver/cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <vector>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/common/variable.h"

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
  if (const fs::path chosen = environment_variable("AIVSIM_CACHE"); !chosen.empty()) return fs::absolute(chosen);
  if (const fs::path caches = environment_variable("XDG_CACHE_HOME"); caches.is_absolute()) return caches / "aivsim";
  if (const fs::path home = environment_variable("HOME"); home.is_absolute()) return home / ".cache/aivsim";
  return fs::temp_directory_path() / fmt::format("aivsim-cache-{}", ::geteuid());
}

[[noreturn]] void fail_on_cache(const fs::path& folder, const std::string& why) {
  throw InputError(
      fmt::format("cannot use the cache {}: {}; name another folder in AIVSIM_CACHE", folder.string(), why));
}

/// Whether the cache made this. The folder may hold other things of the user's.
bool is_own(const std::string& name) {
  constexpr size_t digest_end = entry_prefix.size() + size_t{2} * SHA256_DIGEST_LENGTH;
  return name.starts_with(entry_prefix) &&
         name.find_first_not_of("0123456789abcdef", entry_prefix.size()) == digest_end && name[digest_end] == '.';
}

/// Over the kind, the owner's rights and the bytes of a file, or of all below a folder. It guards against accidents.
size_t checksum_of(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  size_t sum =
      static_cast<size_t>(status.type()) << 16 | static_cast<size_t>(status.permissions() & fs::perms::owner_all);
  const auto mixed = [](size_t seed, std::string_view bytes) {
    return std::hash<std::string_view>()(fmt::format("{} {}", seed, std::hash<std::string_view>()(bytes)));
  };
  if (fs::is_directory(status)) {
    for (const auto& part : fs::directory_iterator(path, ignored))
      sum += mixed(checksum_of(part), part.path().filename().native());
  } else if (fs::is_regular_file(status)) {
    std::ifstream file(path, std::ios::binary);
    std::array<char, 1 << 16> piece{};
    while (file.read(piece.data(), piece.size()).gcount() > 0) {
      sum = mixed(sum, {piece.data(), static_cast<size_t>(file.gcount())});
    }
  }
  return sum;
}

/// An empty file beside an entry, whose name says what the entry held when it was made.
fs::path seal_of(const fs::path& entry, const fs::path& contents) {
  return fmt::format("{}.{:x}", entry.string(), checksum_of(contents));
}

void touch(const fs::path& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0600);
  ::futimens(file, nullptr);
  ::close(file);
}

/// False if it is missing or damaged.
bool mark_as_used(const fs::path& entry) {
  std::error_code ignored;
  const fs::path seal = seal_of(entry, entry);
  if (!fs::exists(seal, ignored)) return false;
  for (const fs::path& path : {entry, seal}) fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return true;
}

bool used_lately(fs::file_time_type used) { return fs::file_time_type::clock::now() - used < std::chrono::hours(1); }

/// Lets one run make an entry while the others that need it wait. Without locks they only do the work twice.
class EntryLock {
 public:
  EntryLock(const fs::path& folder, const std::string& name)
      : file_(::open((folder / ".aivsim-locks").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0600)) {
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

/// Named after its entry, so that trimming finds one that a killed run has left.
struct DraftFolder {
  explicit DraftFolder(const fs::path& entry) : path(entry.string() + ".draft-XXXXXX") {
    std::string name = path;
    if (::mkdtemp(name.data()) == nullptr) fail_on_cache(entry.parent_path(), std::strerror(errno));
    path = name;
  }
  ~DraftFolder() { remove(); }
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;

  void remove() const {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
  InterruptCleanup cleanup{[this] { remove(); }};
};

}  // namespace

std::string digest_of(std::span<const std::string_view> parts) {
  std::string all;
  for (const std::string_view part : parts) all.append(std::to_string(part.size())).append(":").append(part);
  return sha256_of(all);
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

fs::path Cache::entry_for(const std::string& name) const { return folder_ / (std::string(entry_prefix) + name); }

std::string Cache::name_of(const fs::path& entry) { return entry.filename().string().substr(entry_prefix.size()); }

bool Cache::holds(const fs::path& path) const { return path.native().starts_with(entry_for("").native()); }

std::optional<fs::path> Cache::find(const std::string& name) const {
  fs::path entry = entry_for(name);
  return mark_as_used(entry) ? std::optional(std::move(entry)) : std::nullopt;
}

fs::path Cache::get(const std::string& name, const std::function<void(const fs::path&)>& make) const {
  if (const auto entry = find(name)) return *entry;
  const EntryLock lock(folder_, name);
  const auto entry = find(name);
  return entry ? *entry : put(name, make);
}

fs::path Cache::put(const std::string& name, const std::function<void(const fs::path&)>& make) const {
  fs::path entry = entry_for(name);
  if (::access(folder_.c_str(), W_OK) != 0) fail_on_cache(folder_, std::strerror(errno));
  trim_now_and_then();
  const DraftFolder drafts(entry);
  const fs::path draft = drafts.path / name;
  make(draft);
  std::error_code error;
  fs::permissions(draft, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, error);
  touch(seal_of(entry, draft));
  // What is damaged may be a folder, which no rename replaces.
  if (fs::is_directory(draft, error) || fs::is_directory(entry, error))
    fs::rename(entry, drafts.path / "damaged", error);
  fs::rename(draft, entry, error);
  // Another run may have been quicker.
  if (error && !fs::exists(entry)) fail_on_cache(folder_, error.message());
  return entry;
}

void Cache::trim_now_and_then() const {
  const fs::path stamp = folder_ / ".aivsim-trimmed";
  std::error_code never;
  const auto trimmed = fs::last_write_time(stamp, never);
  if (!never && used_lately(trimmed)) return;
  touch(stamp);
  trim(cache_bytes);
}

void Cache::trim(uintmax_t bytes) const {
  constexpr uintmax_t folder_bytes = 1 << 16;
  std::error_code gone;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, gone)) {
    if (!is_own(entry.path().filename())) continue;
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
