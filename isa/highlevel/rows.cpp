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

/// Rows of one repeat in `work`, or the rows themselves if they are no longer.
Tile fold_to_repeats(Fold fold, const Tile& src, const Tile& work, Folding how) {
  const uint32_t lanes = lanes_per_repeat(src.type);
  const uint32_t whole = src.columns / lanes;
  if (whole == 0) return src;
  const Tile totals = work.ref.address == src.ref.address ? src.column_range(0, lanes) : work.reshaped(src.rows, lanes);
  const bool row_by_row =
      how == Folding::accumulating || whole > 2 * src.rows || src.pitch / lanes_per_block(src.type) > 255;
  const bool copies = whole == 1 || row_by_row || how == Folding::from_a_copy;
  if (copies) op::copy(totals, src);
  if (row_by_row) {
    for (uint32_t row = 0; row < src.rows; ++row)
      op::accumulate(fold, totals.row(row), src.part({row, lanes, 1, src.columns - lanes}));
  } else {
    for (uint32_t strip = 1; strip < whole; ++strip)
      op::combine(fold, totals, strip == 1 && !copies ? src : totals, src.column_range(strip * lanes, lanes));
  }
  const uint32_t rest = src.columns % lanes;
  op::combine(fold, totals.column_range(0, rest), totals, src.column_range(whole * lanes, rest));
  return totals;
}

/// The whole blocks around `values`, and how many elements come before them.
std::pair<Tile, uint32_t> aligned_around(const Tile& values) {
  const uint32_t offset = values.ref.address % isa::block_bytes;
  const uint32_t skipped = offset / isa::bytes_of(values.type);
  const Tile start{{values.ref.address - offset, values.ref.bytes + offset, values.ref.buffer}, values.type};
  return {start.reshaped(1, skipped + values.columns), skipped};
}

void gather_row(const Tile& block, const Tile& values, uint32_t row) {
  const auto [window, skipped] = aligned_around(values);
  op::fill(block, 0);
  op::gather(block, window, block.as(DType::u32), skipped + row);
}

void spread_by_scalar(const Tile& statistic, const Tile& values) {
  const ScalarTurn scalar;
  for (uint32_t row = 0; row < statistic.rows; ++row) {
    const Number number = scalar.read(values, 0, row);
    // Only Vector carries along that a value derives from unwritten UB.
    if (!number.defined && values.type == DType::f32 && !statistic.overlaps(values))
      gather_row(statistic.row(row), values, row);
    else
      op::fill(statistic.row(row), number.value);
  }
}

}  // namespace

void reduce_each_row(Fold fold, const Tile& dst, const Tile& src, const Tile& work) {
  const Tile column = dst.reshaped(src.rows, 1);
  if (src.columns <= lanes_per_repeat(src.type)) return op::reduce_short_rows(fold, column.walked(Walk::by_rows), src);
  for (uint32_t row = 0; row < src.rows; ++row)
    reduce_long_row(fold, column.row(row), src.row(row), work.columns == 0 ? src.row(row) : work);
}

void reduce_by_strips(Fold fold, const Tile& dst, const Tile& src, const Tile& work, Folding how) {
  const Tile totals = fold_to_repeats(fold, src, work, how);
  // The blocks of a row that is too long for a stride are out of reach of one instruction.
  if (src.type != DType::f32 || totals.columns < lanes_per_repeat(src.type) || totals.pitch > 255 * floats_per_block)
    return op::reduce_short_rows(fold, dst.reshaped(src.rows, 1), totals);
  const Tile blocks = totals.reshaped(1, src.rows * floats_per_block);
  op::reduce_strip_blocks(fold, blocks, totals);
  op::reduce_blocks(fold, dst, blocks);
}

void reduce_columns(Fold fold, const Tile& dst, const Tile& src, const Tile& work) {
  if (src.rows == 1) return op::copy(dst, src);
  if (work.rows < ceil_div(src.rows, 2)) {
    for (uint32_t row = 1; row < src.rows; ++row) op::combine(fold, dst, row == 1 ? src : dst, src.row(row));
    return;
  }
  Tile left = src;
  while (left.rows > 1) {
    const uint32_t pairs = left.rows / 2;
    const uint32_t kept = left.rows - pairs;
    op::combine(fold, work.part({0, 0, pairs, src.columns}), left, left.row(kept));
    if (kept > pairs) op::copy(work.part({pairs, 0, 1, src.columns}), left.row(pairs));
    left = work.part({0, 0, kept, src.columns});
  }
  op::copy(dst, left);
}

Tile in_float(const Tile& src, const Tile& slot) {
  if (src.type == DType::f32) return src;
  op::cast(slot.sized_as(src), src);
  return slot.sized_as(src);
}

void load_statistic(const Tile& statistic, const Tile& values, Spreading how, const Tile& work) {
  if (how == Spreading::by_scalar_in_turns) {
    for (uint32_t row = 0; row < statistic.rows; ++row)
      spread_by_scalar(statistic.row(row), values.column_range(row, 1));
    return;
  }
  const auto [window, skipped] = aligned_around(values);
  if (how == Spreading::by_scalar) return spread_by_scalar(statistic, values);
  if (values.type != DType::f32) {
    const uint32_t count = padded(window.columns, DType::f32);
    const Tile floats = work.column_range(work.columns - std::min(count, work.columns), window.columns);
    if (count > work.columns || floats.overlaps(statistic)) return spread_by_scalar(statistic, values);
    op::cast(floats, window);
    return load_statistic(statistic, floats.column_range(skipped, values.columns), how,
                          work.column_range(0, work.columns - count));
  }
  // Brcb reads 8 values and writes 8 blocks at a time.
  const uint32_t slots = isa::round_up(statistic.rows, 8U);
  const bool fits = slots == statistic.rows || slots * floats_per_block <= work.columns;
  if (how == Spreading::at_once && fits && skipped == 0 && values.ref.bytes >= 4 * slots) {
    const Tile blocks = slots == statistic.rows ? statistic : work.reshaped(statistic.rows, floats_per_block);
    op::fill_blocks(blocks, values);
    return op::copy(statistic, blocks);
  }
  for (uint32_t row = 0; row < statistic.rows; ++row) gather_row(statistic.row(row), values, row);
}

void store_statistic(const Tile& values, const Tile& statistic, const Tile& slot) {
  Tile source = statistic.column_range(0, 1);
  if (values.type != DType::f32) {
    source = slot.holding(values.type).sized_as(source);
    op::cast(source, statistic);
  }
  op::reduce_short_rows(Fold::max, values.reshaped(statistic.rows, 1), source);
}

RowSpace::RowSpace(const Operand& tmp, TmpSize size, uint32_t rows, uint32_t pitch, const RowPlan& plan)
    : plan_(plan), rows_(rows), pitch_(pitch) {
  Scratch scratch(tmp, size);
  const uint32_t planned = std::min(plan.pass_rows, rows);
  const uint64_t row_bytes = 4 * (uint64_t{pitch} * plan.matrices + floats_per_block * plan.statistics + plan.work);
  if (planned > 1) scratch.check_plan(planned, uint64_t{planned} * plan.device_row_bytes);
  if (rows == 0 || !scratch.has(std::max<uint64_t>(row_bytes, plan.device_row_bytes))) return;

  batch_rows_ = std::min<uint64_t>(planned != 0 ? planned : rows, scratch.left() / row_bytes);
  // Several rows need work space for their values, whatever the plan says.
  while (plan.work == 0 && batch_rows_ > 1 &&
         batch_rows_ * row_bytes + 4 * padded(batch_rows_, DType::f32) > scratch.left())
    --batch_rows_;
  if (batch_rows_ != planned && batch_rows_ < rows && batch_rows_ > 8) batch_rows_ -= batch_rows_ % 8;
  for (uint32_t i = 0; i < plan.matrices; ++i) matrices_[i] = scratch.take(DType::f32, batch_rows_, pitch);
  for (uint32_t i = 0; i < plan.statistics; ++i)
    statistics_[i] = scratch.take(DType::f32, batch_rows_, floats_per_block);
  const uint32_t useful = (batch_rows_ + 1) * lanes_per_repeat(DType::f32);
  work_ = scratch.take(DType::f32, 1, std::min(scratch.left() / 4, useful));
}

void RowSpace::reduce(Fold fold, const Tile& statistic, const Tile& src, uint32_t columns) const {
  const Tile rows = src.column_range(0, columns);
  // At the end of the work space, the values outlast all but the last block that is spread there.
  const uint32_t count = padded(batch_.rows, DType::f32);
  const Tile values = work_.columns == 0 ? statistic : work_.column_range(work_.columns - count, batch_.rows);
  const Tile& work = plan_.work >= lanes_per_repeat(DType::f32) ? work_ : rows;
  if (plan_.folding == Folding::each_row)
    reduce_each_row(fold, values, rows,
                    work_.columns == 0 ? Tile{} : statistic.reshaped(1, floats_per_block * batch_.rows));
  else if (plan_.folding != Folding::accumulating || &work == &work_)
    reduce_by_strips(fold, values, rows, work, plan_.folding);
  else
    op::reduce_short_rows(fold, values.reshaped(batch_.rows, 1), fold_to_repeats(fold, rows, work, plan_.folding));
  if (work_.columns == 0) return spread_by_scalar(statistic, values);
  load(statistic, values);
}

}  // namespace aivsim::highlevel
