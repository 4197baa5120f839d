#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>

namespace aivsim::runtime {

/// What aclrtMallocHost hands out. A freed range stays reserved for a while, so that its use can be told.
class HostMemory {
 public:
  struct Range {
    uintptr_t start = 0;
    size_t bytes = 0;
    bool freed = false;
  };

  /// Null if the host has no room.
  void* allocate(size_t bytes);
  /// False unless `pointer` starts a live range.
  bool release(void* pointer);
  /// The range that holds `pointer`, or ends just before it; else null.
  const Range* find(const void* pointer) const;

 private:
  std::map<uintptr_t, Range> ranges_;
  std::deque<uintptr_t> freed_;
};

}  // namespace aivsim::runtime
