// The elementwise operations, and how a tile becomes instructions.
#include "isa/highlevel/ops.h"

#include <functional>
#include <limits>

#include "isa/highlevel/basic.h"
#include "isa/highlevel/scalar_work.h"

namespace aivsim::highlevel {
namespace {

/// One instruction, under a mask that is already set.
struct Step {
  vec::Operand dst, a, b;
  vec::Extent extent;
};

vec::Operand along_row(const Tile& tile, uint32_t row, uint32_t lanes) {
  if (tile.is_spread) return {tile.at(row, 0), tile.type, 0, 0};
  return {tile.at(row, 0), tile.type, 1, lanes / lanes_per_block(tile.type)};
}

vec::Operand down_rows(const Tile& tile, Piece piece) {
  return {tile.at(piece.row, piece.column), tile.type, tile.is_spread ? 0U : 1U,
          tile.pitch / lanes_per_block(tile.type)};
}

vec::Operand down_blocks(const Tile& tile, uint32_t column) {
  const uint32_t stride = tile.pitch / lanes_per_block(tile.type);
  return {tile.at(0, column), tile.type, stride, 8 * stride};
}

bool pitch_is_a_stride(const Tile& tile) {
  const uint32_t block = lanes_per_block(tile.type);
  return tile.pitch % block == 0 && tile.pitch / block <= 255;
}

/// The quickest walk is a single instruction, one for each strip of columns, or one for each row.
void cover(const Tile& dst, const Tile& a, const Tile& b, const std::function<void(const Step&)>& emit) {
  if (dst.rows == 0 || dst.columns == 0) return;
  const uint32_t lanes = std::min(lanes_per_repeat(dst.type), lanes_per_repeat(a.type));
  const bool by_rows = dst.walk == Walk::by_rows;
  const bool dense = !by_rows && dst.is_dense() && a.sized_as(dst).is_dense() && b.sized_as(dst).is_dense();
  const bool strided = pitch_is_a_stride(dst) && pitch_is_a_stride(a) && pitch_is_a_stride(b);
  if (dst.walk == Walk::by_blocks) {
    const uint32_t block = lanes_per_block(dst.type);
    use_count(dst.rows * block);
    for (uint32_t column = 0; column < dst.columns; column += block) {
      charge(ScalarWork::next_round);
      charge_call();
      emit({down_blocks(dst, column), down_blocks(a, column), down_blocks(b, column), vec::inherited(1)});
    }
  } else if (!dense && !by_rows && strided && dst.rows > ceil_div(dst.columns, lanes)) {
    for_each_piece(dst.rows, dst.columns, {0, 0, max_repeats, lanes}, [&](Piece piece) {
      use_lanes(0, piece.columns);
      charge_call();
      emit({down_rows(dst, piece), down_rows(a, piece), down_rows(b, piece), vec::inherited(piece.rows)});
    });
  } else {
    use_count(dense ? dst.rows * dst.columns : dst.columns);
    for (uint32_t row = 0; row < (dense ? 1 : dst.rows); ++row) {
      if (!dense) charge(ScalarWork::next_round);
      charge_call();
      emit({along_row(dst, row, lanes), along_row(a, row, lanes), along_row(b, row, lanes), vec::inherited(1)});
    }
  }
  op::barrier();
}

void binary_op(Opcode code, const Tile& dst, const Tile& a, const Tile& b) {
  cover(dst, a, b, [&](const Step& step) { vec::binary(code, step.dst, step.a, step.b, step.extent); });
}

void unary_op(Opcode code, const Tile& dst, const Tile& src, double scalar = 0) {
  const uint64_t bits = element_bits(src.type, scalar);
  cover(dst, src, src, [&](const Step& step) { vec::unary(code, step.dst, step.a, step.extent, bits); });
}

void set_mask(bool counter_mode, std::array<uint64_t, 2> mask) {
  const isa::VectorControl& now = isa::port().sticky.vector;
  if (now.counter_mode != counter_mode)
    vec::set_mask_mode(counter_mode ? AscendC::MaskMode::COUNTER : AscendC::MaskMode::NORMAL);
  if (now.mask != mask) vec::set_mask_bits(mask[1], mask[0]);
}

}  // namespace

uint64_t element_bits(DType type, double value) {
  switch (type) {
    case DType::f16:
      return half(value).bits;
    case DType::bf16:
      return bfloat16_t(value).bits;
    case DType::f32:
      return isa::bits_of_float(static_cast<float>(value));
    default:
      return static_cast<uint64_t>(static_cast<int64_t>(value)) &
             static_cast<uint64_t>(isa::first_lanes(isa::bits_of(type)));
  }
}

void use_count(uint32_t count) { set_mask(true, {count, 0}); }

void use_lanes(uint32_t first, uint32_t count) {
  const isa::LaneMask mask = isa::first_lanes(first + count) & ~isa::first_lanes(first);
  set_mask(false, {static_cast<uint64_t>(mask), static_cast<uint64_t>(mask >> 64)});
}

MaskScope::MaskScope(MaskAfter after) {
  if (after == MaskAfter::reset) return;
  counter_mode_ = isa::port().sticky.vector.counter_mode;
  mask_ = isa::port().sticky.vector.mask;
}

MaskScope::~MaskScope() { set_mask(counter_mode_, mask_); }

namespace op {

void barrier() { vec::barrier(); }

void leave_mask_empty() { use_lanes(0, 0); }

void add(const Tile& dst, const Tile& a, const Tile& b) { binary_op(Opcode::vadd, dst, a, b); }
void sub(const Tile& dst, const Tile& a, const Tile& b) { binary_op(Opcode::vsub, dst, a, b); }
void mul(const Tile& dst, const Tile& a, const Tile& b) { binary_op(Opcode::vmul, dst, a, b); }
void div(const Tile& dst, const Tile& a, const Tile& b) { binary_op(Opcode::vdiv, dst, a, b); }
void max(const Tile& dst, const Tile& a, const Tile& b) { binary_op(Opcode::vmax, dst, a, b); }
void min(const Tile& dst, const Tile& a, const Tile& b) { binary_op(Opcode::vmin, dst, a, b); }

void add(const Tile& dst, const Tile& src, double scalar) { unary_op(Opcode::vadds, dst, src, scalar); }
void mul(const Tile& dst, const Tile& src, double scalar) { unary_op(Opcode::vmuls, dst, src, scalar); }
void max(const Tile& dst, const Tile& src, double scalar) { unary_op(Opcode::vmaxs, dst, src, scalar); }
void min(const Tile& dst, const Tile& src, double scalar) { unary_op(Opcode::vmins, dst, src, scalar); }
void axpy(const Tile& dst, const Tile& src, double scalar) { unary_op(Opcode::vaxpy, dst, src, scalar); }

void exp(const Tile& dst, const Tile& src) { unary_op(Opcode::vexp, dst, src); }
void ln(const Tile& dst, const Tile& src) { unary_op(Opcode::vln, dst, src); }
void sqrt(const Tile& dst, const Tile& src) { unary_op(Opcode::vsqrt, dst, src); }
void abs(const Tile& dst, const Tile& src) { unary_op(Opcode::vabs, dst, src); }
void estimate_reciprocal(const Tile& dst, const Tile& src) { unary_op(Opcode::vrec, dst, src); }

void bit_and(const Tile& dst, const Tile& a, const Tile& b) {
  binary_op(Opcode::vand, dst.as(DType::u16), a.as(DType::u16), b.as(DType::u16));
}

void bit_or(const Tile& dst, const Tile& a, const Tile& b) {
  binary_op(Opcode::vor, dst.as(DType::u16), a.as(DType::u16), b.as(DType::u16));
}

void bit_not(const Tile& dst, const Tile& src) { unary_op(Opcode::vnot, dst.as(DType::u16), src.as(DType::u16)); }

void shift_left(const Tile& dst, const Tile& src, uint32_t bits) {
  unary_op(Opcode::vshl, dst.as(DType::u32), src.as(DType::u32), bits);
}

void shift_right(const Tile& dst, const Tile& src, uint32_t bits) {
  unary_op(Opcode::vshr, dst.as(DType::u32), src.as(DType::u32), bits);
}

void sign_mask(const Tile& dst, const Tile& src) {
  unary_op(Opcode::vshr, dst.as(signed_like(dst.type)), src.as(signed_like(dst.type)), isa::bits_of(dst.type) - 1);
}

void copy(const Tile& dst, const Tile& src) {
  if (dst.ref.address == src.ref.address && dst.pitch == src.pitch) return;
  add(dst.as(signed_like(dst.type)), src.as(signed_like(dst.type)), 0);
}

void combine(Fold fold, const Tile& dst, const Tile& a, const Tile& b) {
  using Binary = void (*)(const Tile&, const Tile&, const Tile&);
  std::array<Binary, 6>{add, max, min, mul, bit_or, bit_and}[static_cast<size_t>(fold)](dst, a, b);
}

void accumulate(Fold fold, const Tile& total, const Tile& src) {
  const uint32_t lanes = lanes_per_repeat(src.type);
  const Opcode code = fold == Fold::sum ? Opcode::vadd : fold == Fold::max ? Opcode::vmax : Opcode::vmin;
  const vec::Operand in_place{total.ref, total.type, 1, 0};
  use_lanes(0, lanes);
  for_each_piece(1, src.columns - src.columns % lanes, {0, 0, 1, max_repeats * lanes}, [&](Piece piece) {
    charge_call();
    vec::binary(code, in_place, along_row(src.part(piece), 0, lanes), in_place, vec::inherited(piece.columns / lanes));
    barrier();
  });
}

void clamp(const Tile& dst, const Tile& src, double low, double high) {
  min(dst, src, high);
  max(dst, dst, low);
}

void fill(const Tile& dst, double value) {
  const uint64_t bits = element_bits(dst.type, value);
  cover(dst, dst, dst, [&](const Step& step) { vec::unary(Opcode::vector_dup, step.dst, {}, step.extent, bits); });
}

void spend(const Tile& source) { fill(source, std::numeric_limits<double>::quiet_NaN()); }

void fill_columns(const Tile& dst, uint32_t first, uint32_t count, double value) {
  if (count == 0) return;
  const uint32_t block = lanes_per_block(dst.type);
  const uint32_t skipped = first % block;
  const uint32_t head = std::min(count, block - skipped);
  const Tile blocks = dst.column_range(first - skipped, block);
  use_lanes(skipped, head);
  for_each_piece(dst.rows, block, {0, 0, pitch_is_a_stride(dst) ? max_repeats : 1, block}, [&](Piece piece) {
    charge_call();
    vec::unary(Opcode::vector_dup, down_rows(blocks, piece), {}, vec::inherited(piece.rows),
               element_bits(dst.type, value));
  });
  barrier();
  fill(dst.column_range(first + head, count - head), value);
}

void cast(const Tile& dst, const Tile& src, Rounding rounding) {
  if (dst.type == src.type && rounding == Rounding::plain) return copy(dst, src);
  // Only conversions to half and float have a mode without a name.
  if (rounding == Rounding::plain && dst.type != DType::f16 && dst.type != DType::f32) rounding = Rounding::nearest;
  using Mode = AscendC::RoundMode;
  const Mode mode = std::array{Mode::CAST_NONE, Mode::CAST_RINT, Mode::CAST_FLOOR, Mode::CAST_CEIL,
                               Mode::CAST_TRUNC}[static_cast<size_t>(rounding)];
  cover(dst, src, src, [&](const Step& step) { vec::cast(step.dst, step.a, mode, step.extent); });
}

}  // namespace op
}  // namespace aivsim::highlevel
