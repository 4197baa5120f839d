// The user's store of compiled programs. An entry is named after all that went into it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace aivsim {

/// A SHA-256, in hexadecimal, of the parts and of where each ends.
std::string digest_of(std::span<const std::string_view> parts);
std::string digest_of(std::span<const std::string> parts);

class Cache {
 public:
  /// AIVSIM_CACHE, or else aivsim in the user's cache folder. Throws InputError unless it is the user's alone.
  Cache();

  const std::filesystem::path& folder() const { return folder_; }

  /// Where the entry is, after calling `make` with a path to create if it was missing or damaged. The file or folder
  /// that `make` leaves becomes the entry at one stroke. Whoever asks for it meanwhile waits. `name` is a digest and an
  /// extension.
  std::filesystem::path get(const std::string& name,
                            const std::function<void(const std::filesystem::path&)>& make) const;

  /// The entry, unless it is missing or damaged.
  std::optional<std::filesystem::path> find(const std::string& name) const;
  /// Makes the entry as `get` does, also where there is one.
  std::filesystem::path put(const std::string& name,
                            const std::function<void(const std::filesystem::path&)>& make) const;
  /// Whether this is an entry, or lies in one.
  bool holds(const std::filesystem::path& path) const;
  /// What `get` was asked for.
  static std::string name_of(const std::filesystem::path& entry);

  /// Removes the entries that were used longest ago, but none of the last hour, until the rest fits.
  void trim(uintmax_t bytes) const;

 private:
  std::filesystem::path entry_for(const std::string& name) const;
  void trim_now_and_then() const;

  std::filesystem::path folder_;
};

}  // namespace aivsim
