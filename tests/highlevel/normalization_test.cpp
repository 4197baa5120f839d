// The normalisations and their gradients.
#include "tests/highlevel/bench.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

#define NORM_SHAPES GENERATE(table<uint32_t, uint32_t>({{1, 3}, {3, 17}, {16, 64}, {21, 130}, {260, 9}, {2, 2000}}))

/// Exact in half.
constexpr double epsilon = 0x1p-10;

struct Normalized {
  explicit Normalized(const Values& x) : Normalized(x, x.columns) {}
  Normalized(const Values& x, double population)
      : mean(row_totals(x, [&](uint32_t row, uint32_t column) { return x(row, column) / population; })),
        variance(row_totals(
            x, [&](uint32_t row, uint32_t column) { return std::pow(x(row, column) - mean[row], 2) / population; })),
        rstd(variance.map([](double value) { return 1 / std::sqrt(value + epsilon); })),
        values(x.rows, x.columns,
               [&](uint32_t row, uint32_t column) { return (x(row, column) - mean[row]) * rstd[row]; }) {}

  Values mean, variance, rstd, values;
};

/// A gamma and a beta.
struct Weights {
  Weights(DType type, uint32_t count)
      : gamma(uniform(type, 1, count, -2, 2, 1)), beta(uniform(type, 1, count, -1, 1, 2)) {}

  Values by_column(const Values& x) const {
    return {x.rows, x.columns,
            [&](uint32_t row, uint32_t column) { return x(row, column) * gamma[column] + beta[column]; }};
  }
  /// They repeat down the rows of `x` reshaped to this many columns.
  Values by_row(const Values& x, uint32_t columns) const {
    return {x.rows * x.columns / columns, columns, [&](uint32_t row, uint32_t column) {
              return x[row * columns + column] * gamma[row % gamma.columns] + beta[row % beta.columns];
            }};
  }

  Values gamma, beta;
};

}  // namespace

TEMPLATE_TEST_CASE("The normalisations along rows follow their formulas", "", float, half) {
  using T = TestType;
  constexpr Tolerance close = few_roundings<T>;
  const auto [rows, columns] = NORM_SHAPES;
  CAPTURE(rows, columns);
  const uint32_t pitch = pitch_of<T>(columns);
  const ge::Shape padded = shape_of({1, rows, pitch});
  const ge::Shape original = shape_of({1, rows, columns});
  const Values x = uniform(type_of<T>, rows, columns, -1, 5);
  const Weights weights(type_of<T>, columns);
  const Normalized reference(x);
  TmpRange range;
  Bench bench;
  const auto& src = bench.in<T>(x, pitch);
  const auto& gamma = bench.in<T>(weights.gamma);
  const auto& beta = bench.in<T>(weights.beta);

  SECTION("LayerNorm with rstd") {
    GetLayerNormMaxMinTmpSize(shape_of({rows, columns}), sizeof(T), false, true, false, range.max, range.min);
    LayerNormSeparateTiling tiling;
    GetLayerNormNDTilingInfo(shape_of({rows, columns}), range.min, sizeof(T), false, true, tiling);
    const LayerNormPara para{tiling.aLength, tiling.rLength, pitch};
    const auto& dst = bench.out<T>(weights.by_column(reference.values), close, pitch);
    const auto& mean = bench.out<float>(reference.mean, few_roundings<float>);
    const auto& rstd = bench.out<float>(reference.rstd, few_roundings<float>);
    bench.check(range,
                [&](auto... tmp) { LayerNorm(dst, mean, rstd, src, gamma, beta, epsilon, tmp..., para, tiling); });
  }
  SECTION("Normalize") {
    GetNormalizeMaxMinTmpSize(shape_of({rows, columns}), sizeof(T), sizeof(T), false, true, false, range.max,
                              range.min);
    const NormalizePara para{rows, columns, pitch};
    const auto& mean = bench.in<float>(reference.mean);
    const auto& variance = bench.in<float>(reference.variance);
    const auto& dst = bench.out<T>(weights.by_column(reference.values), close, pitch);
    const auto& rstd = bench.out<float>(reference.rstd, few_roundings<float>);
    bench.check(range,
                [&](auto... tmp) { Normalize(dst, rstd, mean, variance, src, gamma, beta, tmp..., epsilon, para); });
  }
  SECTION("RmsNorm") {
    RmsNormTiling tiling;
    REQUIRE(GetRmsNormMaxMinTmpSize(padded, sizeof(T), range.max, range.min));
    REQUIRE(GetRmsNormTilingInfo(padded, original, range.min, sizeof(T), tiling));
    const Values squares =
        row_totals(x, [&](uint32_t row, uint32_t column) { return x(row, column) * x(row, column) / x.columns; });
    const auto& dst = bench.out<T>({rows, columns,
                                    [&](uint32_t row, uint32_t column) {
                                      return x(row, column) / std::sqrt(squares[row] + epsilon) * weights.gamma[column];
                                    }},
                                   close, pitch);
    bench.check(range, [&](auto... tmp) { RmsNorm(dst, src, gamma, tmp..., T(epsilon), tiling); });
  }
  SECTION("DeepNorm") {
    DeepNormTiling tiling;
    REQUIRE(GetDeepNormMaxMinTmpSize(padded, sizeof(T), false, false, range.max, range.min));
    REQUIRE(GetDeepNormTilingInfo(padded, original, range.min, sizeof(T), false, false, tiling));
    const Values residual = uniform(type_of<T>, rows, columns, -2, 2, 3);
    const Normalized deep(
        {rows, columns, [&](uint32_t row, uint32_t column) { return 0.25 * x(row, column) + residual(row, column); }});
    const auto& gx = bench.in<T>(residual, pitch);
    const auto& dst = bench.out<T>(weights.by_column(deep.values), close, pitch);
    const auto& mean = bench.out<T>(deep.mean, close);
    const auto& variance = bench.out<T>(deep.variance, close);
    bench.check(range, [&](auto... tmp) {
      DeepNorm(dst, mean, variance, src, gx, beta, gamma, tmp..., T(0.25), T(epsilon), tiling);
    });
  }
}

TEMPLATE_TEST_CASE("The LayerNorm that gives a variance sums its padding too", "", float, half) {
  using T = TestType;
  constexpr Tolerance close = few_roundings<T>;
  const auto [rows, columns] = NORM_SHAPES;
  CAPTURE(rows, columns);
  const Values x = uniform(type_of<T>, rows, pitch_of<T>(columns), -1, 5);
  const Weights weights(type_of<T>, x.columns);
  const Normalized reference(x, columns);
  const ge::Shape shape = shape_of({1, rows, x.columns, columns});
  TmpRange range;
  GetLayerNormMaxMinTmpSize(shape, sizeof(T), true, range.max, range.min);
  LayerNormTiling tiling;
  GetLayerNormNDTilingInfo(shape, range.min, sizeof(T), true, tiling);
  Bench bench;
  const auto& src = bench.in<T>(x, 0, true);
  const auto& gamma = bench.in<T>(weights.gamma);
  const auto& beta = bench.in<T>(weights.beta);
  const auto& dst = bench.out<T>(weights.by_column(reference.values), close);
  const auto& mean = bench.out<T>(reference.mean, close);
  const auto& variance = bench.out<T>(reference.variance, close);
  bench.check(range, [&](auto... tmp) {
    LayerNorm<T, true>(dst, mean, variance, src, gamma, beta, tmp..., T(epsilon), tiling);
  });
}

TEMPLATE_TEST_CASE("The gradients of LayerNorm follow the chain rule", "", float, half) {
  using T = TestType;
  constexpr Tolerance close{few_roundings<T>.relative, 5 * few_roundings<T>.absolute};
  const auto [rows, used] = NORM_SHAPES;
  CAPTURE(rows, used);
  const uint32_t pitch = pitch_of<T>(used);
  const uint32_t columns = pitch;
  const ge::Shape shape = shape_of({rows, 1, pitch, columns});
  const Values x = uniform(type_of<T>, rows, columns, -1, 5);
  const Values dy = uniform(type_of<T>, rows, columns, -1, 1, 3);
  TmpRange range;
  Bench bench;
  const auto& src = bench.in<T>(x, pitch);
  const auto& gradient = bench.in<T>(dy, pitch);

  SECTION("of the input") {
    const Values gamma = Weights(type_of<T>, columns).gamma;
    const Values mean = Normalized(x).mean.rounded(type_of<T>);
    const Values variance = Normalized(x).variance.rounded(type_of<T>);
    const Values rstd = variance.map([](double value) { return 1 / std::sqrt(value + epsilon); });
    const Values centred(rows, columns, [&](uint32_t row, uint32_t column) { return x(row, column) - mean[row]; });
    const Values d_normal(rows, columns,
                          [&](uint32_t row, uint32_t column) { return dy(row, column) * gamma[column]; });
    const Values d_variance = row_totals(x, [&](uint32_t row, uint32_t column) {
      return -0.5 * d_normal(row, column) * centred(row, column) * std::pow(rstd[row], 3);
    });
    const Values d_centred(rows, columns, [&](uint32_t row, uint32_t column) {
      return d_normal(row, column) * rstd[row] + d_variance[row] * 2 * centred(row, column) / x.columns;
    });
    const Values d_mean = row_totals(x, d_centred);

    GetLayerNormGradMaxMinTmpSize(shape, sizeof(T), false, range.max, range.min);
    LayerNormGradTiling tiling;
    GetLayerNormGradNDTilingInfo(shape, range.min, sizeof(T), false, tiling);
    const auto& means = bench.in<T>(mean);
    const auto& variances = bench.in<T>(variance);
    const auto& gammas = bench.in<T>(gamma);
    const auto& dx =
        bench.out<T>({rows, columns,
                      [&](uint32_t row, uint32_t column) { return d_centred(row, column) - d_mean[row] / x.columns; }},
                     close, pitch);
    const auto& normal = bench.out<T>(
        {rows, columns, [&](uint32_t row, uint32_t column) { return centred(row, column) * rstd[row]; }}, close, pitch);
    bench.check(range, [&](auto... tmp) {
      LayerNormGrad(dx, normal, gradient, src, variances, means, gammas, tmp..., T(epsilon), tiling);
    });
  }
  SECTION("of gamma and beta") {
    GetLayerNormGradBetaMaxMinTmpSize(shape, sizeof(T), false, range.max, range.min);
    LayerNormGradBetaTiling tiling;
    GetLayerNormGradBetaNDTilingInfo(shape, range.min, sizeof(T), false, tiling);
    const Values by_column = dy.transposed();
    const auto& d_gamma = bench.out<T>(
        row_totals(by_column, [&](uint32_t column, uint32_t row) { return dy(row, column) * x(row, column); }), close);
    const auto& d_beta = bench.out<T>(row_totals(by_column, by_column), close);
    bench.check(range, [&](auto... tmp) { LayerNormGradBeta(d_gamma, d_beta, src, gradient, tmp..., tiling); });
  }
}

TEMPLATE_TEST_CASE("GroupNorm normalises each group of channels that are padded with zeros", "", float, half) {
  using T = TestType;
  const auto [batches, channels, groups, area] =
      GENERATE(table<uint32_t, uint32_t, uint32_t, uint32_t>({{1, 2, 1, 3}, {2, 12, 4, 21}, {3, 6, 6, 64}}));
  CAPTURE(batches, channels, groups, area);
  const ge::Shape shape = shape_of({batches, channels, area, 1});
  const Values x = uniform(type_of<T>, batches * channels, area, -1, 5);
  const uint32_t group_size = channels / groups * area;
  const Normalized reference(
      {batches * groups, group_size, [&](uint32_t row, uint32_t column) { return x[row * group_size + column]; }});
  const Weights weights(type_of<T>, channels);
  TmpRange range;
  GetGroupNormMaxMinTmpSize(shape, sizeof(T), false, groups, range.max, range.min);
  GroupNormTiling tiling;
  GetGroupNormNDTilingInfo(shape, range.min, sizeof(T), false, groups, tiling);
  Bench bench;
  const auto& src = bench.in<T>({x.rows, pitch_of<T>(area), [&](uint32_t row, uint32_t column) {
                                   return column < x.columns ? x(row, column) : 0;
                                 }});
  const auto& gamma = bench.in<T>(weights.gamma);
  const auto& beta = bench.in<T>(weights.beta);
  const auto& dst = bench.out<T>(weights.by_row(reference.values, area), few_roundings<T>, pitch_of<T>(area));
  const auto& mean = bench.out<T>(reference.mean, few_roundings<T>);
  const auto& variance = bench.out<T>(reference.variance, few_roundings<T>);
  bench.check(range,
              [&](auto... tmp) { GroupNorm(dst, mean, variance, src, gamma, beta, tmp..., T(epsilon), tiling); });
}

TEMPLATE_TEST_CASE("BatchNorm normalises each column, and weights each row", "", float, half) {
  using T = TestType;
  const auto [rows, columns] = GENERATE(table<uint32_t, uint32_t>({{1, 16}, {7, 48}, {16, 208}}));
  CAPTURE(rows, columns);
  const ge::Shape shape = shape_of({rows, 2, columns / 2});
  const Values x = uniform(type_of<T>, rows, columns, -1, 5);
  const Normalized reference(x.transposed());
  const Weights weights(type_of<T>, rows);
  TmpRange range;
  BatchNormTiling tiling;
  REQUIRE(GetBatchNormMaxMinTmpSize(shape, shape, sizeof(T), false, range.max, range.min));
  REQUIRE(GetBatchNormNDTilingInfo(shape, shape, range.min, sizeof(T), false, tiling));
  Bench bench;
  const auto& src = bench.in<T>(x);
  const auto& gamma = bench.in<T>(weights.gamma);
  const auto& beta = bench.in<T>(weights.beta);
  const auto& dst = bench.out<T>(weights.by_row(reference.values.transposed(), columns), few_roundings<T>);
  const auto& mean = bench.out<T>(reference.mean, few_roundings<T>);
  const auto& variance = bench.out<T>(reference.variance, few_roundings<T>);
  bench.check(range,
              [&](auto... tmp) { BatchNorm(dst, mean, variance, src, gamma, beta, tmp..., T(epsilon), tiling); });
}

TEMPLATE_TEST_CASE("Welford's steps give the mean and variance of a long row", "", float, half) {
  using T = TestType;
  constexpr uint32_t lanes = 176;
  const uint32_t last = GENERATE(176U, 37U);
  const bool by_counts = GENERATE(false, true);
  CAPTURE(last, by_counts);
  const Values x = uniform(type_of<T>, 1, 2 * lanes + last, -1, 5);
  const Normalized reference(x);
  TmpRange update;
  TmpRange finish;
  GetWelfordUpdateMaxMinTmpSize(shape_of({1, lanes}), sizeof(T), 4, false, true, update.max, update.min);
  GetWelfordFinalizeMaxMinTmpSize(shape_of({lanes}), 4, false, finish.max, finish.min);
  const Values zeros(std::vector<double>(lanes, 0));
  Bench bench;
  const auto& src = bench.in<T>(x);
  const auto& means = bench.in<float>(zeros, 0, true);
  const auto& squares = bench.in<float>(zeros, 0, true);
  const auto& counts = bench.in<int32_t>({1, lanes, [&](uint32_t, uint32_t lane) { return lane < last ? 3 : 2; }});
  const auto& mean = bench.out<float>(reference.mean, few_roundings<float>);
  const auto& variance = bench.out<float>(reference.variance, few_roundings<float>);
  bench.check({std::max(update.max, finish.max), std::max(update.min, finish.min)}, [&](auto... tmp) {
    static constexpr WelfordUpdateConfig in_place{true};
    for (uint32_t step = 0; step < 3; ++step) {
      WelfordUpdate<T, float, false, in_place>(means, squares, means, squares, src[step * lanes], tmp...,
                                               {1, lanes, step == 2 ? last : lanes, 1.0f / (step + 1)});
    }
    WelfordFinalizePara para{3, lanes, 3, last, 2, lanes - last, 1.0f / lanes, 1.0f / x.columns};
    by_counts ? WelfordFinalize(mean, variance, means, squares, counts, tmp..., para)
              : WelfordFinalize(mean, variance, means, squares, tmp..., para);
  });
}

}  // namespace aivsim::test
