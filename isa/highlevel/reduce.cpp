// Reductions and running sums.
#include "aivsim/highlevel/reduce.h"

#include "aivsim/highlevel/math.h"
#include "isa/highlevel/formulas.h"
#include "isa/highlevel/rows.h"
#include "isa/highlevel/scalar_access.h"

namespace aivsim::highlevel {
namespace {

Fold fold_of(Reduction reduction) {
  return std::array{
      Fold::sum, Fold::sum, Fold::max, Fold::min, Fold::product, Fold::max, Fold::min}[static_cast<size_t>(reduction)];
}

void reduce_keeping_rows(Fold fold, const Tile& dst, const Tile& src, Scratch scratch) {
  if (src.columns <= lanes_per_repeat(src.type) || scratch.has(isa::block_bytes))
    reduce_rows(fold, dst, src, scratch.rest(src.type));
}

/// No instruction multiplies across lanes: Vector folds each row down to a block, and Scalar finishes.
void multiply_rows(const Tile& dst, const Tile& src, Scratch& scratch) {
  const uint32_t width = src.columns >= 128 ? 64 : 8;
  if (!scratch.has(4 * width)) return;
  const Tile products = scratch.take(DType::f32, std::min(src.rows, scratch.left() / (4 * width)), width);
  for_each_piece(src.rows, src.columns, {0, 0, products.rows, src.columns}, [&](Piece batch) {
    const Tile partial = products.row_range(0, batch.rows);
    op::fill(partial, 1);
    for_each_piece(batch.rows, src.columns, {0, 0, batch.rows, width},
                   [&](Piece strip) { op::mul(partial.sized_as(strip), partial, src.part(batch).part(strip)); });
    for (uint32_t kept = width / 2; kept >= 8; kept /= 2)
      op::mul(partial.column_range(0, kept), partial, partial.column_range(kept, kept));
    const ScalarTurn scalar;
    for (uint32_t row = 0; row < batch.rows; ++row) {
      float product = 1;
      bool defined = true;
      for (uint32_t lane = 0; lane < 8; ++lane) {
        const Number factor = scalar.read(partial, row, lane);
        product *= static_cast<float>(factor.value);
        defined = defined && factor.defined;
      }
      scalar.write(dst, 0, batch.row + row, product, defined);
    }
  });
}

/// Bytes have no reduction of their own, so they go through half.
void reduce_byte_rows(Fold fold, const Tile& dst, const Tile& src, Scratch& scratch) {
  if (!scratch.has(2 * (uint64_t{padded(src.rows, DType::f16)} + src.pitch))) return;
  const Tile results = scratch.take(DType::f16, 1, src.rows);
  const Piece largest = scratch.largest_piece(src.rows, src.columns, 2, 32);
  const Tile widened = scratch.take(DType::f16, largest);
  for_each_piece(src.rows, src.columns, largest, [&](Piece piece) {
    op::cast(widened.sized_as(piece), src.part(piece));
    reduce_rows(fold, results.column_range(piece.row, piece.rows), widened.sized_as(piece), {});
  });
  op::cast(dst, results);
}

void sum_down_columns(const Tile& dst, const Tile& src, Scratch& scratch) {
  op::copy(dst.row(0), src.row(0));
  if (src.type == DType::f32 || src.rows == 1) {
    for (uint32_t row = 1; row < src.rows; ++row) op::add(dst.row(row), dst.row(row - 1), src.row(row));
    return;
  }
  const Piece largest = scratch.largest_piece(1, src.columns, 8, lanes_per_block(src.type));
  const Tile totals = scratch.take(DType::f32, largest);
  const Tile slot = scratch.take(DType::f32, largest);
  for_each_piece(1, src.columns, largest, [&](Piece strip) {
    const Tile total = in_float(src.part(strip), totals);
    for (strip.row = 1; strip.row < src.rows; ++strip.row) {
      op::add(total, total, in_float(src.part(strip), slot));
      op::cast(dst.part(strip), total);
    }
  });
}

/// Gathers a column of 16 rows or more at a time, adds it to their totals, and gathers the rows back.
void sum_along_rows(const Tile& dst, const Tile& src, Scratch& scratch) {
  const uint32_t size = isa::bytes_of(src.type);
  const uint64_t row_bytes = uint64_t{src.columns} * size + 12;
  if (!scratch.has(4 * uint64_t{src.columns} + 16 * row_bytes)) return;
  const Tile across = scratch.take(DType::s32, 1, src.columns);
  const uint32_t batch = std::min<uint32_t>(isa::round_up(src.rows, 16U), scratch.left() / row_bytes / 16 * 16);
  const Tile down = scratch.take(DType::s32, 1, batch);
  const Tile totals = scratch.take(DType::f32, 1, batch);
  const Tile slot = scratch.take(DType::f32, 1, batch);
  const Tile transposed = scratch.take(src.type, src.columns, batch);
  fill_ramp(across, 0, batch * size);
  fill_ramp(down, 0, src.columns * size);
  for_each_piece(src.rows, src.columns, {0, 0, batch, src.columns}, [&](Piece piece) {
    const Tile total = totals.column_range(0, piece.rows);
    op::fill(total, 0);
    for (uint32_t column = 0; column < src.columns; ++column) {
      const Tile values = transposed.part({column, 0, 1, piece.rows});
      op::gather(values, src.part(piece), down, column);
      op::add(total, total, in_float(values, slot));
      op::cast(values, total);
    }
    for (uint32_t row = 0; row < piece.rows; ++row) op::gather(dst.row(piece.row + row), transposed, across, row);
  });
}

}  // namespace

void reduce_matrix(Reduction reduction, Operand dst, Operand src, Operand tmp, ReducedMatrix shape) {
  require_fits_ub({shape.rows, shape.columns}, src.type);
  const uint32_t pitch = padded(shape.columns, src.type);
  if (!require(shape.rows != 0 && shape.columns != 0, "the shape [{}, {}] is empty", shape.rows, shape.columns) ||
      !require(shape.rows_are_padded || pitch == shape.columns || shape.rows == 1,
               "A2 needs rows that are padded to 32 bytes, and srcInnerPad set"))
    return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::reduce(reduction, shape, isa::bytes_of(src.type)));
  const Fold fold = fold_of(reduction);
  const Tile matrix = matrix_of(src, shape.rows, shape.columns, pitch);
  const Tile result = vector_of(dst, shape.along_rows ? shape.rows : shape.columns);
  const bool bytes = src.type == DType::u8;
  if (!shape.along_rows) {
    const Tile spare = scratch.rest(src.type);
    const Tile work = shape.may_overwrite ? matrix : spare.reshaped(spare.columns / pitch, pitch);
    reduce_columns(!bytes ? fold : fold == Fold::max ? Fold::any_bit : Fold::every_bit, result, matrix, work);
  } else if (bytes) {
    reduce_byte_rows(fold, result, matrix, scratch);
  } else if (fold == Fold::product) {
    multiply_rows(result, matrix, scratch);
  } else if (shape.may_overwrite) {
    reduce_rows(fold, result, matrix, scratch.rest(src.type));
  } else {
    reduce_keeping_rows(fold, result, matrix, scratch);
  }
  if (reduction == Reduction::mean) op::mul(result, result, 1.0 / (shape.along_rows ? shape.columns : shape.rows));
}

void row_sums(Operand dst, Operand src, Operand tmp, const AscendC::SumParams& params) {
  if (!require_padded_rows(params.outter, params.n, params.inner, src.type)) return;
  const MaskScope mask;
  reduce_keeping_rows(Fold::sum, vector_of(dst, params.outter), matrix_of(src, params.outter, params.n, params.inner),
                      Scratch(tmp, tmp_size::row_sums(params.n, isa::bytes_of(src.type))));
}

void row_means(Operand dst, Operand src, Operand tmp, const AscendC::MeanParams& params, bool in_float) {
  if (!require_padded_rows(params.outter, params.n, params.inner, src.type)) return;
  const MaskScope mask;
  const TmpSize size = tmp_size::row_means(params.n, isa::bytes_of(src.type), in_float);
  const Tile rows = matrix_of(src, params.outter, params.n, params.inner);
  const Tile means = vector_of(dst, params.outter);
  if (!in_float) {
    reduce_keeping_rows(Fold::sum, means, rows, Scratch(tmp, size));
    return op::mul(means, means, 1.0 / params.n);
  }
  RowSpace space(tmp, size, params.outter, padded(params.n, src.type), {1, 1, true});
  space.for_each_batch([&] {
    const Tile mean = space.statistic(0);
    op::cast(space.matrix(0).column_range(0, params.n), rows.row(space.batch().row));
    space.reduce(Fold::sum, mean, space.matrix(0), params.n);
    op::mul(mean, mean, 1.0 / params.n);
    store_statistic(space.values_of(dst), mean, space.matrix(0));
  });
}

void xor_sum(Operand dst, Operand src0, Operand src1, Operand tmp, uint32_t count) {
  if (!require(count != 0, "there is nothing to sum")) return;
  require_fits_ub({count}, src0.type);
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::xor_sum(count));
  const Piece largest = scratch.largest_piece(1, count, 10, 16);
  if (largest.columns == 0) return;
  const Tile bits = scratch.take(DType::s16, largest);
  const Tile terms = scratch.take(DType::f32, largest);
  const Tile totals = scratch.take(DType::f32, largest);
  op::fill(totals, 0);
  for_each_piece(1, count, largest, [&](Piece piece) {
    formula::bitwise_xor({bits.sized_as(piece),
                          vector_of(src0, count).part(piece),
                          vector_of(src1, count).part(piece),
                          {terms.holding(DType::s16).sized_as(piece)}});
    op::add(totals.sized_as(piece), totals, in_float(bits.sized_as(piece), terms));
  });
  reduce_rows(Fold::sum, terms, totals, {});
  op::cast(vector_of(dst, 1), terms);
}

void cumulative_sum(Operand dst, Operand last_row, Operand src, Operand tmp, uint32_t rows, uint32_t columns,
                    bool along_rows) {
  if (!require_padded_rows(rows, columns, columns, src.type) || !require(rows != 0, "outter is 0")) return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::cumulative_sum(rows, columns, isa::bytes_of(src.type), along_rows));
  const Tile sums = matrix_of(dst, rows, columns);
  (along_rows ? sum_along_rows : sum_down_columns)(sums, matrix_of(src, rows, columns), scratch);
  if (last_row.is_given()) op::copy(vector_of(last_row, columns), sums.row(rows - 1));
}

}  // namespace aivsim::highlevel
