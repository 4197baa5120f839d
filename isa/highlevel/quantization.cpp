// Conversion to and from quantised integers, in the types that the vendor documents for each step.
#include "aivsim/highlevel/quantization.h"

#include "isa/highlevel/ops.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scalar_work.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {
namespace {

/// Adds or multiplies by a scalar, or by one value for each column from `first` on. Those of another type go through
/// `slot`.
void apply(Fold fold, const Tile& dst, const Tile& src, const Operand& parameter, uint32_t first, const Tile& slot) {
  if (!parameter.is_given()) return;
  if (parameter.is_scalar)
    return fold == Fold::sum ? op::add(dst, src, parameter.value) : op::mul(dst, src, parameter.value);
  Tile values = vector_of(parameter, 0).column_range(first, dst.columns);
  if (values.type != dst.type) {
    const Tile converted = slot.sized_as(values);
    // A 64-bit scale has its float in the low half.
    if (values.type == DType::u64)
      op::compress(converted, values.as(DType::f32), Keep::even);
    else
      op::cast(converted, values);
    values = converted;
  }
  op::combine(fold, dst, src, values.repeated());
}

/// The device converts a tensor of float parameters to half where it lies.
Operand narrowed_in_place(Operand parameter, uint32_t count) {
  if (parameter.is_scalar || parameter.type != DType::f32) return parameter;
  const Tile floats = vector_of(parameter, count);
  op::cast(floats.holding(DType::f16), floats);
  parameter.type = DType::f16;
  return parameter;
}

Operand element_as_scalar(const Operand& parameter, uint32_t index) {
  if (!parameter.is_given()) return {};
  return scalar(ScalarTurn().read(vector_of(parameter, 0), 0, index).value);
}

/// (src + offset) * scale. Half needs no space; bfloat16_t has no arithmetic, and goes through float.
class AntiQuantizer {
 public:
  AntiQuantizer(Scratch& scratch, const Tile& dst, const Tile& src) : widens_(dst.type == DType::bf16) {
    largest_ = scratch.largest_piece(dst.rows, dst.columns, widens_ ? 8 : 0, lanes_per_block(src.type));
    if (!widens_) return;
    floats_ = scratch.take(DType::f32, largest_);
    slot_ = scratch.take(DType::f32, largest_);
  }

  /// Tensors of parameters start at their element `first`.
  void convert(const Tile& dst, const Tile& src, const Operand& offset, const Operand& scale, uint32_t first) const {
    for_each_piece(dst.rows, dst.columns, largest_, [&](Piece piece) {
      const Tile halves = widens_ ? slot_.sized_as(piece).holding(DType::f16) : dst.part(piece);
      const Tile values = widens_ ? floats_.sized_as(piece) : halves;
      op::cast(halves, src.part(piece));
      op::cast(values, halves);
      apply(Fold::sum, values, values, offset, first + piece.column, slot_);
      apply(Fold::product, values, values, scale, first + piece.column, slot_);
      op::cast(dst.part(piece), values);
    });
  }

 private:
  bool widens_;
  Piece largest_{};
  Tile floats_, slot_;
};

/// One parameter for each row of halves, through `blocks`.
void apply_to_rows(Fold fold, const Tile& rows, const Operand& parameter, const Tile& blocks) {
  if (!parameter.is_given()) return;
  op::fill_blocks(blocks, vector_of(parameter, rows.rows));
  op::combine(fold, rows, rows, blocks.spread());
}

/// Leaves the padding of each row as it is.
void dequantize_rows(const Operand& dst, const Operand& src, const Operand& scale, const Operand& tmp, TmpSize size,
                     AscendC::DequantParams params) {
  Scratch scratch(tmp, size);
  const Piece largest = scratch.largest_piece(params.m, params.calCount, 8, 16);
  const Tile floats = scratch.take(DType::f32, largest);
  for_each_piece(params.m, params.calCount, largest, [&](Piece piece) {
    const Tile out = matrix_of(dst, params.m, params.calCount, padded(params.n, dst.type)).part(piece);
    const Tile values = floats.sized_as(piece);
    op::cast(values, matrix_of(src, params.m, params.calCount, params.n).part(piece));
    apply(Fold::product, dst.type == DType::f32 ? out : values, values, scale, piece.column, scratch.rest(DType::f32));
    if (dst.type != DType::f32) op::cast(out, values);
  });
}

}  // namespace

void quantize(Operand dst, Operand src, Operand scale, Operand offset, Operand tmp, uint32_t channels, uint32_t count,
              const AscendC::AscendQuantConfig& config) {
  // A config with both of the sizes that this form needs takes the place of the arguments.
  if (config.calcCount != 0 && (scale.is_scalar ? config.workLocalSize : config.scaleCount) != 0) {
    count = config.calcCount;
    channels = scale.is_scalar ? count : config.scaleCount;
    if (config.workLocalSize != 0 && tmp.ref.bytes != free_ub_mark)
      tmp.ref.bytes = std::min(tmp.ref.bytes, config.workLocalSize);
  }
  if (count == 0 ||
      !require(scale.is_scalar || (channels != 0 && channels % 32 == 0 && count % channels == 0),
               "there are {} scales for {} elements; they must be a multiple of 32 that divides the elements", channels,
               count))
    return;
  require_fits_ub({count}, src.type);
  const MaskScope mask;
  const uint32_t rows = count / channels;
  scale = narrowed_in_place(scale, channels);
  offset = narrowed_in_place(offset, channels);
  Scratch scratch(tmp, tmp_size::quantize(count));
  charge(ScalarWork::splitting_space);
  const Piece largest = scratch.largest_piece(std::min(rows, 1U), channels, 2, 32);
  const Tile halves = scratch.take(DType::f16, largest);
  for_each_piece(rows, channels, largest, [&](Piece piece) {
    const Tile values = halves.sized_as(piece);
    Tile source = matrix_of(src, rows, channels).part(piece);
    if (source.type != DType::f16) {
      op::cast(values, source);
      source = values;
    }
    apply(Fold::product, values, source, scale, piece.column, {});
    apply(Fold::sum, values, values, offset, piece.column, {});
    op::cast(matrix_of(dst, rows, channels).part(piece), values);
  });
}

void dequantize(Operand dst, Operand src, Operand scale, Operand tmp, AscendC::DequantParams params,
                bool fold_single_row) {
  if (!require_padded_rows(params.m, params.calCount, params.n, src.type)) return;
  const MaskScope mask;
  const TmpSize size = tmp_size::dequantize(params.m, params.n);
  charge(ScalarWork::splitting_space);
  charge(ScalarWork::choosing_path);
  if (fold_single_row && params.m == 1 && params.calCount % lanes_per_block(dst.type) == 0 &&
      params.n % params.calCount == 0) {
    params = {params.n / params.calCount, params.calCount, params.calCount};
  }
  dequantize_rows(dst, src, scale, tmp, size, params);
  op::fill_columns(matrix_of(dst, params.m, params.calCount, padded(params.n, dst.type)), params.calCount,
                   padded(params.calCount, src.type) - params.calCount, 0);
}

void dequantize_leading(Operand dst, Operand src, Operand scale, Operand tmp, uint32_t channels, uint32_t count) {
  require_fits_ub({count}, src.type);
  if (channels != 0 && count > channels) {
    const uint32_t rows = count / channels;
    dequantize(dst, src, scale, tmp, {rows, channels, channels}, false);
    count %= channels;
    if (count == 0) return;
    dst.ref = matrix_of(dst, rows, padded(channels, dst.type)).at(rows, 0);
    src.ref = matrix_of(src, rows, channels).at(rows, 0);
  }
  const uint32_t pitch = padded(count, src.type);
  if (!require_padded_rows(1, count, pitch, src.type)) return;
  const MaskScope mask;
  dequantize_rows(dst, src, scale, tmp, tmp_size::dequantize(1, pitch), {1, pitch, count});
}

void anti_quantize(Operand dst, Operand src, Operand offset, Operand scale, Operand tmp, uint32_t depth,
                   uint32_t groups, bool transposed) {
  require_fits_ub({uint64_t{src.ref.bytes} * 8 / isa::bits_of(src.type)}, src.type);
  const uint32_t count = src.ref.bytes * 8 / isa::bits_of(src.type);
  if (!scale.is_scalar &&
      !require(depth != 0 && groups != 0 && count != 0 && count % depth == 0 && depth % groups == 0,
               "k = {} must divide the {} elements, and be a multiple of the {} groups", depth, count, groups))
    return;
  const MaskScope mask;
  const uint32_t channels = scale.is_scalar ? 1 : count / depth;
  const uint32_t rows = scale.is_scalar ? 1 : transposed ? channels : depth;
  const Tile out = matrix_of(dst, rows, count / rows);
  const Tile in = matrix_of(src, rows, count / rows);
  Scratch scratch(tmp, tmp_size::anti_quantize(rows, in.columns, scale.is_scalar ? 1 : channels * groups, transposed));
  if (transposed && !scale.is_scalar && groups == 1 && dst.type == DType::f16 && rows % 8 == 0 &&
      scratch.left() >= rows * isa::block_bytes) {
    const Tile blocks = scratch.take(DType::f16, rows, 1);
    op::cast(out, in);
    apply_to_rows(Fold::sum, out, offset, blocks);
    return apply_to_rows(Fold::product, out, scale, blocks);
  }
  const AntiQuantizer converter(scratch, out, in);
  if (scale.is_scalar) return converter.convert(out, in, offset, scale, 0);

  const uint32_t group_size = depth / groups;
  if (!transposed) {
    for_each_piece(rows, channels, {0, 0, group_size, channels}, [&](Piece group) {
      converter.convert(out.part(group), in.part(group), offset, scale, group.row / group_size * channels);
    });
    return;
  }
  for_each_piece(rows, depth, {0, 0, 1, group_size}, [&](Piece group) {
    const uint32_t index = group.row * groups + group.column / group_size;
    const Operand group_offset = element_as_scalar(offset, index);
    converter.convert(out.part(group), in.part(group), group_offset, element_as_scalar(scale, index), 0);
  });
}

}  // namespace aivsim::highlevel
