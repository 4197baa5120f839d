// The softmax family.
#include "tests/highlevel/bench.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

/// One row, few columns, more rows than a batch or an instruction takes, and rows of many repeats.
#define SOFTMAX_SHAPES GENERATE(table<uint32_t, uint32_t>({{1, 1}, {3, 17}, {8, 64}, {21, 130}, {260, 9}, {2, 4300}}))

struct Softmax {
  /// `earlier` takes part in each row's maximum.
  explicit Softmax(const Values& x, const Values* earlier = nullptr)
      : max(1, x.rows,
            [&](uint32_t, uint32_t row) {
              const double own = *std::max_element(&x.data[row * x.columns], &x.data[row * x.columns] + x.columns);
              return earlier != nullptr ? std::max(own, (*earlier)[row]) : own;
            }),
        exponentials(x.rows, x.columns,
                     [&](uint32_t row, uint32_t column) { return std::exp(x(row, column) - max[row]); }),
        sum(row_totals(x, exponentials)) {}

  Values over(const Values& totals) const {
    return {exponentials.rows, exponentials.columns,
            [&](uint32_t row, uint32_t column) { return exponentials(row, column) / totals[row]; }};
  }

  Values max, exponentials, sum;
};

/// Each value fills a block.
template <typename T>
Values in_blocks(const Values& values) {
  return {values.columns, 32 / sizeof(T), [&](uint32_t row, uint32_t) { return values[row]; }};
}

/// Strips of 16 columns, one below the other.
Values as_nz(const Values& x) {
  return {x.rows * x.columns / 16, 16,
          [&](uint32_t row, uint32_t column) { return x(row % x.rows, row / x.rows * 16 + column); }};
}

/// Some scores are masked out, and all are far from where Exp is finite.
Values scores(DType type, uint32_t rows, uint32_t columns) {
  Values x = uniform(type, rows, columns, 92, 108);
  if (columns > 2) x.data[1] = -std::numeric_limits<double>::infinity();
  return x;
}

Values pairwise(const Values& a, const Values& b, const std::function<double(double, double)>& function) {
  return {1, a.columns, [&](uint32_t, uint32_t i) { return function(a[i], b[i]); }};
}

template <typename T>
constexpr Tolerance probability{few_roundings<T>.relative, sizeof(T) == 4 ? 0 : 6e-8};

}  // namespace

TEMPLATE_TEST_CASE("SoftMax and its kin normalise each row over the columns that count", "", float, half) {
  using T = TestType;
  const auto [rows, columns] = SOFTMAX_SHAPES;
  CAPTURE(rows, columns);
  const uint32_t pitch = pitch_of<T>(columns);
  const ge::Shape shape = shape_of({rows, pitch});
  const SoftMaxShapeInfo info{rows, pitch, rows, columns};
  const TmpRange range{GetSoftMaxMaxTmpSize(shape, sizeof(T), false), GetSoftMaxMinTmpSize(shape, sizeof(T), false)};
  const Values x = scores(type_of<T>, rows, columns);
  const Softmax reference(x);
  SoftMaxTiling tiling;
  SoftMaxTilingFunc(shape, sizeof(T), range.min, tiling);
  Bench bench;

  SECTION("with its sums and maxima") {
    const auto& src = bench.in<T>(x, pitch);
    const auto& dst = bench.out<T>(reference.over(reference.sum), probability<T>, pitch);
    const auto& sum = bench.out<T>(in_blocks<T>(reference.sum), probability<T>);
    const auto& max = bench.out<T>(in_blocks<T>(reference.max));
    bench.check(range, [&](auto... tmp) { SoftMax(dst, sum, max, src, tmp..., tiling, info); });
  }
  SECTION("in place") {
    const auto& tensor = bench.in_out<T>(x, reference.over(reference.sum), probability<T>, pitch);
    bench.check(range, [&](auto... tmp) { SoftMax(tensor, tensor, tmp..., tiling, info); });
  }
  SECTION("SimpleSoftMax") {
    const auto& src = bench.in<T>(x, pitch);
    const auto& dst = bench.out<T>(reference.over(reference.sum), probability<T>, pitch);
    const auto& sum = bench.in<float>(in_blocks<float>(reference.sum));
    const auto& max = bench.in<float>(in_blocks<float>(reference.max));
    bench.check(range, [&](auto... tmp) { SimpleSoftMax(dst, sum, max, src, tmp..., tiling, info); });
  }
  SECTION("LogSoftMax is to base 10") {
    LogSoftMaxTiling log_tiling;
    LogSoftMaxTilingFunc(shape, sizeof(T), range.min, log_tiling);
    const auto& src = bench.in<T>(x, pitch);
    const auto& dst = bench.out<T>(reference.over(reference.sum).map([](double p) { return std::log10(p); }),
                                   few_roundings<T>, pitch);
    const auto& sum = bench.out<T>(in_blocks<T>(reference.sum), probability<T>);
    const auto& max = bench.out<T>(in_blocks<T>(reference.max));
    bench.check_given(
        {GetLogSoftMaxMaxTmpSize(shape, sizeof(T), false), GetLogSoftMaxMinTmpSize(shape, sizeof(T), false)},
        [&](auto& tmp) { LogSoftMax(dst, sum, max, src, tmp, log_tiling, info); });
  }
}

TEST_CASE("A softmax's config says how many columns count") {
  static constexpr SoftmaxConfig config{false, 3, 20};
  const Values x = scores(DType::f32, 3, 20);
  const Softmax reference(x);
  SoftMaxTiling tiling;
  SoftMaxTilingFunc(shape_of({3, 24}), sizeof(float), 4096, tiling);
  Bench bench;
  const auto& src = bench.in<float>(x, 24);
  const auto& dst = bench.out<float>(reference.over(reference.sum), probability<float>, 24);
  const auto& max = bench.out<float>(in_blocks<float>(reference.max));
  const auto& spare = bench.spare<float>(72);
  const auto& sum = bench.spare<float>(24);
  bench.check_once(0, [&](auto&) {
    SoftMax<float, false, false, config>(dst, src, tiling);
    SoftmaxFlashV2<float, false, false, false, false, config>(spare, sum, max, src, sum, sum, max, tiling);
  });
}

TEMPLATE_TEST_CASE("SoftMax takes NZ data, and a shape from its tensor", "", float, half) {
  using T = TestType;
  const ge::Shape shape = shape_of({32, 80});
  const TmpRange range{GetSoftMaxMaxTmpSize(shape, sizeof(T), false), GetSoftMaxMinTmpSize(shape, sizeof(T), false)};
  const Values x = scores(type_of<T>, 32, 80);
  const Softmax reference(x);
  Bench bench;
  const auto& src = bench.in<T>(as_nz(x));
  const auto& dst = bench.out<T>(as_nz(reference.over(reference.sum)), probability<T>);
  const auto& sum = bench.out<T>(in_blocks<T>(reference.sum), probability<T>);
  const auto& max = bench.out<T>(in_blocks<T>(reference.max));
  if (std::is_same_v<T, float>) bench.mask_after = {~uint64_t{0}, 0};
  bench.check(range, [&](auto... tmp) {
    const uint32_t extents[] = {32, 80};
    LocalTensor<T> shaped = src;
    shaped.SetShapeInfo({2, extents});
    SoftMax<T, false, false, true>(dst, sum, max, shaped, tmp..., {});
  });
}

TEMPLATE_TEST_CASE("The online softmaxes carry each row's sum and maximum on", "", float, half) {
  using T = TestType;
  const auto [rows, columns] = SOFTMAX_SHAPES;
  CAPTURE(rows, columns);
  const uint32_t pitch = pitch_of<T>(columns);
  const ge::Shape shape = shape_of({rows, pitch});
  const SoftMaxShapeInfo info{rows, pitch, rows, columns};
  const Values x = scores(type_of<T>, rows, columns);
  const Values old_max = uniform(type_of<T>, 1, rows, 103, 110, 1);
  const Values old_sum = uniform(type_of<T>, 1, rows, 1, 9, 2);
  const Softmax now(x, &old_max);
  const Values decay = pairwise(old_max, now.max, [](double a, double b) { return std::exp(a - b); });
  const Values carried = pairwise(decay, old_sum, std::multiplies<>());
  const Values total = pairwise(carried, now.sum, std::plus<>());
  const auto v2_range = [&](uint32_t sum_size, bool packed) {
    return TmpRange{GetSoftMaxFlashV2MaxTmpSize(shape, sizeof(T), sum_size, true, false, packed),
                    GetSoftMaxFlashV2MinTmpSize(shape, sizeof(T), sum_size, true, false, packed)};
  };
  Bench bench;

  SECTION("SoftmaxFlash") {
    const auto& src = bench.in<T>(x, pitch);
    const auto& dst = bench.out<T>(now.over(total), probability<T>, pitch);
    const auto& sum = bench.in_out<T>(in_blocks<T>(old_sum), in_blocks<T>(total), probability<T>);
    const auto& max = bench.in_out<T>(in_blocks<T>(old_max), in_blocks<T>(now.max));
    const auto& share = bench.out<T>(in_blocks<T>(pairwise(carried, total, std::divides<>())), probability<T>);
    bench.check({GetSoftMaxFlashMaxTmpSize(shape, sizeof(T), true, false),
                 GetSoftMaxFlashMinTmpSize(shape, sizeof(T), true, false)},
                [&](auto... tmp) { SoftmaxFlash(dst, sum, max, src, share, sum, max, tmp..., {}, true, info); });
  }
  SECTION("SoftmaxFlashV2 in place, with sums in float") {
    const auto& tensor = bench.in_out<T>(x, now.exponentials, probability<T>, pitch);
    const auto& sum = bench.in_out<float>(in_blocks<float>(old_sum), in_blocks<float>(total), probability<float>);
    const auto& max = bench.in_out<float>(in_blocks<float>(old_max), in_blocks<float>(now.max));
    const auto& exp_max = bench.out<T>(in_blocks<T>(decay), probability<T>);
    bench.check(v2_range(4, false), [&](auto... tmp) {
      SoftmaxFlashV2<T, true>(tensor, sum, max, tensor, exp_max, sum, max, tmp..., {}, info);
    });
  }
  SECTION("SoftmaxFlashV2 with values side by side") {
    static constexpr SoftmaxConfig packed{true, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
    const auto& src = bench.in<T>(x, pitch);
    const auto& dst = bench.out<T>(now.exponentials, probability<T>, pitch);
    const auto& sum = bench.in_out<T>(old_sum, total, probability<T>);
    const auto& max = bench.in_out<T>(old_max, now.max);
    const auto& exp_max = bench.out<T>(decay, probability<T>);
    const auto& tile_max = bench.out<T>(Softmax(x).max);
    bench.check(v2_range(sizeof(T), true), [&](auto... tmp) {
      SoftmaxFlashV2<T, true, false, false, false, packed>(dst, tile_max, sum, max, src, exp_max, sum, max, tmp..., {},
                                                           info);
    });
  }
}

TEST_CASE("SoftmaxFlashV3 shifts each eighth of a row by its mean") {
  constexpr uint32_t rows = 8;
  constexpr uint32_t columns = 512;
  const SoftMaxParams params{rows, columns, rows, columns, 3, 8, 0.9375f};
  constexpr double gain = 15;
  const Values x = uniform(DType::f16, rows, columns, -1, 1);
  const Values mean = row_totals(x, x).map([](double total) { return total / columns; });
  const Values shifted(rows, columns, [&](uint32_t row, uint32_t column) {
    double eighth = 0;
    for (uint32_t i = 0; i < 64; ++i) eighth += x(row, column / 64 * 64 + i) / 64;
    return x(row, column) - gain * (mean[row] - eighth);
  });
  const Values old_mean = uniform(DType::f32, 1, rows, -0.1, 0.1, 1);
  const Values old_max = uniform(DType::f32, 1, rows, 1, 4, 2);
  const Values old_sum = uniform(DType::f32, 1, rows, 1, 9, 3);
  const Values new_mean = pairwise(old_mean, mean, [](double before, double now) { return (2 * before + now) / 3; });
  const Values moved(rows, columns, [&](uint32_t row, uint32_t column) {
    return shifted(row, column) + gain * (mean[row] - new_mean[row]);
  });
  const Values moved_max(1, rows,
                         [&](uint32_t, uint32_t row) { return old_max[row] + gain * (old_mean[row] - new_mean[row]); });
  const Softmax now(moved, &moved_max);
  const Values decay = pairwise(moved_max, now.max, [](double a, double b) { return std::exp(a - b); });
  const Values total = pairwise(pairwise(decay, old_sum, std::multiplies<>()), now.sum, std::plus<>());

  TmpRange range;
  GetSoftMaxFlashV3MaxMinTmpSize(shape_of({rows, columns}), 2, 4, range.max, range.min, true);
  const auto statistic = [](Bench & bench, const Values& before, const Values& after) -> auto& {
    return bench.in_out<float>(in_blocks<float>(before), in_blocks<float>(after), few_roundings<float>);
  };
  Bench bench;
  const auto& tensor = bench.in_out<half>(x, now.exponentials, probability<half>);
  const auto& means = statistic(bench, old_mean, new_mean);
  const auto& sum = statistic(bench, old_sum, total);
  const auto& max = statistic(bench, old_max, now.max);
  const auto& exp_max = bench.out<half>(in_blocks<half>(decay), probability<half>);
  bench.check(range, [&](auto... tmp) {
    SoftmaxFlashV3<half, float, true>(tensor, means, sum, max, tensor, exp_max, means, sum, max, tmp..., {}, params);
  });
}

TEMPLATE_TEST_CASE("SoftmaxGrad takes each row's dot product off the gradient", "", float, half) {
  using T = TestType;
  const auto [rows, columns] = SOFTMAX_SHAPES;
  const bool front = GENERATE(false, true);
  CAPTURE(rows, columns, front);
  const uint32_t pitch = pitch_of<T>(columns);
  const ge::Shape shape = shape_of({rows, pitch});
  const SoftMaxShapeInfo info{rows, pitch, rows, columns};
  const TmpRange range{GetSoftMaxGradMaxTmpSize(shape, sizeof(T), front, false),
                       GetSoftMaxGradMinTmpSize(shape, sizeof(T), front, false)};
  const Values y = uniform(type_of<T>, rows, columns, 0, 2.0 / columns);
  const Values dy = uniform(type_of<T>, rows, columns, -2, 2, 1);
  const Values dot = row_totals(y, [&](uint32_t row, uint32_t column) { return y(row, column) * dy(row, column); });
  Bench bench;
  const auto& src = bench.in<T>(y, pitch);
  const auto& grad = bench.in<T>(dy, pitch);
  if (front) {
    const auto& dst = bench.out<T>(in_blocks<T>(dot), few_roundings<T>);
    if (std::is_same_v<T, float> && rows % 8 != 0) bench.mask_after = {0xFF, 0};
    bench.check(range, [&](auto... tmp) { SoftmaxGradFront(dst, grad, src, tmp..., {}, info); });
  } else {
    const auto& dst = bench.out<T>(
        {rows, columns, [&](uint32_t row, uint32_t column) { return (dy(row, column) - dot[row]) * y(row, column); }},
        {few_roundings<T>.relative, 1e-7}, pitch);
    bench.check(range, [&](auto... tmp) { SoftmaxGrad(dst, grad, src, tmp..., {}, false, info); });
  }
}

TEST_CASE("AdjustSoftMaxRes replaces the rows whose maximum has the given bits") {
  const Values x = uniform(DType::f16, 5, 48, 0, 1);
  const double lowest = std::numeric_limits<float>::lowest();
  const bool has_masked_rows = GENERATE(false, true);
  const Values max({1, has_masked_rows ? lowest : 2, 3, 4, has_masked_rows ? lowest : 5});
  Bench bench;
  const auto& result = bench.in_out<half>(
      x, {5, 48, [&](uint32_t row, uint32_t column) { return max[row] == lowest ? 0 : x(row, column); }});
  const auto& maxima = bench.in<float>(in_blocks<float>(max));
  bool adjusted = !has_masked_rows;
  bench.check_once(0, [&](auto&) { adjusted = AdjustSoftMaxRes(result, maxima, 0xFF7FFFFF, half(0), {5, 48, 5, 48}); });
  CHECK(adjusted == has_masked_rows);
}

}  // namespace aivsim::test
