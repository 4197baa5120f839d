// The mathematics and the activation functions.
#include <numbers>

#include "tests/highlevel/bench.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

const std::vector<double> specials{0, -0.0, 1, -1, 0.5, -0.5, 2.5, -2.5, infinity, -infinity, not_a_number};
const std::vector<double> ordinary{0, 1, -1, not_a_number};

using Reference = std::function<double(double)>;
using SizeHelper = void (*)(const ge::Shape&, uint32_t, bool, uint32_t&, uint32_t&);

TmpRange range_from(SizeHelper helper, uint32_t count, uint32_t size) {
  TmpRange range;
  helper(shape_of({count}), size, false, range.max, range.min);
  return range;
}

/// `extra`, then random values up to a count that fills no block.
Values arguments(DType type, double low, double high, const std::vector<double>& extra, uint32_t seed = 0) {
  Values values = uniform(type, 1, 403, low, high, seed);
  std::copy(extra.begin(), extra.end(), values.data.begin());
  return values.rounded(type);
}

template <typename T, typename Call>
void check_unary(const Reference& reference, SizeHelper helper, double low, double high,
                 const std::vector<double>& extra, Tolerance tolerance, const Call& call) {
  const Values x = arguments(type_of<T>, low, high, extra);
  Bench bench;
  const auto& src = bench.in<T>(x);
  const auto& dst = bench.out<T>(x.map(reference), tolerance);
  bench.check(range_from(helper, x.columns, sizeof(T)), [&](auto... tmp) { call(dst, src, x.columns, tmp...); });
}

#define CHECK_FUNCTION(Api, expression, low, high, extra, tolerance)                                                 \
  SECTION(#Api " from " #low) {                                                                                      \
    check_unary<TestType>([](double x) { return expression; }, Get##Api##MaxMinTmpSize, low, high, extra, tolerance, \
                          [](auto& dst, auto& src, uint32_t count, auto... tmp) { Api(dst, src, tmp..., count); });  \
  }

/// The slope of lgamma, by differences.
double digamma_by_differences(double x) {
  const long double step = 1e-7L;
  return static_cast<double>((std::lgamma(x + step) - std::lgamma(x - step)) / (2 * step));
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double tanh_gelu(double x) {
  return x / 2 * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
}

void gelu_helper(const ge::Shape& shape, uint32_t size, bool, uint32_t& max, uint32_t& min) {
  GetGeluMaxMinTmpSize(shape, size, max, min);
}

template <typename T, typename Call>
void check_binary(const Values& x, const Values& y, const std::function<double(double, double)>& reference,
                  TmpRange range, Tolerance tolerance, const Call& call) {
  Bench bench;
  const auto& first = bench.in<T>(x);
  const auto& second = bench.in<T>(y);
  auto& dst = bench.out<T>({1, x.columns, [&](uint32_t, uint32_t i) { return reference(x[i], y[i]); }}, tolerance);
  bench.check(range, [&](auto... tmp) { call(dst, first, second, x.columns, tmp...); });
}

TmpRange power_range(int64_t bases, int64_t exponents, bool integer, uint32_t size) {
  TmpRange range;
  GetPowerMaxMinTmpSize(shape_of({bases}), shape_of({exponents}), integer, size, false, range.max, range.min);
  return range;
}

}  // namespace

TEMPLATE_TEST_CASE("Trigonometric and hyperbolic functions follow libm", "", float, half) {
  const Tolerance close = few_roundings<TestType>;
  const Tolerance relative{close.relative, sizeof(TestType) == 4 ? 0 : 6e-8};
  CHECK_FUNCTION(Sin, std::sin(x), -7, 7, specials, relative)
  CHECK_FUNCTION(Sin, std::sin(x), -65504, 65504, specials, close)
  CHECK_FUNCTION(Cos, std::cos(x), -7, 7, specials, relative)
  CHECK_FUNCTION(Cos, std::cos(x), -65504, 65504, specials, close)
  CHECK_FUNCTION(Tan, std::tan(x), -100, 100, specials, relative)
  CHECK_FUNCTION(Asin, std::asin(x), -1, 1, specials, relative)
  CHECK_FUNCTION(Acos, std::acos(x), -1, 1, specials, relative)
  CHECK_FUNCTION(Atan, std::atan(x), -30, 30, specials, relative)
  CHECK_FUNCTION(Sinh, std::sinh(x), -60, 60, specials, close)
  CHECK_FUNCTION(Cosh, std::cosh(x), -60, 60, specials, relative)
  CHECK_FUNCTION(Tanh, std::tanh(x), -12, 12, specials, close)
  CHECK_FUNCTION(Asinh, std::asinh(x), -60000, 60000, ordinary, close)
  CHECK_FUNCTION(Asinh, std::asinh(x), -0.01, 0.01, ordinary, close)
  CHECK_FUNCTION(Acosh, std::acosh(x), 1, 20, ordinary, close)
  CHECK_FUNCTION(Atanh, std::atanh(x), -1, 1, specials, close)
}

TEMPLATE_TEST_CASE("Error and gamma functions follow libm", "", float, half) {
  const Tolerance close = few_roundings<TestType>;
  const std::vector<double> poles{0, 1, 2, -1, -2, 0.5, -0.5, infinity, not_a_number};
  const std::vector<double> whole{1, 2, 0.5, -0.5, not_a_number};
  CHECK_FUNCTION(Erf, std::erf(x), -5, 5, specials, close)
  CHECK_FUNCTION(Erfc, std::erfc(x), -4, 9, specials, (Tolerance{close.relative, sizeof(TestType) == 4 ? 1e-44 : 6e-8}))
  CHECK_FUNCTION(Lgamma, std::lgamma(x), -8, 8, poles, close)
  CHECK_FUNCTION(Lgamma, std::lgamma(x), 8, 5000, poles, close)
  CHECK_FUNCTION(Digamma, digamma_by_differences(x), 0.01, 100, whole, close)
  CHECK_FUNCTION(Digamma, digamma_by_differences(x), -3.99, -3.01, whole, close)
}

TEMPLATE_TEST_CASE("Rounding, signs and clamps are exact", "", float, half) {
  const Tolerance exact;
  const std::vector<double> tiny{0, 6e-8, -6e-8, 1e-45, -1e-45, infinity, -infinity};
  CHECK_FUNCTION(Floor, std::floor(x), -3000, 3000, specials, exact)
  CHECK_FUNCTION(Ceil, std::ceil(x), -300, 300, specials, exact)
  CHECK_FUNCTION(Trunc, std::trunc(x), -1e10, 1e10, specials, exact)
  CHECK_FUNCTION(Frac, x - std::trunc(x), -300, 300, specials, exact)
  CHECK_FUNCTION(Sign, x > 0 ? 1 : x < 0 ? -1 : 0, -2, 2, tiny, exact)
  SECTION("Round takes ties to even") {
    const SizeHelper helper = [](const ge::Shape& shape, uint32_t size, bool reuse, uint32_t& max, uint32_t& min) {
      GetRoundMaxMinTmpSize(platform, shape, size, reuse, max, min);
    };
    check_unary<TestType>([](double x) { return std::nearbyint(x); }, helper, -600, 600, specials, exact,
                          [](auto& dst, auto& src, uint32_t count, auto... tmp) { Round(dst, src, tmp..., count); });
  }
  SECTION("ClampMax and ClampMin") {
    check_unary<TestType>([](double x) { return std::clamp(x, -1.5, 2.0); }, GetClampMaxMinTmpSize, -4, 4, specials,
                          exact,
                          [](auto& dst, auto& src, uint32_t count, auto... tmp) {
                            ClampMax(dst, src, tmp..., TestType(2), count);
                            ClampMin(dst, dst, tmp..., TestType(-1.5), count);
                          });
  }
}

TEMPLATE_TEST_CASE("Logarithms and the exponential follow libm", "", float, half) {
  const Tolerance close = few_roundings<TestType>;
  CHECK_FUNCTION(Log2, std::log2(x), 0, 1000, specials, close)
  SECTION("Log and Log10") {
    check_unary<TestType>([](double x) { return std::log(x); }, GetLogMaxMinTmpSize, 0, 1000, specials, close,
                          [](auto& dst, auto& src, uint32_t count, auto...) { Log(dst, src, count); });
    check_unary<TestType>([](double x) { return std::log10(x); }, GetLog10MaxMinTmpSize, 0, 1000, specials,
                          {2 * close.relative, close.absolute},
                          [](auto& dst, auto& src, uint32_t count, auto...) { Log10(dst, src, count); });
  }
  SECTION("Exp has as many terms as it is told") {
    const SizeHelper helper = [](const ge::Shape& shape, uint32_t size, bool reuse, uint32_t& max, uint32_t& min) {
      GetExpMaxMinTmpSize(shape, size, reuse, max, min);
    };
    check_unary<TestType>(
        [](double x) { return std::exp(x); }, helper, -20, 20, ordinary, close,
        [](auto& dst, auto& src, uint32_t count, auto... tmp) { Exp<TestType, 10>(dst, src, tmp..., count); });
    check_unary<TestType>(
        [](double x) { return std::exp(std::floor(x)) * (1 + x - std::floor(x)); }, helper, -5, 5, {}, close,
        [](auto& dst, auto& src, uint32_t count, auto... tmp) { Exp<TestType, 1>(dst, src, tmp..., count); });
  }
}

TEMPLATE_TEST_CASE("Activation functions follow their formulas", "", float, half) {
  const Tolerance close = few_roundings<TestType>;
  // Without highPrecision, each step of a half rounds.
  const Tolerance stepwise = sizeof(TestType) == 4 ? close : Tolerance{3e-3, 5e-4};
  CHECK_FUNCTION(Sigmoid, logistic(x), -20, 20, specials, stepwise)
  SECTION("Gelu") {
    check_unary<TestType>(tanh_gelu, gelu_helper, -8, 8, ordinary, stepwise,
                          [](auto& dst, auto& src, uint32_t count, auto... tmp) { Gelu(dst, src, tmp..., count); });
    check_unary<TestType>(
        tanh_gelu, gelu_helper, -100, 100, ordinary, close,
        [](auto& dst, auto& src, uint32_t count, auto... tmp) { Gelu<TestType, true>(dst, src, tmp..., count); });
    check_unary<TestType>(tanh_gelu, gelu_helper, -8, 8, ordinary, {8e-3, 5e-4},
                          [](auto& dst, auto& src, uint32_t count, auto... tmp) {
                            Gelu<TestType, false, true>(dst, src, tmp..., count);
                          });
  }
  SECTION("FasterGelu and FasterGeluV2") {
    check_unary<TestType>(
        [](double x) { return x * logistic(1.702 * x); }, gelu_helper, -8, 8, ordinary, stepwise,
        [](auto& dst, auto& src, uint32_t count, auto... tmp) { FasterGelu(dst, src, tmp..., count); });
    const auto parabolic = [](double x) {
      return x * (std::copysign(0.5 - 0.1444 * std::pow(std::min(std::abs(0.7071 * x), 1.769) - 1.769, 2), x) + 0.5);
    };
    check_unary<TestType>(parabolic, gelu_helper, -8, 8, ordinary, close,
                          [](auto& dst, auto& src, uint32_t count, auto... tmp) {
                            FasterGeluV2<TestType, true>(dst, src, tmp..., count);
                          });
  }
  SECTION("Silu and Swish") {
    check_unary<TestType>([](double x) { return x * logistic(x); }, GetSiluTmpSize, -20, 20, ordinary, stepwise,
                          [](auto& dst, auto& src, uint32_t count, auto...) { Silu(dst, src, count); });
    check_unary<TestType>([](double x) { return x * logistic(1.5 * x); }, GetSwishTmpSize, -9, 9, ordinary, stepwise,
                          [](auto& dst, auto& src, uint32_t count, auto...) { Swish(dst, src, count, TestType(1.5)); });
  }
  SECTION("Gated units") {
    const Values x = arguments(type_of<TestType>, -4, 4, ordinary);
    const Values y = arguments(type_of<TestType>, -6, 6, {}, 1);
    TmpRange swiglu;
    GetSwiGLUMaxMinTmpSize(shape_of({x.columns}), sizeof(TestType), swiglu.max, swiglu.min, false);
    check_binary<TestType>(
        x, y, [](double a, double b) { return a * b * logistic(0.75 * b); }, swiglu, close,
        [](auto& dst, auto& a, auto& b, uint32_t count, auto... tmp) { SwiGLU(dst, a, b, 0.75f, tmp..., count); });
    check_binary<TestType>(
        x, y, [](double a, double b) { return a * tanh_gelu(b); },
        range_from(GetGeGLUMaxMinTmpSize, x.columns, sizeof(TestType)), close,
        [](auto& dst, auto& a, auto& b, uint32_t count, auto... tmp) { GeGLU(dst, a, b, tmp..., count); });
  }
}

TEMPLATE_TEST_CASE("ReGlu rounds once", "", float, half, bfloat16_t) {
  const Values x = arguments(type_of<TestType>, -4, 4, ordinary);
  check_binary<TestType>(
      x, arguments(type_of<TestType>, -6, 6, {}, 1), [](double a, double b) { return a * std::max(b, 0.0); },
      range_from(GetReGluMaxMinTmpSize, x.columns, sizeof(TestType)), {},
      [](auto& dst, auto& a, auto& b, uint32_t count, auto... tmp) { ReGlu(dst, a, b, tmp..., count); });
}

TEMPLATE_TEST_CASE("Power, Fmod and Axpy follow libm", "", float, half) {
  constexpr DType type = type_of<TestType>;
  constexpr uint32_t size = sizeof(TestType);
  const Tolerance close = few_roundings<TestType>;
  const Values x = arguments(type, 0.1, 9, {0, 0, 0, 1, -2, -2, -2, -1, infinity, 0.5, 2, 7, 1, -2});
  const Values y = arguments(
      type, -4, 4, {0, 2, -1, not_a_number, 3, 2, 0.5, infinity, -1, infinity, -infinity, 0, infinity, -3}, 1);
  SECTION("Power") {
    check_binary<TestType>(
        x, y, [](double a, double b) { return std::pow(a, b); }, power_range(x.columns, x.columns, false, size), close,
        [](auto& dst, auto& a, auto& b, uint32_t count, auto... tmp) { Power(dst, a, b, tmp..., count); });
    check_binary<TestType>(
        x, y, [](double a, double) { return std::pow(a, 3); }, power_range(x.columns, 1, false, size), close,
        [](auto& dst, auto& a, auto&, uint32_t count, auto... tmp) { Power(dst, a, TestType(3), tmp..., count); });
    check_binary<TestType>(
        x, y, [](double, double b) { return std::isnan(b) ? 1 : std::pow(2, b); },
        power_range(1, x.columns, false, size), close,
        [](auto& dst, auto&, auto& b, uint32_t count, auto... tmp) { Power(dst, TestType(2), b, tmp..., count); });
  }
  SECTION("Fmod") {
    check_binary<TestType>(
        arguments(type, -20, 20, {3, 3, infinity, -3, 6}), arguments(type, 0.5, 4, {0, 7, 2, -2, 3}, 1),
        [](double a, double b) { return std::fmod(a, b); }, range_from(GetFmodMaxMinTmpSize, x.columns, size), close,
        [](auto& dst, auto& a, auto& b, uint32_t count, auto... tmp) { Fmod(dst, a, b, tmp..., count); });
  }
  SECTION("Axpy") {
    Bench bench;
    const auto& src = bench.in<TestType>(x);
    const auto& dst =
        bench.in_out<TestType>(y, {1, x.columns, [&](uint32_t, uint32_t i) { return y[i] + 1.5 * x[i]; }}, close);
    bench.check_given(range_from(GetAxpyMaxMinTmpSize, x.columns, size),
                      [&](auto& tmp) { Axpy(dst, src, TestType(1.5), tmp, x.columns); });
  }
}

TEST_CASE("Power of integers is exact, and a negative exponent truncates") {
  const Values x = arguments(DType::s32, -9, 9, {0, 1, -1, -1, 2, 2, -3});
  const Values y = arguments(DType::s32, 0, 9, {0, -5, -3, -2, -1, 30, 19}, 1);
  check_binary<int32_t>(
      x, y, [](double a, double b) { return std::trunc(std::pow(a, b)); }, power_range(x.columns, x.columns, true, 4),
      {}, [](auto& dst, auto& a, auto& b, uint32_t count, auto... tmp) { Power(dst, a, b, tmp..., count); });
  check_binary<int32_t>(
      x, y, [](double a, double) { return std::pow(a, 5); }, power_range(x.columns, 1, true, 4), {},
      [](auto& dst, auto& a, auto&, uint32_t count, auto... tmp) { Power(dst, a, 5, tmp..., count); });
}

TEST_CASE("Xor is exact") {
  const Values x = arguments(DType::s16, -32768, 32767, {});
  check_binary<int16_t>(
      x, arguments(DType::s16, -32768, 32767, {}, 1),
      [](double a, double b) { return static_cast<int>(a) ^ static_cast<int>(b); },
      range_from(GetXorMaxMinTmpSize, x.columns, 2), {},
      [](auto& dst, auto& a, auto& b, uint32_t count, auto... tmp) { Xor(dst, a, b, tmp..., count); });
}

TEMPLATE_TEST_CASE("A function with temporary space works in place, and on a whole tensor", "", float, half) {
  const Values x = uniform(type_of<TestType>, 1, 336, -3, 3);
  Bench bench;
  const auto& tensor = bench.in_out<TestType>(x, x.map([](double value) { return std::tanh(std::sin(value)); }),
                                              {2 * few_roundings<TestType>.relative, 1e-6});
  bench.check(range_from(GetSinMaxMinTmpSize, x.columns, sizeof(TestType)), [&](auto... tmp) {
    Sin(tensor, tensor, tmp...);
    Tanh(tensor, tensor, tmp...);
  });
}

TEMPLATE_TEST_CASE("Arange counts in steps, and leaves the mask of its last one", "", float, half, int16_t, int32_t) {
  constexpr uint32_t block = 32 / sizeof(TestType);
  constexpr uint64_t all = ~uint64_t{0};
  const auto [count, low_lanes] =
      GENERATE_COPY(table<uint32_t, uint64_t>({{1, all},
                                               {block, all},
                                               {3 * block + 1, (1U << block) - 1},
                                               {16 * block, all},
                                               {17 * block + 3, (uint64_t{1} << 2 * block) - 1}}));
  Bench bench;
  bench.mask_after = {low_lanes, low_lanes == all ? all : 0};
  const auto& dst = bench.out<TestType>({1, count, [](uint32_t, uint32_t i) { return 100 - 3.0 * i; }});
  bench.check_once(0, [&, count = count](auto&) { ArithProgression(dst, TestType(100), TestType(-3), count); });
}

}  // namespace aivsim::test
