// Reductions and running sums.
#include "aivsim/highlevel/reduce.h"

#include "aivsim/highlevel/math.h"
#include "isa/highlevel/formulas.h"
#include "isa/highlevel/rows.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scalar_work.h"

namespace aivsim::highlevel {
namespace {

Fold fold_of(Reduction reduction) {
  return std::array{
      Fold::sum, Fold::sum, Fold::max, Fold::min, Fold::product, Fold::max, Fold::min}[static_cast<size_t>(reduction)];
}

void reduce_keeping_rows(Fold fold, const Tile& dst, const Tile& src, Scratch scratch) {
  charge(ScalarWork::splitting_space);
  if (src.columns <= lanes_per_repeat(src.type) || scratch.has(isa::block_bytes))
    reduce_each_row(fold, dst, src, scratch.rest(src.type));
}

void reduce_rows(Fold fold, const Tile& dst, const Tile& src, bool may_overwrite, Scratch& scratch) {
  if (src.columns <= lanes_per_repeat(src.type) - (fold == Fold::sum ? 0 : 1))
    return op::reduce_short_rows(fold, dst.reshaped(src.rows, 1), src);
  if (may_overwrite) return reduce_by_strips(fold, dst, src, src);
  if (scratch.has(uint64_t{src.rows} * isa::repeat_bytes))
    reduce_by_strips(fold, dst, src, scratch.rest(src.type), Folding::from_a_copy);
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
    reduce_each_row(fold, results.column_range(piece.row, piece.rows), widened.sized_as(piece), {});
  });
  op::cast(dst, results);
}

/// Adds each row to the next. Halves go through `slot`.
void run_down(const Tile& dst, const Tile& src, const Tile& slot) {
  const Tile sums = src.type == DType::f32 ? dst : slot.sized_as(src);
  const Tile terms = in_float(src, slot);
  op::copy(sums.row(0), terms.row(0));
  for (uint32_t row = 1; row < src.rows; ++row) {
    charge(ScalarWork::next_round);
    op::add(sums.row(row), sums.row(row - 1), terms.row(row));
  }
  op::cast(dst, sums);
}

void sum_down_columns(const Tile& dst, const Tile& src, Scratch& scratch) {
  if (src.rows == 1) return op::copy(dst, src);
  if (src.type == DType::f32) return run_down(dst, src, {});
  if (scratch.has(uint64_t{4} * src.rows * src.columns))
    run_down(dst, src, scratch.take(DType::f32, src.rows, src.columns));
}

/// Turns 16 rows or more at a time into columns, and back.
void sum_along_rows(const Tile& dst, const Tile& src, Scratch& scratch) {
  const uint64_t row_bytes = uint64_t{src.columns} * (4 + isa::bytes_of(src.type));
  if (!scratch.has(16 * row_bytes)) return;
  const uint32_t batch = std::min<uint32_t>(isa::round_up(src.rows, 16U), scratch.left() / row_bytes / 16 * 16);
  const Tile turned = scratch.take(src.type, src.columns, batch);
  const Tile slot = scratch.take(DType::f32, src.columns, batch);
  for_each_piece(src.rows, src.columns, {0, 0, batch, src.columns}, [&](Piece piece) {
    const Tile columns = turned.reshaped(src.columns, isa::round_up(piece.rows, 16U));
    const Tile rows = slot.as(src.type).reshaped(columns.columns, src.columns);
    op::transpose(columns, src.part(piece));
    run_down(columns, columns, slot.reshaped(columns.rows, columns.columns));
    op::transpose(rows, columns);
    op::copy(dst.part(piece), rows);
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
  charge(ScalarWork::splitting_space);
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
  } else {
    reduce_rows(fold, result, matrix, shape.may_overwrite, scratch);
  }
  // Only sums of short rows spare a source that the device may overwrite.
  if (shape.may_overwrite && shape.along_rows && !bytes && fold != Fold::sum && !result.overlaps(matrix) &&
      (fold == Fold::product || shape.columns < lanes_per_repeat(src.type)))
    op::spend(matrix.row(0));
  if (reduction == Reduction::mean) op::mul(result, result, 1.0 / (shape.along_rows ? shape.columns : shape.rows));
}

void row_sums(Operand dst, Operand src, Operand tmp, const AscendC::SumParams& params) {
  if (!require_padded_rows(params.outter, params.n, params.inner, src.type)) return;
  MaskScope mask;
  const uint32_t repeats = ceil_div(params.n, lanes_per_repeat(src.type));
  // The device goes back to the normal mode with its last count in the register, whose bits then pick the lanes.
  if (repeats > 1) mask.leave_lanes(repeats);
  reduce_keeping_rows(Fold::sum, vector_of(dst, params.outter), matrix_of(src, params.outter, params.n, params.inner),
                      Scratch(tmp, tmp_size::row_sums(params.n, isa::bytes_of(src.type))));
}

void row_means(Operand dst, Operand src, Operand tmp, const AscendC::MeanParams& params, bool in_float) {
  if (!require_padded_rows(params.outter, params.n, params.inner, src.type)) return;
  MaskScope mask;
  const TmpSize size = tmp_size::row_means(params.n, isa::bytes_of(src.type), in_float);
  const Tile rows = matrix_of(src, params.outter, params.n, params.inner);
  const Tile means = vector_of(dst, params.outter);
  if (!in_float) {
    if (params.n > lanes_per_repeat(src.type)) mask.leave_lanes(params.outter);
    reduce_keeping_rows(Fold::sum, means, rows, Scratch(tmp, size));
    return op::mul(means, means, 1.0 / params.n);
  }
  Scratch scratch(tmp, size);
  if (!scratch.has(4 * uint64_t{padded(params.n, DType::f32)} + isa::block_bytes)) return;
  const Tile floats = scratch.take(DType::f32, 1, params.n);
  const Tile mean = scratch.take(DType::f32, 1, 1);
  for (uint32_t row = 0; row < params.outter; ++row) {
    op::cast(floats, rows.row(row));
    reduce_each_row(Fold::sum, mean, floats, {});
    op::mul(mean, mean, 1.0 / params.n);
    store_statistic(means.column_range(row, 1), mean, floats);
  }
}

void xor_sum(Operand dst, Operand src0, Operand src1, Operand tmp, uint32_t count) {
  if (!require(count != 0, "there is nothing to sum")) return;
  require_fits_ub({count}, src0.type);
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::xor_sum(count));
  const Piece largest = scratch.largest_piece(1, count, 6, 16);
  const Tile bits = scratch.take(DType::s16, largest);
  const Tile terms = scratch.take(DType::f32, largest);
  Number total;
  for_each_piece(1, count, largest, [&](Piece piece) {
    formula::bitwise_xor({bits.sized_as(piece),
                          vector_of(src0, count).part(piece),
                          vector_of(src1, count).part(piece),
                          {terms.holding(DType::s16).sized_as(piece)}});
    reduce_each_row(Fold::sum, terms, in_float(bits.sized_as(piece), terms), {});
    const ScalarTurn scalar;
    const Number sum = scalar.read(terms, 0, 0);
    total = {.value = total.value + sum.value, .defined = total.defined && sum.defined};
    if (piece.column + piece.columns == count) scalar.write(terms, 0, 0, total.value, total.defined);
  });
  if (largest.columns != 0) op::cast(vector_of(dst, 1), terms);
}

void cumulative_sum(Operand dst, Operand last_row, Operand src, Operand tmp, uint32_t rows, uint32_t columns,
                    bool along_rows) {
  if (!require_padded_rows(rows, columns, columns, src.type) || !require(rows != 0, "outter is 0")) return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::cumulative_sum(rows, columns, isa::bytes_of(src.type), along_rows));
  charge(ScalarWork::splitting_space);
  charge(ScalarWork::choosing_path);
  const Tile sums = matrix_of(dst, rows, columns);
  (along_rows ? sum_along_rows : sum_down_columns)(sums, matrix_of(src, rows, columns), scratch);
  if (last_row.is_given()) op::copy(vector_of(last_row, columns), sums.row(rows - 1));
}

}  // namespace aivsim::highlevel
