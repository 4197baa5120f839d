#include <fmt/core.h>

#include <cmath>
#include <functional>

#include "sim/launch/comparison.h"
#include "tests/launch/values.h"
#include "tests/support/catch.h"

using namespace aivsim;
using namespace aivsim::launch;

namespace {

/// z from x, by a formula.
struct Judged {
  Judged(const std::string& dtype, const std::string& formula, const std::string& x = "fill = 'random'",
         const std::string& z = "")
      : operands(test::operands_for(
            fmt::format("{{ name = 'x', dtype = '{0}', shape = [1000], {2} }}, {{ name = 'z', "
                        "dtype = '{0}', shape = [1000], output = true, expect_formula = '{1}' {3} }}",
                        dtype, formula, x, z))),
        type(operands[0].spec.type) {}

  double rounded(double value) const {
    std::array<std::byte, 8> bytes{};
    type.store(value, bytes.data());
    return type.load(bytes.data());
  }
  double x(uint64_t index) const { return type.load(operands[0].initial.value().at(index)); }

  bool passes(const Tensor& result) const {
    return !compare(result, operands[1].expected.value(), tolerance_for(operands[1], result, operands));
  }
  bool passes(const std::function<double(double)>& kernel) const {
    Tensor result(type, {1000});
    for (uint64_t index = 0; index < result.size(); ++index) type.store(kernel(x(index)), result.at(index));
    return passes(result);
  }

  std::vector<Operand> operands;
  ElementType type;
};

const auto real_types = {"float16", "bfloat16", "float32", "float64"};

}  // namespace

TEST_CASE("Small expected values are not met by zeros, or by values a quarter off") {
  for (const char* type : real_types) {
    for (const bool from_file : {false, true}) {
      CAPTURE(type, from_file);
      Judged small(type, "x / 131072");
      if (from_file) small.operands[1].formula_rounding.reset();
      CHECK(small.passes([](double x) { return x / 131072; }));
      CHECK_FALSE(small.passes([](double) { return 0; }));
      CHECK_FALSE(small.passes([](double x) { return 1.25 * x / 131072; }));
    }
  }
  CHECK_FALSE(Judged("float32", "x * 1e-30").passes([](double x) { return 1.01e-30 * x; }));
}

TEST_CASE("A few huge values, infinities and NaN do not widen the tolerance of the rest") {
  for (const char* type : real_types) {
    for (const double outlier : {6e4, double{INFINITY}, double{NAN}}) {
      CAPTURE(type, outlier);
      const Judged mixed(type, fmt::format("x > 0.8 ? {} : x / 131072", std::isnan(outlier) ? "0 / 0"
                                                                        : outlier > 6e4     ? "1 / 0"
                                                                                            : "6e4"));
      CHECK(mixed.passes([&](double x) { return x > 0.8 ? outlier : x / 131072; }));
      CHECK_FALSE(mixed.passes([&](double x) { return x > 0.8 ? outlier : 0; }));
    }
  }
  CHECK_FALSE(Judged("float32", "x > -0.9 ? -1e9 : x").passes([](double x) { return x > -0.9 ? -1e9 : x + 0.01; }));
}

TEST_CASE("What is left after larger numbers cancel may carry their rounding errors") {
  for (const char* type : {"float16", "bfloat16", "float32"}) {
    CAPTURE(type);
    const double step = 4 * element_type_named(type).value().epsilon();
    for (const std::string& formula : {fmt::format("(x + {}) - x", step / 3), fmt::format("{}", step / 3)}) {
      const Judged sum(type, formula);
      CHECK(sum.passes([&](double x) { return sum.rounded(x + step / 3) - x; }));
    }
    const Judged nothing(type, "0");
    CHECK(nothing.passes([&](double x) { return nothing.rounded(x + 1) - 1 - x; }));
  }
  const Judged tail("float32", "0.5 + 0.5 * tanh(x)", "fill = 'random', range = [-9, -6]");
  CHECK(tail.passes([&](double x) { return 0.5 + 0.5 * tail.rounded(std::tanh(x)); }));
  CHECK(Judged("float32", "1 / x", "fill = 'random', range = [100, 900]").passes([](double x) { return 1.003 / x; }));
}

TEST_CASE("A long sum in half that nearly cancels passes, and zeros for it do not") {
  Judged sum("float16", "x");
  sum.operands[1].formula_rounding.reset();
  Tensor& expected = sum.operands[1].expected.emplace(sum.type, Shape{1});
  sum.type.store(2e-4, expected.at(0));
  Tensor result(sum.type, {1});
  CHECK_FALSE(sum.passes(result));
  sum.type.store(-6.1e-4, result.at(0));
  CHECK(sum.passes(result));
  sum.type.store(2e-3, result.at(0));
  CHECK_FALSE(sum.passes(result));
}

TEST_CASE("Where zeros are expected, the inputs give the size") {
  const Judged relu("float32", "max(x, 0)", "fill = 'random', range = [-1e-5, -1e-6]");
  CHECK(relu.passes([](double) { return -0.0; }));
  CHECK_FALSE(relu.passes([](double x) { return x; }));
}

TEST_CASE("Values near 1 have their type's usual tolerance, and one that the user gave holds as given") {
  for (const auto& [type, usual] : {std::pair("float32", 1e-4), {"float16", 1e-3}, {"bfloat16", 1e-2}, {"int32", 0}}) {
    const Judged judged(type, "x");
    const Tolerance tolerance = tolerance_for(judged.operands[1], judged.operands[0].initial.value(), judged.operands);
    CHECK(std::pair(tolerance.rtol, tolerance.atol) == std::pair(usual, usual));
  }
  CHECK(Judged("float32", "x / 131072", "fill = 'random'", ", atol = 1e-5").passes([](double) { return 0; }));
  CHECK_FALSE(Judged("float32", "x / 131072", "fill = 'random'", ", atol = 0").passes([](double x) {
    return 1.001 * x / 131072;
  }));
}
