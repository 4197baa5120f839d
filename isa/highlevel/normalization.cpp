// The normalisations along rows, and their gradients. All of them compute in float.
#include "aivsim/highlevel/normalization.h"

#include "isa/highlevel/rows.h"
#include "isa/highlevel/scalar_access.h"

namespace aivsim::highlevel {
namespace {

void row_mean(const RowSpace& space, const Tile& mean, const Tile& x, uint32_t columns, uint32_t population) {
  space.reduce(Fold::sum, mean, x, columns);
  op::mul(mean, mean, 1.0 / population);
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
  RowSpace space(tmp,
                 out.rstd.is_given() ? tmp_size::layer_norm_with_rstd(shape.rows, shape.pitch, size)
                                     : tmp_size::layer_norm(shape.rows, shape.pitch, size),
                 shape.rows, shape.pitch, {1 + slots_for(dst), 2});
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
    row_mean(space, mean, x, shape.columns, shape.columns);
    op::sub(y, x, mean.spread());
    op::mul(slot, y, y);
    row_mean(space, spread, slot, shape.columns, shape.columns);
    put_out(space, out.mean, mean, slot);
    put_out(space, out.variance, spread, slot);
    to_deviation(spread, affine.epsilon);
    put_out_reciprocal(space, out.rstd, spread, mean);
    op::div(y, y, spread.spread());
    scale_and_shift(y, affine, slot);
    op::cast(space.rows_of(dst), y);
  });
}

void normalize(Operand dst, const Moments& moments, Operand src, const Affine& affine, Operand tmp, NormRows shape) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.pitch, src.type)) return;
  const MaskScope mask;
  const uint32_t affine_slots = std::max(slots_for(affine.gamma), slots_for(affine.beta));
  RowSpace space(tmp, tmp_size::normalize(shape.rows, shape.pitch, affine_slots == 0 ? 4 : 2), shape.rows, shape.pitch,
                 {slots_for(dst) + affine_slots, 2});
  space.for_each_batch([&] {
    const Tile y = space.result(dst, 0);
    const Tile mean = space.statistic(0);
    const Tile spread = space.statistic(1);
    load_statistic(mean, space.values_of(moments.mean));
    load_statistic(spread, space.values_of(moments.variance));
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
  RowSpace space(tmp, tmp_size::rms_norm(shape.rows, shape.pitch, isa::bytes_of(src.type)), shape.rows, shape.pitch,
                 {1 + slots_for(dst), 1, true});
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
                const GroupNormTiling& tiling) {
  require_fits_ub({tiling.n, tiling.g, tiling.d, tiling.hwAlignSize}, src.type);
  if (!require_padded_rows(1, tiling.hw, tiling.hwAlignSize, src.type) ||
      !require(tiling.d != 0 && tiling.d * tiling.g == tiling.c, "{} channels are not {} groups of {}", tiling.c,
               tiling.g, tiling.d))
    return;
  const MaskScope mask;
  const uint32_t groups = tiling.n * tiling.g;
  const uint32_t pitch = tiling.d * tiling.hwAlignSize;
  RowSpace space(tmp, tmp_size::layer_norm(groups, pitch, isa::bytes_of(src.type)), groups, pitch,
                 {1 + slots_for(dst), 2});
  space.for_each_batch([&] {
    const Tile slot = space.matrix(0);
    const Tile y = space.result(dst, 1);
    const Tile channels = y.reshaped(y.rows * tiling.d, tiling.hwAlignSize);
    const Tile mean = space.statistic(0);
    const Tile spread = space.statistic(1);
    const auto clear_padding = [&] { op::fill_columns(channels, tiling.hw, tiling.hwAlignSize - tiling.hw, 0); };
    op::cast(y, space.rows_of(src));
    clear_padding();
    row_mean(space, mean, y, pitch, tiling.d * tiling.hw);
    op::sub(y, y, mean.spread());
    clear_padding();
    op::mul(slot, y, y);
    row_mean(space, spread, slot, pitch, tiling.d * tiling.hw);
    put_out(space, out.mean, mean, slot);
    put_out(space, out.variance, spread, slot);
    to_deviation(spread, affine.epsilon);
    op::div(y, y, spread.spread());
    scale_channels(channels.column_range(0, tiling.hw), affine, space.batch().row * tiling.d, tiling.c);
    op::cast(space.rows_of(dst), y);
  });
}

void batch_norm(Operand dst, const Moments& out, Operand src, const Affine& affine, Operand tmp, uint32_t rows,
                uint32_t columns) {
  if (!require_padded_rows(rows, columns, columns, src.type) || !require(rows != 0, "the batch is empty")) return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::batch_norm(rows, columns, isa::bytes_of(src.type)));
  const uint32_t width = scratch.largest_piece(1, columns, 4 * (2 * rows + 1), lanes_per_block(src.type)).columns;
  const Tile centred = scratch.take(DType::f32, rows, width);
  const Tile work = scratch.take(DType::f32, rows, width);
  const Tile moments = scratch.take(DType::f32, 1, width);
  for_each_piece(rows, columns, {0, 0, rows, width}, [&](Piece strip) {
    const Tile y = centred.sized_as(strip);
    const Tile moment = moments.column_range(0, strip.columns);
    const auto column_mean = [&](const Operand& result, const Tile& values) {
      reduce_columns(Fold::sum, moment, values, work);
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
    scale_channels(y, affine, 0, rows);
    op::cast(matrix_of(dst, rows, columns).part(strip), y);
  });
}

/// With g = dy gamma and n the normalised input: dx = (g - mean(g) - (n - mean(n)) mean(g n)) / deviation.
void layer_norm_gradient(Operand dx, Operand normalized, Operand dy, Operand src, const Moments& moments,
                         const Affine& affine, Operand tmp, NormRows shape) {
  if (!require_padded_rows(shape.rows, shape.columns, shape.pitch, src.type)) return;
  const MaskScope mask;
  RowSpace space(tmp, tmp_size::layer_norm_gradient(shape.rows, shape.pitch, isa::bytes_of(src.type)), shape.rows,
                 shape.pitch, {1 + 2 * slots_for(dx), 3});
  space.for_each_batch([&] {
    const Tile slot = space.matrix(0);
    const Tile normal = space.result(normalized, 1);
    const Tile gradient = space.result(dx, 2);
    const Tile mean = space.statistic(0);
    const Tile deviation = space.statistic(1);
    const Tile slope = space.statistic(2);
    load_statistic(mean, space.values_of(moments.mean));
    load_statistic(deviation, space.values_of(moments.variance));
    to_deviation(deviation, affine.epsilon);
    op::sub(normal, in_float(space.rows_of(src), normal), mean.spread());
    op::div(normal, normal, deviation.spread());
    op::mul(gradient, in_float(space.rows_of(dy), gradient),
            in_float(vector_of(affine.gamma, shape.pitch), slot).repeated());

    op::mul(slot, gradient, normal);
    row_mean(space, slope, slot, shape.columns, shape.columns);
    row_mean(space, mean, gradient, shape.columns, shape.columns);
    op::sub(gradient, gradient, mean.spread());
    row_mean(space, mean, normal, shape.columns, shape.columns);
    op::sub(slot, normal, mean.spread());
    op::mul(slot, slot, slope.spread());
    op::sub(gradient, gradient, slot);
    op::div(gradient, gradient, deviation.spread());
    op::cast(space.rows_of(normalized), normal);
    op::cast(space.rows_of(dx), gradient);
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
    reduce_columns(Fold::sum, terms.row(0), terms, terms);
    op::add(sum, sum, terms);
  };
  op::fill(gamma_sum, 0);
  op::fill(beta_sum, 0);
  for_each_piece(shape.rows, shape.pitch, largest, [&](Piece piece) {
    op::cast(gradients.sized_as(piece), matrix_of(dy, shape.rows, shape.pitch).part(piece));
    op::mul(products.sized_as(piece), gradients,
            in_float(matrix_of(normalized, shape.rows, shape.pitch).part(piece), products));
    accumulate(gamma_sum, products.sized_as(piece));
    accumulate(beta_sum, gradients.sized_as(piece));
  });
  op::cast(vector_of(dgamma, shape.pitch), gamma_sum);
  op::cast(vector_of(dbeta, shape.pitch), beta_sum);
}

}  // namespace aivsim::highlevel
