#include <fmt/core.h>

#include "sim/launch/comparison.h"
#include "sim/launch/formula.h"
#include "tests/launch/values.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/workspace.h"

using namespace aivsim;
using namespace aivsim::launch;
using test::contains;

namespace {

std::string computed(const std::string& formula) { return text_of(Formula(formula, "here").evaluate()); }

std::vector<Operand> elementwise(const std::string& type, const std::string& x, const std::string& formula, int size) {
  return test::operands_for(
      fmt::format("{{ name = 'x', dtype = '{0}', shape = [{3}], {1} }}, {{ name = 'z', dtype = "
                  "'{0}', shape = [{3}], output = true, expect_formula = '{2}' }}",
                  type, x, formula, size));
}

}  // namespace

TEST_CASE("Operators bind as in mathematics, and every function has its meaning") {
  const std::pair<const char*, const char*> cases[]{{"1 + 2 * 3 - 4 / 8", "6.5"},
                                                    {"10 - 3 - 2", "5"},
                                                    {"2 ^ 3 ^ 2", "512"},
                                                    {"-2 ** 2", "-4"},
                                                    {"2 ** -1 * 4", "2"},
                                                    {"-7 % 3", "2"},
                                                    {"fmod(-7, 3)", "-1"},
                                                    {"1 < 2 == 1", "1"},
                                                    {"1 || 0 && 0", "1"},
                                                    {"0 ? 1 : 0 ? 2 : 3", "3"},
                                                    {"min(3, 1, 2) + max (1)", "2"},
                                                    {"avg(1, 2, 6) + sum(1, 1)", "5"},
                                                    {"clip(9, 0, 4) + clip(-1, 0, 4)", "4"},
                                                    {"round(2.5) + rint(3.5)", "6"},
                                                    {".5e1 + 1. + 0x10", "22"},
                                                    {"sign(-3) * ln(1) + atan2(0, 1)", "0"},
                                                    {"2 *\n -3", "-6"}};
  for (const auto& one : cases) {
    CAPTURE(one.first);
    CHECK(computed(one.first) == one.second);
  }
  for (const std::string& bad : {std::string("1 2"), std::string("pow(1)"), std::string("1 = 1"), std::string("1 ? 2"),
                                 std::string(100000, '('), std::string(100000, '-'), std::string()}) {
    CHECK(contains(test::refusal_of([&] { computed(bad); }), "here: "));
  }
}

TEST_CASE("A formula over integers is exact beyond 2^53, or refused") {
  const std::pair<const char*, const char*> cases[]{{"2 ** 53 + 1", "9007199254740993"},
                                                    {"2 ** 64 - 1", "18446744073709551615"},
                                                    {"1e18 + 1", "1000000000000000001"},
                                                    {"ceil((2 ** 60 + 1) / 2)", "576460752303423489"},
                                                    {"floor(-(2 ** 60 + 1) * 0.5)", "-576460752303423489"},
                                                    {"round((2 ** 60 + 1) / 2)", "576460752303423488"},
                                                    {"(2 ** 60 + 1) % 10", "7"},
                                                    {"2 ** 60 + 1 > 2 ** 60", "1"},
                                                    {"(2 ** 60 + 1) - 2 ** 60", "1"},
                                                    {"(0xFFFFFFFFFFFFFFFF * 3) % 2 ** 64", "18446744073709551613"},
                                                    {"min(2 ** 60 + 1, exp(99))", "1152921504606846977"}};
  for (const auto& one : cases) {
    CAPTURE(one.first);
    CHECK(computed(one.first) == one.second);
  }
  for (const char* formula : {"floor(sqrt(2 ** 62 - 1))", "(3 ** 90) % 7", "(1e18 + 1) / 2"}) {
    CHECK(contains(test::refusal_of([&] { computed(formula); }), "gives no exact integer"));
  }
}

TEST_CASE("Expected 64-bit integers are those of integer arithmetic") {
  const auto operands = elementwise("int64", "fill = 'random', range = ['-2 ** 63', '2 ** 63']",
                                    "trunc(x / 3) - fmod(x, 1000) + (x * x) % 1000003", 2000);
  const Tensor& x = operands[0].initial.value();
  int odd = 0;
  for (uint64_t index = 0; index < x.size(); ++index) {
    const Integer value = std::get<Integer>(x.type.load_exact(x.at(index)));
    odd += value % 2 != 0 ? 1 : 0;
    REQUIRE(x.type.show(operands[1].expected.value().at(index)) ==
            text_of(value / 3 - value % 1000 + value * value % 1000003));
  }
  CHECK((odd > 900 && odd < 1100));
  CHECK(test::shown(elementwise("uint64", "fill = ['0xFFFFFFFFFFFFFFFF', 1]", "x - 1", 2)[1].expected) ==
        "18446744073709551614 0");
  CHECK(contains(test::refusal_of([] { elementwise("int64", "fill = 9223372036854775807", "x + 1", 1); }),
                 "gives 9223372036854775808 for element 0, which int64 cannot hold"));
  CHECK(contains(test::refusal_of([] { elementwise("int64", "fill = 9007199254740993", "floor(x * 0.3)", 1); }),
                 "gives no exact integer for element 0 of int64"));
}

TEST_CASE("Ranges, parameters, scalars and macros keep all 64 bits") {
  CHECK(test::shown(elementwise("uint64", "fill = 'random', range = ['2 ** 64 - 1', '2 ** 64']", "x", 1)[0].initial) ==
        "18446744073709551615");
  CHECK(test::shown(test::operands_for("{ name = 's', dtype = 'int64', value = 'b + 2' }, { name = 'z', dtype = "
                                       "'int64', shape = [1], output = true, expect_formula = 's + 2' }",
                                       "params = { a = 9007199254740993, b = 'a + 2' }")[0]
                        .expected) == "9007199254740999");
  const LaunchFile file =
      parse_launch_file("sources = ['" + test::twice_source + "']\nparams.m = 0\ndefines.M = 'm - 1'", "l.toml",
                        {parse_assignment("--param", "m=18446744073709551615")});
  CHECK(file.defines.at(0) == "M=18446744073709551614ULL");
  CHECK(params_json(file, {}) == "{\"m\": 18446744073709551615}\n");
}

TEST_CASE("64-bit integers are compared exactly, with a tolerance too, and a rounded reference is refused") {
  const auto tensor = [](const std::string& fill) {
    return elementwise("int64", "fill = " + fill, "x", 1)[0].initial.value();
  };
  CHECK(compare(tensor("'2 ** 62 + 3'"), tensor("'2 ** 62'"), {.atol = 2}).has_value());
  CHECK_FALSE(compare(tensor("'2 ** 62 + 513'"), tensor("'2 ** 62 + 511'"), {.atol = 2}).has_value());
  const Tensor real = elementwise("float64", "fill = '2 ** 60'", "x", 1)[0].initial.value();
  CHECK(contains(test::refusal_of([&] { converted(real, tensor("0").type, "z.npy"); }), "float64 may have rounded"));
}
