#include "isa/highlevel/rows.h"

#include "isa/highlevel/scalar_access.h"

namespace aivsim::highlevel {
namespace {

constexpr uint32_t floats_per_block = lanes_per_block(DType::f32);

/// For a row whose partial results outnumber `partials`, whose first element carries the result so far.
void reduce_long_row(Fold fold, const Tile& dst, const Tile& row, const Tile& partials) {
  const uint32_t lanes = lanes_per_repeat(row.type);
  const uint32_t capacity = std::min(partials.columns, lanes);
  for (uint32_t done = 0; done < row.columns;) {
    const uint32_t carried = done == 0 ? 0 : 1;
    const uint32_t count = std::min(row.columns - done, (capacity - carried) * lanes);
    op::reduce_repeats(fold, partials.column_range(carried, 1), row.column_range(done, count));
    done += count;
    const Tile filled = partials.reshaped(1, carried + ceil_div(count, lanes));
    op::reduce_short_rows(fold, (done == row.columns ? dst : partials).reshaped(1, 1), filled);
  }
}

/// Each repeat of each row gives one of `partials`.
void reduce_to_partials(Fold fold, const Tile& partials, const Tile& src) {
  if (src.rows <= partials.columns) return op::reduce_repeats(fold, partials, src);
  const uint32_t lanes = lanes_per_repeat(src.type);
  for_each_piece(src.rows, src.columns, {0, 0, src.rows, lanes}, [&](Piece strip) {
    op::reduce_short_rows(fold, partials.column_range(strip.column / lanes, 1), src.part(strip));
  });
}

}  // namespace

void reduce_rows(Fold fold, const Tile& dst, const Tile& src, const Tile& work) {
  const uint32_t lanes = lanes_per_repeat(src.type);
  const Tile column = dst.reshaped(src.rows, 1);
  if (src.columns <= lanes) return op::reduce_short_rows(fold, column, src);

  const uint32_t repeats = ceil_div(src.columns, lanes);
  const uint32_t pitch = padded(repeats, src.type);
  if (repeats > lanes || pitch > work.columns) {
    for (uint32_t row = 0; row < src.rows; ++row) {
      reduce_long_row(fold, column.row(row), src.row(row), work.columns == 0 ? src.row(row) : work);
    }
    return;
  }
  for_each_piece(src.rows, src.columns, {0, 0, work.columns / pitch, src.columns}, [&](Piece piece) {
    const Tile partials = work.reshaped(piece.rows, pitch).column_range(0, repeats);
    reduce_to_partials(fold, partials, src.part(piece));
    op::reduce_short_rows(fold, column.row_range(piece.row, piece.rows), partials);
  });
}

void reduce_columns(Fold fold, const Tile& dst, const Tile& src, const Tile& work) {
  if (src.rows == 1) return op::copy(dst, src);
  if (work.rows < ceil_div(src.rows, 2)) {
    for (uint32_t row = 1; row < src.rows; ++row) op::combine(fold, dst, row == 1 ? src : dst, src.row(row));
    return;
  }
  Tile left = src;
  while (left.rows > 2) {
    const uint32_t pairs = left.rows / 2;
    const uint32_t kept = left.rows - pairs;
    op::combine(fold, work.part({0, 0, pairs, src.columns}), left, left.row(kept));
    if (kept > pairs) op::copy(work.part({pairs, 0, 1, src.columns}), left.row(pairs));
    left = work.part({0, 0, kept, src.columns});
  }
  op::combine(fold, dst, left, left.row(1));
}

Tile in_float(const Tile& src, const Tile& slot) {
  if (src.type == DType::f32) return src;
  op::cast(slot.sized_as(src), src);
  return slot.sized_as(src);
}

void load_statistic(const Tile& statistic, const Tile& values) {
  const bool has_room = statistic.ref.bytes >= isa::round_up(statistic.rows, 8U) * isa::block_bytes;
  const bool reads_whole_blocks =
      values.ref.address % isa::block_bytes == 0 && values.ref.bytes >= 4 * padded(values.columns, DType::f32);
  if (values.type == DType::f32 && has_room && reads_whole_blocks) return op::fill_blocks(statistic, values);
  for (uint32_t row = 0; row < statistic.rows; ++row) {
    const double value = ScalarTurn().read(values, 0, row).value;
    op::fill(statistic.row(row), value);
  }
}

void store_statistic(const Tile& values, const Tile& statistic, const Tile& slot) {
  Tile source = statistic.column_range(0, 1);
  if (values.type != DType::f32) {
    source = slot.holding(values.type).sized_as(source);
    op::cast(source, statistic);
  }
  op::reduce_short_rows(Fold::max, values.reshaped(statistic.rows, 1), source);
}

RowSpace::RowSpace(const Operand& tmp, TmpSize size, uint32_t rows, uint32_t pitch, RowNeeds needs)
    : rows_(rows), pitch_(pitch) {
  Scratch scratch(tmp, size);
  const uint64_t matrix_bytes = uint64_t{4} * pitch * needs.matrices;
  const uint64_t statistic_bytes = uint64_t{isa::block_bytes} * needs.statistics;
  const uint32_t work_bytes = needs.spends_reduced_rows || pitch <= lanes_per_repeat(DType::f32) ? 0 : isa::block_bytes;
  if (rows == 0 || !scratch.has(matrix_bytes + statistic_bytes + work_bytes)) return;

  // Vector spreads 8 statistics at a time. Where there is no room for that, Scalar spreads those of single rows.
  const auto fits = [&](uint32_t batch) {
    const uint64_t slots = isa::round_up(batch, 8U);
    return batch * matrix_bytes + slots * (statistic_bytes + 4) + isa::block_bytes <= scratch.left();
  };
  uint32_t batch = std::min<uint64_t>(rows, scratch.left() / (matrix_bytes + statistic_bytes));
  while (batch > 0 && !fits(batch)) --batch;
  if (batch < rows && batch > 8) batch -= batch % 8;
  const uint32_t slots = batch == 0 ? 1 : isa::round_up(batch, 8U);
  batch_rows_ = std::max(batch, 1U);

  for (uint32_t i = 0; i < needs.matrices; ++i) matrices_[i] = scratch.take(DType::f32, batch_rows_, pitch);
  for (uint32_t i = 0; i < needs.statistics; ++i) statistics_[i] = scratch.take(DType::f32, slots, floats_per_block);
  if (batch != 0) packed_ = scratch.take(DType::f32, 1, slots);
  work_ = scratch.rest(DType::f32);
}

void RowSpace::reduce(Fold fold, const Tile& statistic, const Tile& src, uint32_t columns) const {
  const Tile values = (packed_.columns == 0 ? statistic : packed_).reshaped(1, batch_.rows);
  reduce_rows(fold, values, src.column_range(0, columns), work_);
  load_statistic(statistic, values);
}

}  // namespace aivsim::highlevel
