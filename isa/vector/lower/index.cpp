// CreateVecIndex has no instruction: Scalar writes the first values, and a chain of additions the rest.
#include "isa/vector/lower/issue.h"

namespace aivsim::vec {
namespace {

/// The bits of `first` + `step`, as an element of `type`.
uint64_t stepped(DType type, uint64_t first, uint32_t step) {
  const auto amount = static_cast<float>(step);
  if (type == DType::f32) return isa::bits_of_float(isa::float_of_bits(static_cast<uint32_t>(first)) + amount);
  if (type == DType::f16) return isa::float_to_half(isa::half_to_float(static_cast<uint16_t>(first)) + amount);
  return first + step;
}

void write_first_lanes(const Operand& dst, uint64_t first, isa::LaneMask mask) {
  const uint32_t per_block = lanes_of(dst.type) / blocks_per_repeat;
  for (mask &= isa::first_lanes(lanes_of(dst.type)); mask != 0; mask &= mask - 1) {
    const uint32_t lane = isa::lowest_lane(mask);
    store_value(dst.tensor, dst.type, uint64_t{lane} / per_block * per_block * dst.block_stride + lane % per_block,
                {stepped(dst.type, first, lane)});
  }
  hand_over_by_pipe(isa::Pipe::scalar, isa::Pipe::vector);
}

/// Makes the lanes at block `from + distance` out of those at block `from`.
void continue_from(const Operand& dst, uint64_t from, uint32_t distance, uint32_t step, Mask mask) {
  const auto at = [&](uint64_t block) {
    return Operand{advanced(dst.tensor, block * isa::block_bytes), dst.type, dst.block_stride};
  };
  unary(Opcode::vadds, at(from + distance), at(from), repeated(mask, 1), stepped(dst.type, 0, step));
}

void write_first_repeat(const Operand& dst, uint64_t first, uint64_t lanes) {
  const uint32_t per_block = lanes_of(dst.type) / blocks_per_repeat;
  write_first_lanes(dst, first, isa::first_lanes(std::min<uint64_t>(lanes, per_block)));
  for (uint64_t block = 1; block * per_block < lanes; ++block) {
    continue_from(dst, (block - 1) * dst.block_stride, dst.block_stride, per_block,
                  std::min<uint64_t>(per_block, lanes - block * per_block));
    barrier();
  }
}

}  // namespace

void create_index(const Operand& dst, uint64_t first, const Extent& extent) {
  const uint32_t lanes = lanes_of(dst.type);
  const uint64_t count =
      extent.is_count ? checked_count(extent.number) : uint64_t{checked_repeats(extent.number)} * lanes;
  if (count == 0) return;
  require_alignment(dst.tensor, dst.type, "destination");
  const Mask& mask = extent.mask;
  if (mask.bits != nullptr) {
    write_first_lanes(dst, first, isa::lane_mask_of({mask.bits[0], lanes > 64 ? mask.bits[1] : 0}));
  } else {
    frame::check_at_most("the mask", mask.lanes, lanes, "the mask counts the elements of one repeat");
    write_first_repeat(dst, first, std::min<uint64_t>(extent.is_count ? count : mask.lanes, lanes));
  }
  for (uint64_t repeat = 1; repeat * lanes < count; ++repeat) {
    const uint64_t left = std::min<uint64_t>(lanes, count - repeat * lanes);
    continue_from(dst, (repeat - 1) * dst.repeat_stride, dst.repeat_stride, lanes, extent.is_count ? Mask(left) : mask);
    if (left == lanes) barrier();
  }
}

}  // namespace aivsim::vec
