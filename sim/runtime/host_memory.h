#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include "models/byte_set.h"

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

  /// Closes the pages that a queued copy has to itself, so that the host's use of them shows. Reads may go on while the
  /// copy only reads.
  void close(const void* pointer, size_t bytes, bool copy_writes);
  /// Returns whether any page among these bytes was closed.
  bool reopen(const void* pointer, size_t bytes);
  void reopen_if(const std::function<bool(models::ByteRange)>& has_ended);
  bool has_closed_pages() const { return !closed_.empty(); }

 private:
  std::map<uintptr_t, Range> ranges_;
  std::deque<uintptr_t> freed_;
  /// Ends by starts; they do not overlap.
  std::map<uintptr_t, uintptr_t> closed_;
};

}  // namespace aivsim::runtime
