#include "sim/sweep/edges.h"
#include "sim/sweep/grid.h"
#include "sim/sweep/jobs.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/workspace.h"

using namespace aivsim;
using namespace aivsim::sweep;
using test::contains;

namespace {

std::string values_of(const std::string& option) {
  std::string text;
  for (const Value& value : parse_axis(option).values) text += (text.empty() ? "" : " ") + launch::value_text(value);
  return text;
}

}  // namespace

TEST_CASE("A varied parameter takes lists and ranges, with both ends") {
  CHECK(values_of("n=1,2, 3") == "1 2 3");
  CHECK(values_of("n=-1..2") == "-1 0 1 2");
  CHECK(values_of("n=10..35+10") == "10 20 30");
  CHECK(values_of("n=256..2048*2,3000,512") == "256 512 1024 2048 3000");
  CHECK(values_of("alpha=0.1..0.3+0.1") == "0.1 0.2 0.3");
  CHECK(values_of("alpha=-0.3..0.1+0.1") == "-0.3 -0.2 -0.1 0.0 0.1");
  CHECK(values_of("alpha=-0.3..0+0.1") == "-0.3 -0.2 -0.1 0.0");
  CHECK(values_of("eps=1e-7..1e-5*10") == "1e-07 1e-06 1e-05");
  CHECK(values_of("a=2.0,2,1.0..2+0.5") == "2.0 2 1.0 1.5");
  CHECK(values_of("n=1e6,1e+3..1e5*10,16..40*1.5") == "1000000 1000 10000 100000 16 24 36");
  CHECK(values_of("m=9007199254740993..9007199254740994") == "9007199254740993 9007199254740994");
  CHECK(values_of("m=0xFFFFFFFFFFFFFFFE..0xFFFFFFFFFFFFFFFF") == "18446744073709551614 18446744073709551615");
  CHECK(values_of("dtype=float16,float32") == "float16 float32");
  CHECK(values_of("tile=min(n,64),8") == "min(n,64) 8");
}

TEST_CASE("A list or range that makes no sense is refused") {
  const std::pair<const char*, const char*> cases[]{
      {"n", "write NAME=VALUE"},  {"n=", "write NAME=VALUE"}, {"n=1,,2", "a value is missing"},
      {"n=8..1", "is empty"},     {"n=0..8*2", "never ends"}, {"n=1..8*1", "never ends"},
      {"n=1..8+0", "never ends"}, {"n=1..x", "is no range"},  {"n=1..1000000000", "more than 100000 values"}};
  for (const auto& one : cases) {
    CAPTURE(one.first);
    CHECK(contains(test::refusal_of([&] { parse_axis(one.first); }), one.second));
  }
  for (const char* shard : {"0/2", "3/2", "1", "a/b", "1/0"}) {
    CHECK(contains(test::refusal_of([&] { parse_shard(shard); }), "I counts from 1 to N"));
  }
}

TEST_CASE("The awkward sizes start at 1, and lie on and beside a block, a tile and the core count") {
  const std::set<int64_t> sizes = awkward_sizes({.given = 5000, .blocks = {8}, .tiles = {256}, .cores = {48}});
  CHECK(*sizes.begin() == 1);
  for (const int64_t boundary : {8, 48, 256, 48 * 8, 48 * 256, 5000}) {
    for (const int64_t size : {boundary - 1, boundary, boundary + 1}) CHECK(sizes.contains(size));
  }
}

TEST_CASE("Progress tells the time left") {
  CHECK(progress_text(0, 40, "point", 3) == "0 of 40 points");
  CHECK(progress_text(10, 40, "point", 5) == "10 of 40 points, about 15 s left");
  CHECK(progress_text(1, 61, "point", 10) == "1 of 61 points, about 10 min left");
}
