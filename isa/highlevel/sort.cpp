// Sorting by Sort32 and passes of four-way merges.
#include "aivsim/highlevel/sort.h"

#include "isa/highlevel/ops.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {
namespace {

/// The scores that Sort32 takes at a time.
constexpr uint32_t sort_group = 32;

Tile records_at(UbRef ref, uint32_t count) { return {ref, DType::u64, 1, count, count}; }

void merge_pass(DType type, const Tile& dst, const Tile& src, uint32_t run) {
  const auto length = static_cast<uint16_t>(run);
  const uint32_t full_sets = src.columns / (4 * run);
  if (full_sets != 0) op::merge_runs(type, dst.ref, src.ref, std::array{length, length, length, length}, full_sets);

  const uint32_t done = full_sets * 4 * run;
  const uint32_t rest = src.columns - done;
  if (rest <= run)
    return op::copy(dst.column_range(done, rest).as(DType::u32), src.column_range(done, rest).as(DType::u32));
  std::array lengths{length, length, length, length};
  const uint32_t runs = ceil_div(rest, run);
  lengths[runs - 1] = static_cast<uint16_t>(rest - (runs - 1) * run);
  op::merge_runs(type, dst.at(0, done), src.at(0, done), std::span(lengths).first(runs), 1);
}

/// The passes alternate between two tiles of records. It returns the one that has the result.
Tile sort_fully(const Tile& scores, UbRef indices, Tile first, Tile second) {
  op::sort_groups(first.ref, scores, indices, scores.columns / sort_group);
  for (uint32_t run = sort_group; run < scores.columns; run *= 4) {
    merge_pass(scores.type, second, first, run);
    std::swap(first, second);
  }
  return first;
}

void split_records(const Tile& scores, const Tile& indices, const Tile& records) {
  op::compress(scores, records.as(scores.type), scores.type == DType::f16 ? Keep::first_of_four : Keep::even);
  op::compress(indices, records.as(DType::u32), Keep::odd);
}

/// The hardware sorts in descending order only, so the smallest are the largest of the negatives.
Tile sort_keys(const Tile& scores, const Tile& slot, bool largest) {
  if (largest) return scores;
  op::mul(slot.sized_as(scores), scores, -1);
  return slot.sized_as(scores);
}

void top_of_short_rows(const TopK& task, Scratch& scratch) {
  const uint32_t rows = task.shape.outter;
  const uint32_t count = rows * sort_group;
  const Tile records = scratch.take(DType::u64, rows, sort_group);
  Tile indices = matrix_of(task.src_indices, rows, sort_group);
  if (!task.src_indices.is_given()) {
    indices = scratch.take(DType::s32, rows, sort_group);
    fill_ramp(indices.row(0), 0, 1);
    op::copy(indices.row_range(1, rows - 1), indices.repeated());
  }
  op::sort_groups(records.ref, sort_keys(vector_of(task.src, count), scratch.rest(task.src.type), task.largest),
                  indices.ref, rows);
  const Tile values = vector_of(task.values, rows * task.k);
  split_records(values, vector_of(task.indices, rows * task.k), records.column_range(0, task.k));
  if (!task.largest) op::mul(values, values, -1);
}

void top_of_long_rows(const TopK& task, Scratch& scratch) {
  const uint32_t rows = task.shape.outter;
  const uint32_t columns = task.shape.inner;
  const Tile first = scratch.take(DType::u64, 1, columns);
  const Tile second = scratch.take(DType::u64, 1, columns);
  Tile indices = vector_of(task.src_indices, columns);
  if (!task.src_indices.is_given()) {
    indices = scratch.take(DType::s32, 1, columns);
    fill_ramp(indices, 0, 1);
  }
  const Tile values = matrix_of(task.values, rows, task.k, padded(task.k, task.values.type));
  const Tile positions = matrix_of(task.indices, rows, task.k, padded(task.k, DType::s32));
  for (uint32_t row = 0; row < rows; ++row) {
    const Tile keys = sort_keys(matrix_of(task.src, rows, columns).row(row), second.as(task.src.type), task.largest);
    split_records(values.row(row), positions.row(row),
                  sort_fully(keys, indices.ref, first, second).column_range(0, task.k));
    if (task.finished.is_given() && ScalarTurn().read(vector_of(task.finished, rows), 0, row).bits != 0) {
      op::fill(positions.row(row), task.shape.n);
    }
  }
  if (!task.largest) op::mul(values, values, -1);
}

}  // namespace

void sort(Operand dst, Operand scores, Operand indices, Operand tmp, int32_t groups, bool merge) {
  if (!require(groups >= 0 && groups <= 255, "repeatTime is {}, outside 0 to 255", groups) || groups == 0) return;
  const MaskScope mask(MaskAfter::as_before);
  const uint32_t count = groups * sort_group;
  if (!merge || groups == 1) return op::sort_groups(dst.ref, vector_of(scores, count), indices.ref, groups);
  // The device ignores the size of `tmp`, so only the end of its buffer matters.
  const Tile result = records_at(dst.ref, count);
  const Tile other = records_at(tmp.ref, count);
  op::copy(result.as(DType::u32), sort_fully(vector_of(scores, count), indices.ref, result, other).as(DType::u32));
}

void extract(Operand scores, Operand indices, Operand records, int32_t repeats) {
  if (!require(repeats >= 0 && repeats <= 255, "repeatTime is {}, outside 0 to 255", repeats) || repeats == 0) return;
  const uint32_t count = repeats * sort_group;
  split_records(vector_of(scores, count), vector_of(indices, count),
                records_at(records.ref, count).reshaped(repeats, sort_group));
  op::leave_mask_empty();
}

void read_merge_counts(uint32_t counts[4]) {
  std::array<uint16_t, 4> merged{};
  AscendC::GetMrgSortResult(merged[0], merged[1], merged[2], merged[3]);
  std::copy(merged.begin(), merged.end(), counts);
}

void top_k(const TopK& task, Operand tmp) {
  const auto [rows, columns, valid] = task.shape;
  require(!task.small || !task.finished.is_given(), "A2 ignores isHasfinish in TOPK_NSMALL mode");
  if (!require(rows > 0, "outter is {}, and must be positive", rows) ||
      !require(columns > 0 && columns % 32 == 0 && columns <= (task.small ? 32 : 4096), "inner is {}, and must be {}",
               columns, task.small ? "32 in TOPK_NSMALL mode" : "a multiple of 32 up to 4096") ||
      !require(task.k >= 1 && task.k <= valid && valid <= columns,
               "k = {}, n = {} and inner = {} break 1 <= k <= n <= inner", task.k, valid, columns))
    return;
  require_fits_ub({static_cast<uint32_t>(rows), static_cast<uint32_t>(columns)}, task.src.type);
  const MaskScope mask;
  const TmpSize size = tmp_size::top_k(rows, columns, task.small, task.src_indices.is_given(), task.largest);
  Scratch scratch(tmp, size);
  if (scratch.has(size.min)) (task.small ? top_of_short_rows : top_of_long_rows)(task, scratch);
}

}  // namespace aivsim::highlevel
