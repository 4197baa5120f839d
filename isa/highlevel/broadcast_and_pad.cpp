// Changes to the length of rows.
#include "aivsim/highlevel/shape.h"
#include "isa/highlevel/basic.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scalar_work.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {
namespace {

/// Each value fills a row. Rows that are not whole blocks are built padded, then packed.
void broadcast_along_rows(const Tile& dst, const Tile& values, Scratch& scratch) {
  const uint32_t block = lanes_per_block(dst.type);
  const uint32_t staged = dst.columns % block == 0 ? 0 : padded(dst.columns, dst.type);
  const uint32_t staged_bytes = staged * isa::bytes_of(dst.type);
  // Vector spreads 8 values at a time. A batch of `block` rows keeps both the next values and the next rows aligned.
  const auto bytes_for = [&](uint64_t rows) {
    return isa::round_up<uint64_t>(rows, 8) * isa::block_bytes + rows * staged_bytes;
  };
  if (!scratch.has(bytes_for(std::min(block, dst.rows)))) return;
  const uint32_t batch = bytes_for(dst.rows) <= scratch.left() ? dst.rows : scratch.left() / bytes_for(block) * block;
  const Tile blocks = scratch.take(dst.type, isa::round_up(batch, 8U), block);
  const Tile staging = scratch.take(dst.type, batch, staged);
  for_each_piece(dst.rows, dst.columns, {0, 0, batch, dst.columns}, [&](Piece piece) {
    op::fill_blocks(blocks, values.column_range(piece.row, piece.rows));
    op::copy(staged == 0 ? dst.part(piece) : staging.sized_as(piece), blocks.spread());
    if (staged != 0) op::compress(dst.part(piece), staging.sized_as(piece), Keep::all);
  });
}

/// As on the device, a repeat writes one block to each of 8 rows, so rows of 512 bytes all fall into one bank group.
void repeat_row(const Tile& dst, const Tile& src) {
  const uint32_t blocks = dst.columns / lanes_per_block(dst.type);
  if (blocks > max_repeats) return op::bit_or(dst.walked(Walk::by_rows), src.repeated(), src.repeated());
  const vec::Operand row{src.ref, DType::u16, 0, 1};
  for (uint32_t first = 0; first < dst.rows; first += 8) {
    use_lanes(0, std::min(dst.rows - first, 8U) * lanes_per_block(DType::u16));
    charge_call();
    vec::binary(Opcode::vor, {dst.at(first, 0), DType::u16, blocks, 1}, row, row, vec::inherited(blocks));
  }
  op::barrier();
}

void broadcast_words(const Tile& dst, const Tile& src, Scratch& scratch) {
  const Tile flat = dst.reshaped(1, dst.rows * dst.columns);
  if (src.rows * src.columns == flat.columns) return op::copy(flat, src.reshaped(1, flat.columns));
  if (src.rows * src.columns == 1) {
    const DType integer = signed_like(src.type);
    const double value = ScalarTurn().read(src.as(integer), 0, 0).value;
    return op::fill(flat.as(integer), value);
  }
  if (src.columns == 1) return broadcast_along_rows(dst, src.reshaped(1, src.rows), scratch);
  repeat_row(dst, src);
}

/// Moves rows that start anywhere to rows of whole blocks, `left` columns in.
void align_rows(const Tile& dst, const Tile& src, uint32_t left, Scratch& scratch) {
  const double size = isa::bytes_of(dst.type);
  const Piece largest = scratch.largest_piece(1, dst.columns, 4, lanes_per_block(dst.type));
  const Tile offsets = scratch.take(DType::s32, largest);
  for_each_piece(1, dst.columns, largest, [&](Piece strip) {
    fill_ramp(offsets, size * strip.column - size * left, size);
    op::clamp(offsets, offsets, 0, size * (src.columns - 1));
    for (strip.row = 0; strip.row < dst.rows; ++strip.row)
      op::gather(dst.part(strip), src, offsets, strip.row * src.columns);
  });
}

}  // namespace

void broadcast(Operand dst, Operand src, Operand tmp, Extent to, Extent from, int32_t axis) {
  require_fits_ub({from.rows, from.columns}, src.type);
  require_fits_ub({to.rows, to.columns}, dst.type);
  const uint32_t count = from.rows * from.columns;
  const bool same = to.rows == from.rows && to.columns == from.columns;
  const bool along_rows = axis == 1 && from.columns == 1 && from.rows == to.rows;
  const bool down_columns = axis == 0 && from.rows == 1 && from.columns == to.columns;
  if (!require(same || count == 1 || along_rows || down_columns, "axis {} does not broadcast [{}, {}] to [{}, {}]",
               axis, from.rows, from.columns, to.rows, to.columns) ||
      to.rows == 0 || to.columns == 0)
    return;
  if (down_columns && !same && count != 1 && !require_padded_rows(to.rows, to.columns, to.columns, src.type)) return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::broadcast(to.rows, to.columns, count, isa::bytes_of(src.type), along_rows));
  charge(along_rows ? ScalarWork::choosing_path : ScalarWork::splitting_space);
  if (isa::bits_of(src.type) != 8)
    return broadcast_words(matrix_of(dst, to.rows, to.columns), matrix_of(src, from.rows, from.columns), scratch);

  // Vector moves no single bytes, so they go through half.
  const uint32_t total = to.rows * to.columns;
  if (!scratch.has(2 * (uint64_t{padded(count, DType::f16)} + padded(total, DType::f16)))) return;
  const Tile wide_src = scratch.take(DType::f16, 1, count);
  const Tile wide_dst = scratch.take(DType::f16, 1, total);
  op::cast(wide_src, vector_of(src, count));
  broadcast_words(wide_dst.reshaped(to.rows, to.columns), wide_src.reshaped(from.rows, from.columns), scratch);
  op::cast(vector_of(dst, total), wide_dst);
}

void pad(Operand dst, Operand src, Operand tmp, const AscendC::PadParams& params, const PadTiling& tiling) {
  require_fits_ub({tiling.srcHeight, tiling.srcWidth}, src.type);
  const uint32_t pitch = padded(tiling.srcWidth, src.type);
  const bool aligned = pitch == tiling.srcWidth;
  const uint32_t width = aligned ? tiling.srcOriWidth : tiling.srcWidth;
  if (!require(width != 0 && uint64_t{width} + params.leftPad + params.rightPad <= pitch,
               "{} columns with {} to the left and {} to the right do not fit the padded row of {}", width,
               params.leftPad, params.rightPad, pitch) ||
      !require(!aligned || params.leftPad == 0, "rows of whole blocks can be padded only on the right"))
    return;
  MaskScope mask;
  // The device leaves the lanes of its last step.
  const uint32_t block = lanes_per_block(src.type);
  if (!aligned) mask.leave_lanes((uint64_t{1} << block) - 1);
  if (aligned && params.rightPad != 0 && params.rightPad < block)
    mask.leave_lanes(((uint64_t{1} << params.rightPad) - 1) << (block - params.rightPad));
  const Tile rows = matrix_of(dst, tiling.srcHeight, pitch);
  const Tile source = matrix_of(src, tiling.srcHeight, tiling.srcWidth);
  if (aligned) {
    op::copy(rows, source);
  } else {
    Scratch scratch(tmp, tmp_size::pad(uint64_t{tiling.srcHeight} * width));
    align_rows(rows, source, params.leftPad, scratch);
  }
  op::fill_columns(rows, 0, params.leftPad, params.padValue);
  op::fill_columns(rows, params.leftPad + width, params.rightPad, params.padValue);
}

void unpad(Operand dst, Operand src, const AscendC::UnPadParams& params, const UnPadTiling& tiling) {
  const uint32_t width = tiling.srcWidth - std::min<uint32_t>(tiling.srcWidth, params.rightPad);
  if (!require_padded_rows(tiling.srcHeight, width, tiling.srcWidth, src.type)) return;
  const MaskScope mask;
  op::compress(matrix_of(dst, tiling.srcHeight, width), matrix_of(src, tiling.srcHeight, width, tiling.srcWidth),
               Keep::all);
}

}  // namespace aivsim::highlevel
