// Which lanes an instruction enables, and where an operand keeps them. Footprints and values both follow from this.
#pragma once

#include <algorithm>
#include <bit>

#include "isa/vector/instruction.h"

namespace aivsim::isa {

/// A bit for each lane of a repeat.
using LaneMask = __uint128_t;

constexpr LaneMask first_lanes(uint64_t count) { return count >= 128 ? ~LaneMask{0} : (LaneMask{1} << count) - 1; }
constexpr LaneMask lane_mask_of(const std::array<uint64_t, 2>& words) { return LaneMask{words[1]} << 64 | words[0]; }
constexpr bool has_lane(LaneMask mask, uint32_t lane) { return (mask >> lane & 1) != 0; }

/// 128 if there is none.
constexpr uint32_t lowest_lane(LaneMask mask) {
  const auto low = static_cast<uint64_t>(mask);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<uint64_t>(mask >> 64));
}
/// One past the highest.
constexpr uint32_t end_of_lanes(LaneMask mask) {
  const auto high = static_cast<uint64_t>(mask >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<uint64_t>(mask));
}

/// Two lanes of int4b_t share a byte, and so are enabled together.
constexpr LaneMask in_pairs(LaneMask mask) {
  const LaneMask even = (mask | mask >> 1) & ~LaneMask{0} / 3;
  return even | even << 1;
}

struct ActiveLanes {
  /// As the mask register and its mode say.
  explicit ActiveLanes(const VectorInstruction& instruction);
  /// The first `count` lanes.
  ActiveLanes(uint64_t count, uint32_t lanes);

  LaneMask in(uint32_t repeat) const { return repeat + 1 == repeats ? last : mask; }
  /// How many there are if they run from the very first lane without a gap, else 0.
  uint64_t leading() const;

  uint32_t per_repeat;
  /// 0 if no lane is enabled.
  uint32_t repeats;
  LaneMask mask, last;
};

inline ActiveLanes::ActiveLanes(uint64_t count, uint32_t lanes)
    : per_repeat(lanes),
      repeats(static_cast<uint32_t>((count + lanes - 1) >> std::countr_zero(lanes))),
      mask(first_lanes(lanes)),
      last(first_lanes(((count - 1) & (lanes - 1)) + 1)) {}

inline ActiveLanes::ActiveLanes(const VectorInstruction& instruction)
    : ActiveLanes(instruction.control.mask[0], instruction.lanes) {
  if (!instruction.control.counter_mode) {
    last = mask &= lane_mask_of(instruction.control.mask);
    repeats = mask != 0 ? instruction.repeats : 0;
  }
  if (instruction.repeats == 0) repeats = 0;
  if (instruction.dst.type == DType::s4 || instruction.src0.type == DType::s4) {
    mask = in_pairs(mask);
    last = in_pairs(last);
  }
}

inline uint64_t ActiveLanes::leading() const {
  if (repeats == 0 || (last & (last + 1)) != 0 || (repeats > 1 && mask != first_lanes(per_repeat))) return 0;
  return uint64_t{repeats - 1} * per_repeat + end_of_lanes(last);
}

/// For an instruction that ignores the mask.
inline ActiveLanes all_lanes_of(const VectorInstruction& instruction) {
  return {uint64_t{instruction.repeats} * instruction.lanes, instruction.lanes};
}

/// One repeat of one operand, with its lanes side by side. A gather's offsets take twice the usual room.
struct alignas(block_bytes) Row {
  uint8_t bytes[2 * repeat_bytes];
};

class Walk {
 public:
  Walk(const VectorOperand& operand, uint32_t lanes)
      : address_(operand.tensor.address),
        block_pitch_(uint64_t{operand.block_stride} * block_bytes),
        repeat_pitch_(uint64_t{operand.repeat_stride} * block_bytes),
        bits_(bits_of(operand.type)),
        block_shift_(std::countr_zero(lanes) - std::countr_zero(std::max<uint32_t>(operand.blocks, 1))),
        lanes_(lanes),
        adjacent_blocks_(block_pitch_ == bytes_in(1U << block_shift_)) {}
  /// Elements of `bits` bits without gaps, `lanes` to a repeat.
  static Walk packed(uint64_t address, uint32_t bits, uint32_t lanes, uint64_t repeat_pitch);

  uint64_t address(uint32_t repeat, uint32_t lane = 0) const {
    return address_ + repeat * repeat_pitch_ + (lane >> block_shift_) * block_pitch_ +
           bytes_in(lane & ((1U << block_shift_) - 1));
  }
  uint64_t bytes_in(uint64_t lanes) const { return lanes * bits_ / 8; }
  /// Whether the leading lanes lie side by side.
  bool is_dense(const ActiveLanes& active) const {
    return adjacent_blocks_ && (active.repeats == 1 || repeat_pitch_ == bytes_in(active.per_repeat));
  }

  /// Calls `visit(address, lane, lanes)` for each stretch of enabled lanes that lie side by side.
  template <typename Visit>
  void for_each_run(uint32_t repeat, LaneMask mask, const Visit& visit) const {
    while (mask != 0) {
      const uint32_t first = lowest_lane(mask);
      const uint32_t end = std::min(first + lowest_lane(~(mask >> first)), 128U);
      for (uint32_t lane = first; lane < end;) {
        const uint32_t next = adjacent_blocks_ ? end : std::min(end, ((lane >> block_shift_) + 1) << block_shift_);
        visit(address(repeat, lane), lane, next - lane);
        lane = next;
      }
      mask &= ~first_lanes(end);
    }
  }

  /// Spares `read` its checks if everything up to the last enabled lane is defined, and will stay so.
  void check_defined_once(const UbMemory& ub, const ActiveLanes& active);
  /// Fills only the enabled lanes of `row`. Returns those that are undefined.
  LaneMask read(const UbMemory& ub, uint32_t repeat, LaneMask mask, Row& row) const;
  void write(UbMemory& ub, uint32_t repeat, LaneMask mask, const Row& row, LaneMask undefined) const;

  /// Appends a copy of `access` for each footprint that the enabled lanes need.
  void add_accesses(const ActiveLanes& active, const Access& access, std::vector<Access>& accesses) const;

 private:
  Walk() = default;
  /// Whether `mask` covers a repeat of eight full blocks, which copies of a fixed length can move.
  bool is_whole(LaneMask mask) const { return lanes_ * bits_ == 8 * repeat_bytes && mask == first_lanes(lanes_); }
  void add_repeats(uint32_t first, uint32_t count, LaneMask mask, const Access& access,
                   std::vector<Access>& accesses) const;

  uint64_t address_ = 0;
  uint64_t block_pitch_ = 0;
  uint64_t repeat_pitch_ = 0;
  uint32_t bits_ = 0;
  /// A block has 2^this lanes.
  uint32_t block_shift_ = 0;
  uint32_t lanes_ = 0;
  bool adjacent_blocks_ = true;
  bool known_defined_ = false;
};

/// An access without its bytes. Operand 0 is written, and the others are read.
inline Access access_to(UbRef tensor, DType type, uint8_t operand, Footprint bytes = {}) {
  return {bytes, Space::ub, operand == 0 ? AccessKind::write : AccessKind::read, type, operand, tensor.buffer};
}
inline Access access_to(const VectorOperand& of, uint8_t operand, Footprint bytes = {}) {
  return access_to(of.tensor, of.type, operand, bytes);
}

/// Turns ranges into as few accesses as it can: it joins those that touch, and then those at even distances.
class AccessJoiner {
 public:
  AccessJoiner(const Access& access, std::vector<Access>& accesses) : access_(access), accesses_(accesses) {}

  void add(uint64_t address, uint64_t length);
  void finish();

 private:
  void close_range();

  Access access_;
  std::vector<Access>& accesses_;
  uint64_t begin_ = 0, end_ = 0;
  bool has_open_access_ = false;
};

/// Widens the accesses from `first` on, so that each happens `count` times, `pitch` bytes apart.
void repeat_accesses(std::vector<Access>& accesses, size_t first, uint32_t count, uint64_t pitch);

/// Copies bytes within UB, and whether they are defined.
void move_bytes(UbMemory& ub, uint64_t to, uint64_t from, uint64_t length);

}  // namespace aivsim::isa
