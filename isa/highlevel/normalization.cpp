// The normalisations along rows, and their gradients. All of them compute in float.
#include "aivsim/highlevel/normalization.h"

#include "isa/highlevel/rows.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scalar_work.h"

namespace aivsim::highlevel {
namespace {

void row_mean(const RowSpace& space, const Tile& mean, const Tile& x, uint32_t columns, uint32_t population) {
  space.reduce(Fold::sum, mean, x, columns);
  op::mul(mean, mean, 1.0 / population);
}

/// Sums `terms`, which is temporary, after dividing it in one pass.
void mean_of_terms(const RowSpace& space, const Tile& mean, const Tile& terms, const Tile& x, uint32_t columns,
                   uint32_t population) {
  op::mul(terms, x, 1.0 / population);
  space.reduce(Fold::sum, mean, terms, columns);
}

void put_out(const RowSpace& space, const Operand& values, const Tile& statistic, const Tile& slot) {
  if (values.is_given()) store_statistic(space.values_of(values), statistic, slot);
}

/// From the variance to the standard deviation, in place.
void to_deviation(const Tile& variance, float epsilon) {
  op::add(variance, variance, epsilon);
  op::sqrt(variance, variance);
}

void put_out_reciprocal(const RowSpace& space, const Operand& values, const Tile& deviation, const Tile& spare) {
  if (!values.is_given()) return;
  op::fill(spare, 1);
  op::div(spare, spare, deviation);
  put_out(space, values, spare, {});
}

/// A gamma or beta of halves goes through the first row of `slot`.
void scale_and_shift(const Tile& y, const Affine& affine, const Tile& slot) {
  if (affine.gamma.is_given()) op::mul(y, y, in_float(vector_of(affine.gamma, y.columns), slot).repeated());
  if (affine.beta.is_given()) op::add(y, y, in_float(vector_of(affine.beta, y.columns), slot).repeated());
}

/// 1 if such a tensor goes through a matrix of floats.
uint32_t slots_for(const Operand& tensor) { return tensor.type == DType::f16 ? 1 : 0; }

/// Each of a row's channels has its own gamma and beta.
void scale_channels(const Tile& channels, const Affine& affine, uint32_t first, uint32_t channel_count) {
  const ScalarTurn scalar;
  for (uint32_t row = 0; row < channels.rows; ++row) {
    const uint32_t channel = (first + row) % channel_count;
    op::mul(channels.row(row), channels.row(row),
            scalar.read(vector_of(affine.gamma, channel_count), 0, channel).value);
    op::add(channels.row(row), channels.row(row), scalar.read(vector_of(affine.beta, channel_count), 0, channel).value);
  }
}

}  // namespace

void layer_norm(Operand dst, const Moments& out, Operand src, const Affine& affine, Operand tmp, NormRows shape,
                Operand residual, float alpha) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.pitch, src.type)) return;
  const MaskScope mask;
  const uint32_t size = isa::bytes_of(src.type);
  const bool spends_source = shape.reuses_source && src.type == DType::f32 && !out.rstd.is_given();
  RowPlan plan{.matrices = 1 + slots_for(dst),
               .statistics = 2,
               .folding = Folding::accumulating,
               .spreading = Spreading::row_by_row,
               .pass_rows = shape.pass_rows,
               .device_row_bytes = 4 * shape.pitch * (spends_source ? 2 : 3)};
  uint32_t columns = shape.columns;
  if (out.rstd.is_given()) {
    plan.folding = Folding::each_row;
    plan.spreading = Spreading::by_scalar_in_turns;
    plan.device_row_bytes = plan.work = 0;
  } else if (!residual.is_given()) {
    columns = shape.pitch;  // The device's sums take in the padding.
  } else if (shape.basic_block) {
    plan.folding = Folding::by_strips;
    plan.spreading = Spreading::at_once;
  } else {
    plan.folding = Folding::each_row;
    plan.spreading = Spreading::by_scalar_in_turns;
  }
  charge(ScalarWork::choosing_path);
  RowSpace space(tmp,
                 out.rstd.is_given() ? tmp_size::layer_norm_with_rstd(shape.rows, shape.pitch, size)
                                     : tmp_size::layer_norm(shape.rows, shape.pitch, size),
                 shape.rows, shape.pitch, plan);
  space.for_each_batch([&] {
    const Tile slot = space.matrix(0);
    const Tile y = space.result(dst, 1);
    const Tile mean = space.statistic(0);
    const Tile spread = space.statistic(1);
    Tile x = in_float(space.rows_of(src), y);
    if (residual.is_given()) {
      op::mul(slot, x, alpha);
      op::add(y, slot, in_float(space.rows_of(residual), y));
      x = y;
    }
    mean_of_terms(space, mean, slot, x, columns, shape.columns);
    op::sub(y, x, mean.spread());
    op::mul(slot, y, y);
    mean_of_terms(space, spread, slot, slot, columns, shape.columns);
    put_out(space, out.mean, mean, slot);
    put_out(space, out.variance, spread, slot);
    to_deviation(spread, affine.epsilon);
    put_out_reciprocal(space, out.rstd, spread, mean);
    op::div(y, y, spread.spread());
    scale_and_shift(y.walked(out.rstd.is_given() ? Walk::quickest : Walk::by_rows), affine, slot);
    op::cast(space.rows_of(dst), y);
    if (spends_source && !y.overlaps(space.rows_of(src))) op::spend(space.rows_of(src));
  });
}

void normalize(Operand dst, const Moments& moments, Operand src, const Affine& affine, Operand tmp, NormRows shape) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.pitch, src.type)) return;
  const MaskScope mask;
  const uint32_t affine_slots = std::max(slots_for(affine.gamma), slots_for(affine.beta));
  RowSpace space(tmp, tmp_size::normalize(shape.rows, shape.pitch, affine_slots == 0 ? 4 : 2), shape.rows, shape.pitch,
                 {.matrices = slots_for(dst) + affine_slots,
                  .statistics = 2,
                  .work = 0,
                  .spreading = Spreading::by_scalar_in_turns});
  space.for_each_batch([&] {
    const Tile y = space.result(dst, 0);
    const Tile mean = space.statistic(0);
    const Tile spread = space.statistic(1);
    space.load(mean, space.values_of(moments.mean));
    space.load(spread, space.values_of(moments.variance));
    op::sub(y, in_float(space.rows_of(src), y), mean.spread());
    to_deviation(spread, affine.epsilon);
    put_out_reciprocal(space, moments.rstd, spread, mean);
    op::div(y, y, spread.spread());
    scale_and_shift(y, affine, space.matrix(1));
    op::cast(space.rows_of(dst), y);
  });
}

void rms_norm(Operand dst, Operand src, const Affine& affine, Operand tmp, NormRows shape) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.pitch, src.type)) return;
  const MaskScope mask;
  RowPlan plan{.matrices = 1 + slots_for(dst),
               .statistics = 1,
               .work = 0,
               .spreading = Spreading::by_scalar,
               .pass_rows = shape.pass_rows};
  plan.device_row_bytes = 4 * shape.pitch * plan.matrices;
  if (shape.basic_block) {
    plan.folding = Folding::by_strips;
    plan.spreading = Spreading::at_once;
  }
  charge(ScalarWork::choosing_path);
  RowSpace space(tmp, {tmp_size::rms_norm(shape.rows, shape.pitch, isa::bytes_of(src.type)).min, isa::ub_capacity},
                 shape.rows, shape.pitch, plan);
  space.for_each_batch([&] {
    const Tile slot = space.matrix(0);
    const Tile y = space.result(dst, 1);
    const Tile root = space.statistic(0);
    const Tile x = in_float(space.rows_of(src), y);
    op::mul(slot, x, x);
    row_mean(space, root, slot, shape.columns, shape.columns);
    to_deviation(root, affine.epsilon);
    op::div(y, x, root.spread());
    scale_and_shift(y, affine, slot);
    op::cast(space.rows_of(dst), y);
  });
}

void group_norm(Operand dst, const Moments& out, Operand src, const Affine& affine, Operand tmp,
                const GroupNormTiling& tiling, bool reuses_source) {
  require_fits_ub({tiling.n, tiling.g, tiling.d, tiling.hwAlignSize}, src.type);
  if (!require_padded_rows(1, tiling.hw, tiling.hwAlignSize, src.type) ||
      !require(tiling.d != 0 && tiling.d * tiling.g == tiling.c, "{} channels are not {} groups of {}", tiling.c,
               tiling.g, tiling.d))
    return;
  const MaskScope mask;
  const uint32_t groups = tiling.n * tiling.g;
  const uint32_t pitch = tiling.d * tiling.hwAlignSize;
  if (src.type == DType::f32 && !require_apart(matrix_of(dst, groups, pitch), matrix_of(src, groups, pitch))) return;
  RowSpace space(tmp, tmp_size::layer_norm(groups, pitch, isa::bytes_of(src.type)), groups, pitch,
                 {.matrices = 1 + slots_for(dst),
                  .statistics = 2,
                  .spreading = Spreading::by_scalar_in_turns,
                  .pass_rows = tiling.bsCurLength,
                  .device_row_bytes = 4 * pitch * (reuses_source && src.type == DType::f32 ? 2 : 3)});
  space.for_each_batch([&] {
    const Tile slot = space.matrix(0);
    const Tile y = space.result(dst, 1);
    const Tile channels = y.reshaped(y.rows * tiling.d, tiling.hwAlignSize);
    const Tile mean = space.statistic(0);
    const Tile spread = space.statistic(1);
    op::cast(y, space.rows_of(src));
    // The device's mean takes in the padding, and its variance does not.
    mean_of_terms(space, mean, slot, y, pitch, tiling.d * tiling.hw);
    op::sub(y, y, mean.spread());
    op::fill_columns(channels, tiling.hw, tiling.hwAlignSize - tiling.hw, 0);
    op::mul(slot, y, y);
    mean_of_terms(space, spread, slot, slot, pitch, tiling.d * tiling.hw);
    put_out(space, out.mean, mean, slot);
    put_out(space, out.variance, spread, slot);
    to_deviation(spread, affine.epsilon);
    op::div(y, y, spread.spread());
    scale_channels(channels.column_range(0, tiling.hw), affine, space.batch().row * tiling.d, tiling.c);
    op::cast(space.rows_of(dst), y);
    if (reuses_source && src.type == DType::f32) op::spend(space.rows_of(src));
  });
}

void batch_norm(Operand dst, const Moments& out, Operand src, const Affine& affine, Operand tmp, uint32_t rows,
                uint32_t columns, bool basic_block) {
  if (!require_padded_rows(rows, columns, columns, src.type) || !require(rows != 0, "the batch is empty")) return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::batch_norm(rows, columns, isa::bytes_of(src.type)));
  const uint32_t width = scratch.largest_piece(1, columns, 12 * rows, lanes_per_block(src.type)).columns;
  const Tile centred = scratch.take(DType::f32, rows, width);
  const Tile work = scratch.take(DType::f32, rows, width);
  const Tile moments = scratch.take(DType::f32, 1, width);
  for_each_piece(rows, columns, {0, 0, rows, width}, [&](Piece strip) {
    const Tile y = centred.sized_as(strip).walked(basic_block ? Walk::quickest : Walk::by_rows);
    const Tile moment = moments.column_range(0, strip.columns);
    const auto column_mean = [&](const Operand& result, const Tile& values) {
      reduce_columns(Fold::sum, moment, values, basic_block ? work : Tile{});
      op::mul(moment, moment, 1.0 / rows);
      op::cast(vector_of(result, columns).column_range(strip.column, strip.columns), moment);
    };
    const Tile x = in_float(matrix_of(src, rows, columns).part(strip), y);
    column_mean(out.mean, x);
    op::sub(y, x, moment.repeated());
    op::mul(work.sized_as(strip), y, y);
    column_mean(out.variance, work.sized_as(strip));
    to_deviation(moment, affine.epsilon);
    op::div(y, y, moment.repeated());
    const Tile factors = work.reshaped(rows, 8);
    const Spreading how = basic_block              ? Spreading::at_once
                          : src.type == DType::f32 ? Spreading::row_by_row
                                                   : Spreading::by_scalar_in_turns;
    const Tile spare = work.reshaped(1, rows * width).column_range(8 * rows, rows * (width - 8));
    load_statistic(factors, vector_of(affine.gamma, rows), how, spare);
    op::mul(y, y, factors.spread());
    load_statistic(factors, vector_of(affine.beta, rows), how, spare);
    op::add(y, y, factors.spread());
    op::cast(matrix_of(dst, rows, columns).part(strip), y);
  });
}

/// With g = dy gamma and n the normalised input: dx = (g - mean(g) - (n - mean(n)) mean(g n)) / deviation.
void layer_norm_gradient(Operand dx, Operand normalized, Operand dy, Operand src, const Moments& moments,
                         const Affine& affine, Operand tmp, NormRows shape) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.pitch, src.type)) return;
  const MaskScope mask;
  RowSpace space(tmp, tmp_size::layer_norm_gradient(shape.rows, shape.pitch, isa::bytes_of(src.type)), shape.rows,
                 shape.pitch,
                 {.matrices = 1 + 2 * slots_for(dx),
                  .statistics = 3,
                  .work = shape.rows % 8 == 0 && shape.pitch > 8 ? 8U : 0U,
                  .spreading = shape.rows % 8 == 0 ? Spreading::row_by_row : Spreading::by_scalar_in_turns});
  space.for_each_batch([&] {
    const Tile slot = space.matrix(0);
    const Tile normal = space.result(normalized, 1);
    const Tile gradient = space.result(dx, 2);
    const Tile mean = space.statistic(0);
    const Tile deviation = space.statistic(1);
    const Tile slope = space.statistic(2);
    space.load(mean, space.values_of(moments.mean));
    space.load(deviation, space.values_of(moments.variance));
    to_deviation(deviation, affine.epsilon);
    op::sub(normal, in_float(space.rows_of(src), normal), mean.spread());
    op::div(normal, normal, deviation.spread());
    op::mul(gradient, in_float(space.rows_of(dy), gradient),
            in_float(vector_of(affine.gamma, shape.pitch), slot).repeated());

    // The device's sums take in the padding.
    op::mul(slot, gradient, normal);
    row_mean(space, slope, slot, shape.pitch, shape.columns);
    row_mean(space, mean, gradient, shape.pitch, shape.columns);
    op::sub(gradient, gradient, mean.spread());
    row_mean(space, mean, normal, shape.pitch, shape.columns);
    op::sub(slot, normal, mean.spread());
    op::mul(slot, slot, slope.spread());
    op::sub(gradient, gradient, slot);
    op::div(gradient, gradient, deviation.spread());
    op::cast(space.rows_of(normalized), normal);
    op::cast(space.rows_of(dx), gradient);
    for (const Operand& input : {src, dy}) {
      const Tile rows = space.rows_of(input);
      if (shape.reuses_source && rows.type == DType::f32 && !rows.overlaps(gradient) && !rows.overlaps(normal))
        op::spend(rows);
    }
  });
}

void affine_gradient(Operand dgamma, Operand dbeta, Operand normalized, Operand dy, Operand tmp, NormRows shape) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.pitch, dy.type)) return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::affine_gradient(shape.rows, shape.pitch, isa::bytes_of(dy.type)));
  const uint32_t row_bytes = 4 * shape.pitch;
  const bool widens = slots_for(dy) != 0;
  if (!scratch.has(row_bytes * (widens ? 4 : 2))) return;
  const Tile gamma_sum = widens ? scratch.take(DType::f32, 1, shape.pitch) : vector_of(dgamma, shape.pitch);
  const Tile beta_sum = widens ? scratch.take(DType::f32, 1, shape.pitch) : vector_of(dbeta, shape.pitch);
  const Piece largest = scratch.largest_piece(shape.rows, shape.pitch, 8, 8);
  const Tile gradients = scratch.take(DType::f32, largest);
  const Tile products = scratch.take(DType::f32, largest);
  const auto accumulate = [](const Tile& sum, const Tile& terms) {
    for (uint32_t row = 0; row < terms.rows; ++row) op::add(sum, sum, terms.row(row));
  };
  op::fill(gamma_sum, 0);
  op::fill(beta_sum, 0);
  for_each_piece(shape.rows, shape.pitch, largest, [&](Piece piece) {
    const Tile gradient = in_float(matrix_of(dy, shape.rows, shape.pitch).part(piece), gradients);
    const Tile normal = matrix_of(normalized, shape.rows, shape.pitch).part(piece);
    // With isReuseSource the device keeps the products in place of the normalised input.
    const Tile product = shape.reuses_source && !widens ? normal : products.sized_as(piece);
    op::mul(product, gradient, in_float(normal, products));
    accumulate(gamma_sum, product);
    accumulate(beta_sum, gradient);
  });
  op::cast(vector_of(dgamma, shape.pitch), gamma_sum);
  op::cast(vector_of(dbeta, shape.pitch), beta_sum);
}

}  // namespace aivsim::highlevel
