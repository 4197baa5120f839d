// What the simulator assumes of the machine that it runs on. It matters only for speed.
#pragma once

#include <cstddef>
#include <cstdint>

namespace aivsim::models {

inline constexpr uint32_t host_line_bytes = 64;
inline constexpr uint64_t host_huge_page = 2 << 20;

/// Asks for memory that will be needed soon. The pointer need not be valid.
inline void prefetch(const void* start, size_t bytes) {
#pragma GCC unroll 4
  for (size_t offset = 0; offset < bytes; offset += host_line_bytes) {
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(start) + offset));
  }
}

}  // namespace aivsim::models
