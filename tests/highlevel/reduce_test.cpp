// Reductions, running sums and sorts.
#include <numeric>

#include "tests/highlevel/bench.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

#define REDUCED_SHAPES \
  GENERATE(table<uint32_t, uint32_t>({{1, 1}, {2, 7}, {5, 64}, {17, 65}, {260, 20}, {3, 300}, {1, 8300}}))

using Combine = std::function<double(double, double)>;
using PatternHelper = void (*)(const ge::Shape&, ge::DataType, ReducePattern, bool, bool, uint32_t&, uint32_t&);

Values folded_rows(const Values& x, const Combine& combine) {
  return {1, x.rows, [&](uint32_t, uint32_t row) {
            const double* first = &x.data[row * x.columns];
            return std::accumulate(first + 1, first + x.columns, *first, combine);
          }};
}

/// Along rows and down columns, keeping the source and not.
template <typename T, typename Call>
void check_patterns(const Values& x, const Combine& combine, bool divides, Tolerance tolerance, PatternHelper helper,
                    const Call& call) {
  const auto check_one = [&](auto pattern, auto reuse) {
    constexpr bool along_rows = std::is_same_v<decltype(pattern), Pattern::Reduce::AR>;
    CAPTURE(x.rows, x.columns, along_rows, reuse.value);
    const Values lines = along_rows ? x : x.transposed();
    const uint32_t shape[] = {x.rows, x.columns};
    TmpRange range;
    helper(shape_of({x.rows, x.columns}),
           sizeof(T) == 4   ? ge::DT_FLOAT
           : sizeof(T) == 2 ? ge::DT_FLOAT16
                            : ge::DT_UINT8,
           along_rows ? ReducePattern::AR : ReducePattern::RA, true, reuse, range.max, range.min);
    Bench bench;
    const auto& src = bench.in<T>(x, pitch_of<T>(x.columns), reuse);
    const auto& dst = bench.out<T>(
        folded_rows(lines, combine).map([&](double value) { return divides ? value / lines.columns : value; }),
        tolerance);
    bench.check(range, [&](auto... tmp) { call(pattern, reuse, dst, src, shape, tmp...); });
  };
  check_one(Pattern::Reduce::AR{}, std::false_type{});
  check_one(Pattern::Reduce::AR{}, std::true_type{});
  check_one(Pattern::Reduce::RA{}, std::false_type{});
  check_one(Pattern::Reduce::RA{}, std::true_type{});
}

#define CHECK_PATTERNS(Api, T, x, combine, divides, tolerance)                                               \
  check_patterns<T>(x, combine, divides, tolerance, Get##Api##MaxMinTmpSize,                                 \
                    [](auto pattern, auto reuse, auto& dst, auto& src, const uint32_t* shape, auto... tmp) { \
                      Api<T, decltype(pattern), decltype(reuse)::value>(dst, src, tmp..., shape, true);      \
                    })

double larger(double a, double b) { return std::max(a, b); }
double smaller(double a, double b) { return std::min(a, b); }

/// The first `count` of each row's columns, best first and ties in order.
Values best_columns(const Values& x, uint32_t count, bool largest) {
  std::vector<uint32_t> order(x.columns);
  return {x.rows, count, [&](uint32_t row, uint32_t rank) {
            if (rank == 0) {
              std::iota(order.begin(), order.end(), 0);
              std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
                return largest ? x(row, a) > x(row, b) : x(row, a) < x(row, b);
              });
            }
            return order[rank];
          }};
}

Values picked(const Values& x, const Values& columns) {
  return {columns.rows, columns.columns,
          [&](uint32_t row, uint32_t rank) { return x(row, static_cast<uint32_t>(columns(row, rank))); }};
}

}  // namespace

TEST_CASE("Sums, means and products of a matrix take either axis") {
  const auto [rows, columns] = REDUCED_SHAPES;
  const Values x = uniform(DType::f32, rows, columns, 0.95, 1.05);
  CHECK_PATTERNS(ReduceSum, float, x, std::plus<>(), false, few_roundings<float>);
  CHECK_PATTERNS(ReduceMean, float, x, std::plus<>(), true, few_roundings<float>);
  CHECK_PATTERNS(ReduceProd, float, x, std::multiplies<>(), false, Tolerance{2e-5});
}

TEMPLATE_TEST_CASE("Extremes of a matrix take either axis", "", float, half) {
  const auto [rows, columns] = REDUCED_SHAPES;
  Values x = uniform(type_of<TestType>, rows, columns, -90, -10);
  x.data.back() = -std::numeric_limits<double>::infinity();
  CHECK_PATTERNS(ReduceMax, TestType, x, larger, false, {});
  CHECK_PATTERNS(ReduceMin, TestType, x, smaller, false, {});
}

TEMPLATE_TEST_CASE("ReduceAny and ReduceAll find a single exception", "", float, uint8_t) {
  const auto [rows, columns] = REDUCED_SHAPES;
  const Values rare = uniform(DType::f32, rows, columns, 0, rows + columns).map([](double value) { return value < 1; });
  CHECK_PATTERNS(ReduceAny, TestType, rare, larger, false, {});
  CHECK_PATTERNS(ReduceAll, TestType, rare.map([](double value) { return 1 - value; }), smaller, false, {});
}

TEMPLATE_TEST_CASE("Sum and Mean take the first n of each row", "", float, half) {
  using T = TestType;
  const auto [rows, columns] = REDUCED_SHAPES;
  CAPTURE(rows, columns);
  constexpr Tolerance close{3 * few_roundings<T>.relative};
  const Values x = uniform(type_of<T>, rows, columns, 0, 2);
  const Values means = row_totals(x, x).map([&](double total) { return total / x.columns; });
  const MeanParams params{rows, pitch_of<T>(columns), columns};
  TmpRange range;
  Bench bench;
  const auto& src = bench.in<T>(x, params.inner);
  // After long rows, the mask holds the last count.
  const uint32_t repeats = (columns * sizeof(T) + 255) / 256;
  SECTION("Sum") {
    if (repeats > 1) bench.mask_after = {repeats, 0};
    GetSumMaxMinTmpSize(columns, sizeof(T), false, range.max, range.min);
    const auto& dst = bench.out<T>(row_totals(x, x), close);
    bench.check(range, [&](auto... tmp) { Sum(dst, src, tmp..., SumParams{params.outter, params.inner, params.n}); });
  }
  SECTION("Mean") {
    if (repeats > 1) bench.mask_after = {rows, 0};
    GetMeanMaxMinTmpSize(columns, sizeof(T), sizeof(T), false, range.max, range.min);
    const auto& dst = bench.out<T>(means, close);
    bench.check(range, [&](auto... tmp) { Mean(dst, src, tmp..., params); });
  }
  SECTION("Mean in float") {
    if (sizeof(T) == 4 && repeats > 1) bench.mask_after = {rows, 0};
    GetMeanMaxMinTmpSize(columns, sizeof(T), 4, false, range.max, range.min);
    const auto& dst = bench.out<T>(means, few_roundings<T>);
    bench.check(range, [&](auto... tmp) { Mean<T, float>(dst, src, tmp..., params); });
  }
}

TEST_CASE("ReduceXorSum adds up the exclusive ors") {
  const uint32_t count = GENERATE(1, 130, 1001);
  const Values x = uniform(DType::s16, 1, count, -20, 20);
  const Values y = uniform(DType::s16, 1, count, -20, 20, 1);
  TmpRange range;
  GetReduceXorSumMaxMinTmpSize(shape_of({count}), 2, false, range.max, range.min);
  Bench bench;
  const auto& first = bench.in<int16_t>(x);
  const auto& second = bench.in<int16_t>(y);
  auto& dst = bench.out<int16_t>(
      row_totals(x, [&](uint32_t, uint32_t i) { return static_cast<int>(x[i]) ^ static_cast<int>(y[i]); }));
  bench.check(range, [&](auto... tmp) { ReduceXorSum(dst, first, second, tmp..., count); });
}

TEMPLATE_TEST_CASE("CumSum runs along either axis", "", float, half) {
  using T = TestType;
  const auto [rows, columns] =
      GENERATE(table<uint32_t, uint32_t>({{1, 16}, {5, 48}, {37, 144}, {3, 32 / sizeof(T)}, {18, 96 / sizeof(T)}}));
  const bool along_rows = GENERATE(false, true);
  CAPTURE(rows, columns, along_rows);
  const Values x = uniform(type_of<T>, rows, columns, 0, 2);
  Values sums = x;
  for (uint32_t i = 0; i < rows * columns; ++i) {
    if (along_rows ? i % columns != 0 : i >= columns) sums.data[i] += sums[i - (along_rows ? 1 : columns)];
  }
  TmpRange range;
  GetCumSumMaxMinTmpSize(shape_of({rows, columns}), sizeof(T), along_rows, false, range.max, range.min);
  Bench bench;
  const auto& src = bench.in<T>(x);
  auto& dst = bench.out<T>(sums, few_roundings<T>);
  auto& last =
      bench.out<T>({1, columns, [&](uint32_t, uint32_t column) { return sums(x.rows - 1, column); }}, few_roundings<T>);
  bench.check(range, [&](auto... tmp) {
    static constexpr CumSumConfig down{false, false, true};
    along_rows ? CumSum(dst, last, src, tmp..., {x.rows, x.columns})
               : CumSum<T, down>(dst, last, src, tmp..., {x.rows, x.columns});
  });
}

TEMPLATE_TEST_CASE("Sort is descending and stable, and Extract leaves the mask empty", "", float, half) {
  using T = TestType;
  const uint32_t groups = GENERATE(1, 2, 5, 17, 70, 255);
  const uint32_t count = 32 * groups;
  CAPTURE(groups);
  Values x = uniform(DType::s32, 1, count, -500, 500);
  x.data[3] = -std::numeric_limits<double>::infinity();
  x.data[9] = std::numeric_limits<double>::infinity();
  const Values order = best_columns(x, count, true);
  Bench bench;
  bench.mask_after = {0, 0};
  const auto& scores = bench.in_out<T>(x, picked(x, order));
  const auto& indices = bench.in_out<uint32_t>({1, count, [](uint32_t, uint32_t i) { return i; }}, order);
  const auto& records = bench.spare<T>(GetSortLen<T>(count));
  bench.check_once(GetSortTmpSize(platform, count, sizeof(T)), [&](const LocalTensor<uint8_t>& tmp) {
    LocalTensor<T> joined;
    Concat(joined, scores, LocalTensor<T>(), count / 16);
    LocalTensor<T> work = tmp.ReinterpretCast<T>();
    Sort<T, true>(records, joined, indices, work, groups);
    Extract(scores, indices, records, groups);
  });
}

TEST_CASE("MrgSort can stop at the first list that runs out, and says how far each got") {
  const Values x(2, 32, [](uint32_t list, uint32_t i) { return list == 0 ? 100.0 - i : 84.5 - i; });
  Bench bench;
  const auto& scores = bench.in<float>(x);
  const auto& indices = bench.in<uint32_t>(x.map([](double) { return 0; }));
  const auto& lists = bench.spare<float>(128);
  const auto& merged = bench.spare<float>(128);
  std::array<uint32_t, 4> taken{};
  bench.check_once(0, [&](auto&) {
    LocalTensor<float> unused;
    Sort<float, false>(lists, scores, indices, unused, 2);
    const uint16_t lengths[4] = {32, 32};
    MrgSort<float, true>(merged, {lists, lists[GetSortOffset<float>(32)], lists, lists}, lengths, taken.data(), 0b11,
                         1);
  });
  CHECK(taken == std::array<uint32_t, 4>{32, 16, 0, 0});
}

TEMPLATE_TEST_CASE("TopK finds the best of each row", "", float, half) {
  using T = TestType;
  const auto [rows, columns, k] =
      GENERATE(table<int32_t, int32_t, int32_t>({{1, 32, 1}, {9, 32, 5}, {3, 160, 33}, {2, 2080, 2080}}));
  const bool largest = GENERATE(true, false);
  CAPTURE(rows, columns, k, largest);
  const Values x = uniform(DType::s32, rows, columns, -500, 500);
  const Values order = best_columns(x, k, largest);
  const TopKInfo info{rows, columns, columns};
  const int32_t count = k;
  TopkTiling tiling;
  const auto range_for = [&](TopKMode mode, bool has_indices) {
    TmpRange range;
    REQUIRE(GetTopKMaxMinTmpSize(platform, info.inner, info.outter, false, has_indices, mode, largest, sizeof(T),
                                 range.max, range.min));
    REQUIRE(TopKTilingFunc(platform, info.inner, info.outter, count, sizeof(T), has_indices, mode, largest, tiling));
    return range;
  };
  Bench bench;
  const auto& src = bench.in<T>(x);
  SECTION("in padded rows") {
    const auto& values = bench.out<T>(picked(x, order), {}, pitch_of<T>(k));
    const auto& indices = bench.out<int32_t>(order, {}, pitch_of<int32_t>(k));
    bench.check(range_for(TopKMode::TOPK_NORMAL, false),
                [&](auto... tmp) { TopK(values, indices, src, {}, {}, tmp..., count, tiling, info, largest); });
  }
  SECTION("with given indices, and n for those of a finished row") {
    const auto& names = bench.in<int32_t>({1, x.columns, [](uint32_t, uint32_t i) { return 7 * i; }});
    const auto& finished = bench.in<bool>({1, x.rows, [](uint32_t, uint32_t row) { return row == 1; }});
    const auto& values = bench.out<T>(picked(x, order), {}, pitch_of<T>(k));
    const auto& indices =
        bench.out<int32_t>({order.rows, order.columns,
                            [&](uint32_t row, uint32_t rank) { return row == 1 ? info.n : 7 * order(row, rank); }},
                           {}, pitch_of<int32_t>(k));
    bench.check(range_for(TopKMode::TOPK_NORMAL, true), [&](auto... tmp) {
      TopK<T, true, true>(values, indices, src, names, finished, tmp..., count, tiling, info, largest);
    });
  }
  if (columns != 32) return;
  SECTION("packed, for short rows") {
    const auto& values = bench.out<T>(picked(x, order));
    const auto& indices = bench.out<int32_t>(order);
    bench.check(range_for(TopKMode::TOPK_NSMALL, false), [&](auto... tmp) {
      TopK<T, false, false, false, TopKMode::TOPK_NSMALL>(values, indices, src, {}, {}, tmp..., count, tiling, info,
                                                          largest);
    });
  }
}

}  // namespace aivsim::test
