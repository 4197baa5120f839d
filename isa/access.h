// The bytes that an instruction touches. Bounds, races and auto-sync all read these.
#pragma once

#include <cstdint>

#include "aivsim/call.h"

namespace aivsim::isa {

enum class Space : uint8_t { ub, gm };
enum class AccessKind : uint8_t { read, write, atomic };

/// `count` pieces of `length` bytes whose starts lie `stride` apart. No count or length is 0, and pieces neither touch
/// nor overlap: build it with `Footprint::of`.
struct Footprint {
  uint64_t address = 0;  ///< a UB offset or a simulated GM address
  uint64_t length = 0;
  uint64_t stride = 0;
  uint32_t count = 1;

  static constexpr Footprint of(uint64_t address, uint64_t length, uint32_t count = 1, uint64_t stride = 0) {
    if (count == 1 || stride <= length) return {address, length + (count - 1) * stride, 0, 1};
    return {address, length, stride, count};
  }
  constexpr uint64_t piece(uint32_t index) const { return address + index * stride; }
  constexpr uint64_t end() const { return piece(count - 1) + length; }
  bool operator==(const Footprint&) const = default;
};

/// Whether the two share a byte. `overlap` first tries what settles most cases.
bool pieces_overlap(const Footprint& a, const Footprint& b);
inline bool overlap(const Footprint& a, const Footprint& b) {
  return a.address < b.end() && b.address < a.end() && pieces_overlap(a, b);
}

/// One operand can need several of these, e.g. under a mask with gaps.
struct Access {
  Footprint bytes;
  Space space = Space::ub;
  AccessKind kind = AccessKind::read;
  DType type = DType::u8;
  /// 0 for the destination, 1 and up for the sources: usually the operand's place among the call's arguments.
  uint8_t operand = 0;
  /// The buffer that the operand's tensor came from. None for GM, raw addresses and the reserved tail.
  BufferId buffer = no_buffer;

  bool writes() const { return kind != AccessKind::read; }
};

}  // namespace aivsim::isa
