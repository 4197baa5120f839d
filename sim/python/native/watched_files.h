// The user's files that went into a loaded kernel, so that an edit between two calls is never missed.
#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

namespace aivsim::python {

class WatchedFiles {
 public:
  using Clock = std::chrono::system_clock;

  /// `reading_began` is a time before the compiler read them. Reports quote them as they are now.
  void add(const std::set<std::filesystem::path>& files, Clock::time_point reading_began);
  bool any_changed() const;

 private:
  /// When its status last changed, in nanoseconds, its size and its inode.
  using Stamp = std::array<int64_t, 3>;
  static Stamp stamp_of(const std::string& file);

  mutable std::mutex mutex_;
  std::map<std::string, Stamp> stamps_;
};

/// The folder with aivsim's bin/, lib/ and include/.
std::filesystem::path prefix();

}  // namespace aivsim::python
