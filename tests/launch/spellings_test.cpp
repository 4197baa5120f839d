#include <fmt/core.h>

#include <set>
#include <sstream>

#include "tests/launch/values.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/workspace.h"

using namespace aivsim;
using namespace aivsim::launch;
using test::contains;

namespace {

using Words = std::vector<std::string>;

Words defines_of(const std::string& rest, const Words& assignments = {}) {
  std::vector<Parameter> overrides;
  for (const std::string& assignment : assignments) overrides.push_back(parse_assignment("--param", assignment));
  return parse_launch_file("sources = ['" + test::twice_source + "']\n" + rest, "l.toml", overrides).defines;
}

std::string fill_of(const std::string& type, const std::string& keys) {
  return test::shown(test::operands_for(fmt::format("{{ name = 'x', dtype = '{}', {} }}", type, keys))[0].initial);
}

}  // namespace

TEST_CASE("A type may be spelt as the vendor, NumPy or torch spells it") {
  const std::pair<const char*, Words> cases[]{
      {"float32", {"float", "FP32", "DT_FLOAT", "ge::DT_FLOAT", "torch.float", "np.float32", "ACL_FLOAT", "<f4"}},
      {"float16", {"half", "fp16", "DT_FLOAT16", "torch.half", "Float16", "ACL_FLOAT16", "at::kHalf"}},
      {"bfloat16", {"bf16", "DT_BF16", "bfloat16_t", "torch.bfloat16"}},
      {"int64", {"int64_t", "torch.long", "DT_INT64"}},
      {"bool", {"np.bool_", "DT_BOOL", "|b1"}}};
  for (const auto& [name, spellings] : cases) {
    for (const std::string& spelling : spellings)
      CHECK(element_type_named(spelling).value_or(ElementType()).name() == name);
  }
  for (const char* unclear : {"np.float", "i8", "DT_COMPLEX64", ""}) CHECK_FALSE(element_type_named(unclear));
}

TEST_CASE("A macro gets the C type for a spelling of a type, but keeps what may be the kernel's own name") {
  CHECK(defines_of("defines = { A = 't', B = 'fp16', C = 'torch.float32', D = 'DT_FLOAT', E = 'long', F = 'DT_BF16' }\n"
                   "params.t = 'int8'\n"
                   "arg = [{ name = 'x', dtype = 't', value = 1 }, { name = 'y', dtype = 'DT_BF16', value = 1 }]",
                   {"t=DT_FLOAT16"}) == Words{"A=half", "B=half", "C=float", "D=DT_FLOAT", "E=long", "F=bfloat16_t"});
}

TEST_CASE("2.0 stays a real, and 1e6 is an integer unless it replaces a real") {
  CHECK(defines_of("defines = { A = 'a', B = 'b', C = 'c' }\nparams = { a = 1, b = 1, c = 1.5 }",
                   {"a=2.0", "b=1e6", "c=1e6"}) == Words{"A=2.0", "B=1000000", "C=1000000.0"});
}

TEST_CASE("A list as a fill gives its values, repeated to the tensor's size") {
  CHECK(fill_of("float16", "shape = [7], fill = [1.5, -inf, nan]") == "1.5 -inf nan 1.5 -inf nan 1.5");
  CHECK(fill_of("int8", "fill = [[1, 2], [3, '2 * 2']]") == "1 2 3 4");
  CHECK(fill_of("bool", "shape = [2, 2], fill = [true, false]") == "1 0 1 0");
  const std::pair<const char*, const char*> cases[]{{"fill = []", "needs at least one value"},
                                                    {"fill = [1, 200]", "200 does not fit in int8"},
                                                    {"fill = [[1], [2, 3]]", "differ in length"},
                                                    {"shape = [1], fill = [1, 2]", "has 2 values"},
                                                    {"shape = [2, 1], fill = [[1, 2]]", "is not the end of [2, 1]"}};
  for (const auto& one : cases) CHECK(contains(test::refusal_of([&] { fill_of("int8", one.first); }), one.second));
}

TEST_CASE("The special fill mixes zeros, infinities, NaN and the extremes into random values") {
  const auto values = [](const char* type, const std::string& keys) {
    std::istringstream text(fill_of(type, "fill = 'special', " + keys));
    return std::set<std::string>(std::istream_iterator<std::string>(text), {});
  };
  CHECK(values("float16", "shape = [11]") == std::set<std::string>{"0", "-0", "inf", "-inf", "nan", "65504", "-65504",
                                                                   "6.1035e-05", "-6.1035e-05", "5.9605e-08",
                                                                   "-5.9605e-08"});
  CHECK(values("int64", "shape = [99], range = [7, 8]") ==
        std::set<std::string>{"-9223372036854775808", "9223372036854775807", "-1", "0", "1", "7"});
  CHECK(values("float32", "shape = [1000]").contains("3.4028235e+38"));
  CHECK(values("float32", "shape = [1000]").size() > 700);
}
