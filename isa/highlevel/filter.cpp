// Selection and dropout by a mask tensor.
#include "aivsim/highlevel/filter.h"

#include "isa/highlevel/ops.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scalar_work.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {
namespace {

/// One long row, where the mask has no padding between rows.
MaskedRows flattened(MaskedRows shape, uint32_t lanes_per_element = 1) {
  if (shape.mask_pitch * lanes_per_element != shape.columns) return shape;
  return {1, shape.rows * shape.columns, shape.rows * shape.mask_pitch};
}

/// The mask as numbers that Vector can compare, which are zero where it is.
DType comparable(DType mask) { return isa::bits_of(mask) == 32 ? DType::f32 : DType::f16; }

DType castable(DType mask) {
  return isa::bits_of(mask) == 32 ? DType::s32 : isa::bits_of(mask) == 16 ? DType::s16 : DType::u8;
}

void drop_by_bytes(const Tile& dst, const Tile& src, const Tile& mask, Scratch& scratch) {
  const bool widens = dst.type == DType::f32;
  const Piece largest = scratch.largest_piece(dst.rows, dst.columns, widens ? 6 : 2, 32);
  const Tile halves = scratch.take(DType::f16, largest);
  const Tile factors = widens ? scratch.take(DType::f32, largest) : halves;
  for_each_piece(dst.rows, dst.columns, largest, [&](Piece piece) {
    op::cast(halves.sized_as(piece), mask.part(piece));
    op::cast(factors.sized_as(piece), halves);
    op::mul(dst.part(piece), src.part(piece), factors);
  });
}

/// Like the device, it closes the gaps between the mask's rows in place, two bytes at a time, and Scalar waits for
/// that.
bool pack_mask(const Operand& mask, MaskedRows shape) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.mask_pitch, mask.type) ||
      !require(shape.columns * isa::bytes_of(mask.type) % 2 == 0,
               "srcLastAxis is {}, and must be even if the mask's rows are padded", shape.columns))
    return false;
  const Tile pairs = matrix_of(mask, shape.rows, shape.columns, shape.mask_pitch).as(DType::u16);
  op::compress(pairs, pairs, Keep::all);
  const ScalarTurn scalar;
  return true;
}

}  // namespace

void select_by_bytes(Operand dst, Operand src, float constant, bool constant_where_clear, Operand mask, Operand tmp,
                     MaskedRows shape, bool reuses_mask) {
  if (!require(shape.columns <= shape.mask_pitch, "the mask's rows of {} are shorter than the source's of {}",
               shape.mask_pitch, shape.columns) ||
      shape.rows == 0 || shape.columns == 0)
    return;
  require_fits_ub({shape.rows, shape.columns}, src.type);
  const MaskScope mask_scope;
  if (shape.mask_pitch != shape.columns && reuses_mask && shape.rows > 1) {
    if (!pack_mask(mask, shape)) return;
    shape.mask_pitch = shape.columns;
  } else if (shape.mask_pitch != shape.columns) {
    const ScalarTurn waits_as_if_packing;
  }
  shape = flattened(shape);
  Scratch scratch(tmp, tmp_size::select(uint64_t{shape.rows} * shape.columns, 0));
  const DType type = comparable(mask.type);
  const uint32_t lanes = lanes_per_repeat(type);
  if (!scratch.has(2 * isa::block_bytes + isa::repeat_bytes)) return;
  const Tile constants = scratch.take(dst.type, 1, lanes_per_block(dst.type));
  op::fill(constants, constant);
  const uint32_t repeats = (scratch.left() - isa::block_bytes) / (isa::repeat_bytes + lanes / 8);
  const uint32_t capacity = std::max(repeats, 1U) * lanes;
  const Tile numbers = scratch.take(type, 1, capacity);
  const Tile bits = scratch.rest(DType::u8);

  // Several rows go at once if their numbers lie without gaps.
  const bool packs_rows = shape.columns <= capacity && shape.columns % lanes_per_block(type) == 0;
  const Tile flags = matrix_of(mask, shape.rows, shape.columns, shape.mask_pitch).as(castable(mask.type));
  for_each_piece(shape.rows, shape.columns, {0, 0, packs_rows ? capacity / shape.columns : 1, capacity},
                 [&](Piece piece) {
                   const uint32_t count = piece.rows * piece.columns;
                   const auto run_of = [&](const Operand& tensor) {
                     return matrix_of(tensor, shape.rows, shape.columns).part(piece).reshaped(1, count);
                   };
                   op::cast(numbers.reshaped(piece.rows, piece.columns), flags.part(piece));
                   op::test_for_zero(bits, numbers.reshaped(1, count), !constant_where_clear);
                   op::keep_by_bits(run_of(dst), run_of(src), bits, constants);
                 });
}

void drop_out(Operand dst, Operand src, Operand mask, Operand tmp, float keep_probability, MaskedRows shape,
              uint32_t mode) {
  if (!require(keep_probability > 0 && keep_probability <= 1, "keepProb is {}, which is no probability",
               keep_probability))
    return;
  require_fits_ub({shape.rows, shape.columns}, src.type);
  if (shape.columns == 0) shape.rows = 0;
  const bool by_bits = mode == 0 ? shape.mask_pitch < shape.columns : mode >= 3;
  const uint32_t count = shape.rows * shape.columns;
  shape = mode == 2 || mode == 3 ? MaskedRows{1, count, count} : flattened(shape, by_bits ? 8 : 1);
  const MaskScope mask_scope;
  if (!by_bits && shape.rows > 1 && shape.columns % lanes_per_block(src.type) != 0) {
    if (!pack_mask(mask, shape)) return;
    shape = {1, count, count};
  } else if (!by_bits && shape.mask_pitch != shape.columns) {
    const ScalarTurn waits_as_if_packing;
  }
  Scratch scratch(tmp, tmp_size::drop_out(count));
  charge(ScalarWork::splitting_space);
  const Tile out = matrix_of(dst, shape.rows, shape.columns);
  const Tile in = matrix_of(src, shape.rows, shape.columns);
  const Tile flags = matrix_of(mask, shape.rows, shape.columns, shape.mask_pitch);
  if (!by_bits) {
    drop_by_bytes(out, in, flags, scratch);
  } else if (scratch.has(isa::block_bytes)) {
    const Tile zeros = scratch.take(DType::u32, 1, 8);
    op::fill(zeros, 0);
    op::keep_by_bits(out, in, flags, zeros);
  }
  op::mul(out, out, 1 / keep_probability);
}

}  // namespace aivsim::highlevel
