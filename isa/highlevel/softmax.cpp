// The softmax family. All of it computes in float, whatever the tensors hold.
#include <numbers>

#include "aivsim/highlevel/softmax_flash.h"
#include "isa/highlevel/rows.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scalar_work.h"

namespace aivsim::highlevel {
namespace {

/// An NZ matrix is a series of strips, each of this many columns and all rows.
constexpr uint32_t nz_strip = 16;
/// From this length on, the device reduces one row at a time.
constexpr uint32_t row_by_row_columns = 512;

/// The rows of a softmax in either format.
class SoftmaxSpace : public RowSpace {
 public:
  SoftmaxSpace(const Operand& tmp, TmpSize size, SoftmaxRows shape, const RowPlan& plan, bool has_wide_sums = false)
      : RowSpace(tmp, size, shape.rows, shape.pitch, plan), shape_(shape), has_wide_sums_(has_wide_sums) {}

  /// Whether such a matrix can be worked on where it lies.
  static bool is_direct(const Operand& tensor, SoftmaxRows shape) { return tensor.type == DType::f32 && !shape.nz; }

  Tile load(const Operand& src, uint32_t slot) const {
    if (!shape_.nz) return in_float(rows_of(src), matrix(slot));
    for (uint32_t column = 0; column < shape_.pitch; column += nz_strip) {
      op::cast(matrix(slot).column_range(column, nz_strip), strip(src, column));
    }
    return matrix(slot);
  }

  /// For applying a statistic to the rows.
  Tile walked(const Tile& rows) const {
    return rows.walked(shape_.basic_block || shape_.nz ? Walk::quickest
                       : shape_.pitch < 192            ? Walk::by_blocks
                                                       : Walk::by_rows);
  }

  /// A statistic of floats is used where it lies.
  Tile values_in_float(const Operand& from, const Tile& slot) const {
    if (from.type == DType::f32) return blocks_of(from);
    load_values(slot, from);
    return slot;
  }

  Tile target(const Operand& dst) const { return is_direct(dst, shape_) ? rows_of(dst) : matrix(0); }

  void store(const Operand& dst, const Tile& values) const {
    if (!shape_.nz) return op::cast(rows_of(dst), values);
    for (uint32_t column = 0; column < shape_.pitch; column += nz_strip) {
      op::cast(strip(dst, column), values.column_range(column, nz_strip));
    }
  }

  void load_values(const Tile& statistic, const Operand& from, bool packed = false) const {
    if (packed) return RowSpace::load(statistic, values_of(from));
    op::cast(statistic, blocks_of(from));
  }

  /// A packed half goes through `slot`.
  void store_values(const Operand& to, const Tile& statistic, bool packed = false, const Tile& slot = {}) const {
    if (!to.is_given()) return;
    if (packed) return store_statistic(values_of(to), statistic, slot);
    op::cast(blocks_of(to), blocks_of(to).columns == statistic.columns ? statistic : statistic.spread());
  }

  Tile blocks_of(const Operand& tensor) const {
    return matrix_of(tensor, 1, has_wide_sums_ ? 16 : lanes_per_block(tensor.type))
        .row_range(batch().row, batch().rows);
  }

 private:
  Tile strip(const Operand& tensor, uint32_t column) const {
    return matrix_of(tensor, 1, nz_strip).row_range(column / nz_strip * shape_.rows + batch().row, batch().rows);
  }

  SoftmaxRows shape_;
  bool has_wide_sums_;
};

bool has_softmax_shape(const Operand& src, SoftmaxRows shape) {
  return require_padded_rows(shape.rows, shape.columns, shape.pitch, src.type) &&
         require(!shape.nz || shape.pitch % nz_strip == 0, "an NZ row of {} elements is not a multiple of 16",
                 shape.pitch);
}

/// The device's kernels for basic blocks have no code for what is left over.
bool has_basic_block_shape(SoftmaxRows shape) {
  const bool holds = !shape.basic_block || (shape.pitch % 64 == 0 && shape.pitch < 2048 &&
                                            (shape.pass_rows == 0 || shape.rows % shape.pass_rows == 0));
  if (!holds) {
    report_bad_argument(fmt::format("isBasicBlock is set for {} rows of {}{}; it needs a multiple of 64 columns below "
                                    "2048, and passes of equal size",
                                    shape.rows, shape.pitch,
                                    shape.pass_rows == 0 ? "" : fmt::format(", {} at a time", shape.pass_rows)),
                        "set it only where IsBasicBlockInSoftMax says so on the host");
  }
  return holds;
}

RowPlan softmax_plan(SoftmaxRows shape, uint32_t matrices, uint32_t statistics) {
  return {.matrices = matrices,
          .statistics = statistics,
          .work = shape.pitch < 64 ? 24U : 64U,
          .folding = Folding::by_strips,
          .pass_rows = shape.pass_rows};
}

TmpSize softmax_tmp(SoftmaxKind kind, DType type, DType sum_type, SoftmaxRows shape, bool update) {
  const uint32_t size = isa::bytes_of(type);
  if (kind != SoftmaxKind::flash_v2 || shape.nz)
    return tmp_size::softmax_flash(shape.rows, shape.pitch, size, update && !shape.nz);
  return tmp_size::softmax_flash_v2(shape.rows, shape.pitch, size, isa::bytes_of(sum_type));
}

void subtract_and_exponentiate(const Tile& out, const Tile& x, const Tile& max) {
  op::sub(out, x, max.spread());
  op::exp(out.walked(Walk::quickest), out);
}

/// The local means of SoftmaxFlashV3. Each takes 64 of the first 512 columns, and every eighth block after them.
void strided_sums(const Tile& sums, const Tile& x, const Tile& slot) {
  const Tile lanes = slot.column_range(0, 64);
  op::reduce_blocks(Fold::sum, lanes, x.column_range(0, 512));
  for (uint32_t column = 512; column < x.columns; column += 64) op::add(lanes, lanes, x.column_range(column, 64));
  op::reduce_blocks(Fold::sum, sums, lanes);
}

/// Subtracts each of a row's 8 shifts from its eighth of the row.
void shift_eighths(const Tile& x, const Tile& shifts, const Tile& slot) {
  const Tile blocks = slot.reshaped(8 * x.rows, 8);
  op::fill_blocks(blocks, shifts.reshaped(1, 8 * x.rows));
  const Tile eighths = x.reshaped(8 * x.rows, x.columns / 8);
  op::sub(eighths, eighths, blocks.spread());
}

}  // namespace

SoftmaxRows softmax_rows(const AscendC::ShapeInfo& shape, uint32_t tiled_rows, uint32_t tiled_columns,
                         const AscendC::SoftMaxShapeInfo& info, bool nz) {
  if (info.srcM != 0 && info.srcK != 0) return {info.srcM, info.srcK, info.oriSrcK != 0 ? info.oriSrcK : info.srcK, nz};
  if (shape.shapeDim == 0) return {tiled_rows, tiled_columns, tiled_columns, nz};
  const uint32_t pitch = shape.shape[shape.shapeDim - 1];
  const uint32_t columns = shape.originalShapeDim == 0 ? pitch : shape.originalShape[shape.originalShapeDim - 1];
  return {static_cast<uint32_t>(AscendC::GetShapeSize(shape) / std::max(pitch, 1U)), pitch, columns, nz};
}

void report_empty_passes() {
  report_bad_argument("the tiling takes no rows at a time: splitM is 0",
                      "give the tiling function at least the minimum that this API's Get...TmpSize gives");
}

void softmax(SoftmaxKind kind, Operand dst, Operand src, const SoftmaxStatistics& statistics, bool update, Operand tmp,
             SoftmaxRows shape) {
  if (!has_softmax_shape(src, shape) || !has_basic_block_shape(shape) ||
      !require(statistics.packed || !statistics.tile_max.is_given(),
               "with outReduceMax, A2 does nothing unless the mode is SOFTMAX_OUTPUT_WITHOUT_BRC"))
    return;
  MaskScope mask;
  if (shape.nz && kind == SoftmaxKind::plain && src.type == DType::f32) mask.leave_lanes(~uint64_t{0});
  const bool packed = statistics.packed;
  const uint32_t columns = shape.basic_block && kind == SoftmaxKind::plain ? shape.pitch : shape.columns;
  const bool spends_in_sum = kind == SoftmaxKind::flash_v2 && update && shape.basic_block && !packed &&
                             src.type == DType::f32 && statistics.in_sum.ref.address != statistics.sum.ref.address;
  RowPlan plan = softmax_plan(shape, SoftmaxSpace::is_direct(dst, shape) ? 0 : 1, update ? 1 : 0);
  if (!shape.nz && kind != SoftmaxKind::flash) plan.device_row_bytes = 4 * (64 + plan.matrices * shape.pitch);
  const bool is_first_flash = kind == SoftmaxKind::flash && update;
  const bool is_general = !shape.basic_block && !shape.nz;
  if (is_first_flash || (is_general && columns >= row_by_row_columns)) plan.folding = Folding::accumulating;
  if ((is_first_flash || shape.nz) && shape.rows % 8 != 0) plan.spreading = Spreading::by_scalar;
  // With a tiling for halves, the float sums of halves take two blocks each.
  const bool has_wide_sums =
      kind == SoftmaxKind::plain && src.type == DType::f16 && !shape.nz && !shape.basic_block && shape.sum_lanes == 16;
  if (is_general) charge(ScalarWork::choosing_path, src.type == DType::f16 ? 2 : 1);
  SoftmaxSpace space(tmp, softmax_tmp(kind, src.type, statistics.sum.type, shape, update), shape, plan, has_wide_sums);
  space.for_each_batch([&] {
    const Tile max = space.spare(0);
    const Tile slot = space.spare(1);
    const Tile decay = space.statistic(0);
    const Tile x = space.load(src, 0);
    const Tile out = space.target(dst);
    // Loading packed values takes the work space, in which the statistics of this tile lie.
    if (update) space.load_values(decay, statistics.in_max, packed);
    space.reduce(Fold::max, max, x, columns);
    if (update) {
      space.store_values(statistics.tile_max, max, packed, slot);
      op::max(max, max, decay);
      op::sub(decay, decay, max);
      op::exp(decay, decay);
      if (kind == SoftmaxKind::flash_v2) space.store_values(statistics.exp_max, decay, packed, slot);
    }
    space.store_values(statistics.max, max, packed, slot);
    subtract_and_exponentiate(space.walked(out), x, max);
    const Tile total = space.spare(0);
    if (update) {
      space.load_values(total, statistics.in_sum, packed);
      op::mul(decay, decay, total);
    }
    space.reduce(Fold::sum, total, out, columns);
    if (update) op::add(total, total, decay);
    space.store_values(statistics.sum, total, packed, slot);
    if (update && kind == SoftmaxKind::flash) {
      op::div(decay, decay, total);
      space.store_values(statistics.exp_max, decay);
    }
    if (kind != SoftmaxKind::flash_v2) op::div(space.walked(out), out, total.spread());
    for (uint32_t row = 0; kind == SoftmaxKind::logarithm && row < out.rows; ++row) {
      op::ln(out.row(row), out.row(row));
      op::mul(out.row(row), out.row(row), std::numbers::log10e);
    }
    space.store(dst, out);
    if (spends_in_sum) op::spend(space.blocks_of(statistics.in_sum));
  });
}

void simple_softmax(Operand dst, Operand sum, Operand max, Operand src, Operand tmp, SoftmaxRows shape) {
  if (!has_softmax_shape(src, shape) || !has_basic_block_shape(shape)) return;
  const MaskScope mask;
  charge(ScalarWork::splitting_space);
  SoftmaxSpace space(
      tmp, tmp_size::softmax(shape.rows, shape.pitch, isa::bytes_of(src.type)), shape,
      {.matrices = SoftmaxSpace::is_direct(dst, shape) ? 0U : 1U, .statistics = 1, .pass_rows = shape.pass_rows});
  space.for_each_batch([&] {
    const Tile statistic = space.statistic(0);
    const Tile out = space.target(dst);
    subtract_and_exponentiate(space.walked(out), space.load(src, 0), space.values_in_float(max, statistic));
    op::div(space.walked(out), out, space.values_in_float(sum, statistic).spread());
    space.store(dst, out);
  });
}

void softmax_gradient(Operand dst, Operand grad, Operand src, bool front, Operand tmp, SoftmaxRows shape) {
  if (!has_softmax_shape(src, shape) || !has_basic_block_shape(shape)) return;
  MaskScope mask;
  const bool has_odd_rows = !shape.nz && !shape.basic_block && shape.rows % 8 != 0;
  if (front && has_odd_rows && src.type == DType::f32) mask.leave_lanes(0xFF);
  // The device works on NZ floats where they lie; we take them through the space that halves would get.
  const TmpSize size =
      tmp_size::softmax_gradient(shape.rows, shape.pitch, shape.nz ? 2 : isa::bytes_of(src.type), front);
  RowPlan plan = softmax_plan(shape, SoftmaxSpace::is_direct(src, shape) ? 1 : 2, 1);
  if (has_odd_rows) plan.spreading = Spreading::by_scalar;
  if (!front) plan.folding = Folding::accumulating;
  SoftmaxSpace space(tmp, size, shape, plan);
  space.for_each_batch([&] {
    const Tile work = space.matrix(0);
    const Tile dot = space.statistic(0);
    const Tile y = space.load(src, 1);
    op::mul(work, space.load(grad, 0), y);
    space.reduce(Fold::sum, dot, work, shape.columns);
    if (front) return space.store_values(dst, dot);
    op::sub(work.walked(Walk::by_rows), space.load(grad, 0), dot.spread());
    op::mul(space.target(dst), work, y);
    space.store(dst, space.target(dst));
  });
}

void shifted_softmax(Operand dst, Operand src, const SoftmaxStatistics& statistics, Operand mean, Operand in_mean,
                     bool update, Operand tmp, const AscendC::SoftMaxParams& params) {
  const SoftmaxRows shape{params.srcM, params.srcK, params.srcK, false};
  if (!require(shape.pitch >= 512 && shape.pitch % 64 == 0, "srcK is {}, and must be a multiple of 64 from 512 on",
               shape.pitch) ||
      !require(params.splitMeanCnt == 8, "splitMeanCnt is {}, and must be 8", params.splitMeanCnt) ||
      !require(!update || params.loopCnt != 0, "an update needs a loopCnt of at least 1"))
    return;
  require_fits_ub({shape.rows, shape.pitch}, src.type);
  const MaskScope mask;
  const double gain = params.alpha / (1 - params.alpha);
  SoftmaxSpace space(tmp, tmp_size::softmax_flash_v3(shape.rows, shape.pitch, 4), shape,
                     {.matrices = 2, .statistics = 5, .work = 64, .folding = Folding::accumulating});
  space.for_each_batch([&] {
    const Tile x = space.load(src, 0);
    const Tile shift = space.statistic(0);
    const Tile row_mean = space.statistic(1);
    const Tile max = space.statistic(2);
    const Tile sum = space.statistic(3);
    const Tile previous = space.statistic(4);
    strided_sums(shift, x, space.matrix(1));
    op::mul(shift, shift, 8.0 / shape.pitch);
    space.reduce(Fold::sum, row_mean, shift, 8);
    op::mul(row_mean, row_mean, 1.0 / 8);
    op::sub(shift, row_mean, shift);
    op::mul(shift, shift, gain);
    shift_eighths(x, shift, space.matrix(1));
    space.reduce(Fold::max, max, x, shape.columns);

    if (update) {
      // Both maxima move to the frame of the new running mean.
      space.load_values(previous, in_mean);
      op::mul(sum, previous, params.loopCnt - 1);
      op::add(sum, sum, row_mean);
      op::mul(sum, sum, 1.0 / params.loopCnt);
      space.store_values(mean, sum);
      op::sub(shift, row_mean, sum);
      op::mul(shift, shift, gain);
      op::sub(previous, previous, sum);
      op::mul(previous, previous, gain);
      space.load_values(sum, statistics.in_max);
      op::add(previous, previous, sum);
      op::add(max, max, shift);
      op::max(max, max, previous);
      op::sub(previous, previous, max);
      op::exp(previous, previous);
      space.store_values(statistics.exp_max, previous);
      space.load_values(sum, statistics.in_sum);
      op::mul(previous, previous, sum);
    } else {
      space.store_values(mean, row_mean);
    }
    space.store_values(statistics.max, max);
    if (update) op::sub(max, max, shift);
    subtract_and_exponentiate(x, x, max);
    space.reduce(Fold::sum, sum, x, shape.columns);
    if (update) op::add(sum, sum, previous);
    space.store_values(statistics.sum, sum);
    space.store(dst, x);
  });
}

bool adjust_softmax(Operand result, Operand max, bool packed, uint32_t from, double to, SoftmaxRows shape) {
  if (!has_softmax_shape(result, shape)) return false;
  const MaskScope mask;
  const Tile maxima = matrix_of(max, shape.rows, packed ? 1 : lanes_per_block(max.type));
  const uint32_t wanted = max.type == DType::f16 ? from & 0xFFFF : from;
  const ScalarTurn scalar;
  bool found = false;
  for (uint32_t row = 0; row < shape.rows; ++row) {
    if (scalar.read(maxima, row, 0).bits != wanted) continue;
    found = true;
    const Tile strips{matrix_of(result, 1, nz_strip).at(row, 0), result.type, shape.pitch / nz_strip, nz_strip,
                      shape.rows * nz_strip};
    op::fill(shape.nz ? strips : matrix_of(result, 1, shape.pitch).row(row), to);
  }
  return found;
}

}  // namespace aivsim::highlevel
