#include "tests/scalar/only_finding.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

const std::filesystem::path values = source_dir() / "tests/scalar/values.asc";

}  // namespace

TEST_CASE("A variable that was never set may be copied, and -1 is a value like any other") {
  clean_output(values, "harmless");
}

TEST_CASE("A variable that was never set may not decide, divide, or reach an API or GM") {
  for (const char* scenario : {"branch", "element", "one_path", "next_round", "through_pointer"}) {
    CHECK(contains(only_finding(values, scenario, "uninitialized"), "this condition"));
  }
  CHECK(contains(only_finding(values, "divisor", "uninitialized"), "this divides"));
  CHECK(contains(only_finding(values, "count", "uninitialized"), "Duplicate's `count`"));
  CHECK(contains(only_finding(values, "field", "uninitialized"), "DataCopy's `params`"));
  CHECK(contains(only_finding(values, "scalar", "uninitialized"), "Duplicate's `scalarValue`"));
  CHECK(contains(only_finding(values, "stored", "uninitialized"), "this stores"));
}

TEST_CASE("Beyond a local array a load gives an unset value, and a store ends the launch") {
  only_finding(values, "read_beyond", "uninitialized");
  CHECK(contains(only_finding(values, "store_beyond", "out-of-bounds"), "byte 8 of a local variable that has 8"));
}

TEST_CASE("A variable is set by the tiling, by an API, by a lambda and by a function that is really called") {
  CHECK(clean_output(values, "set_by_others") == "1");
}

TEST_CASE("A length or an offset that lost bits is reported where it lost them, with both values") {
  CHECK(contains(only_finding(values, "length", "narrowed-argument"), "65548 becomes 12 in 16 bits"));
  CHECK(contains(only_finding(values, "offset", "narrowed-argument"), "4294967296 becomes 0 in 32 bits"));
  CHECK(contains(only_finding(values, "signed_offset", "narrowed-argument"), "4294967296 becomes 0 in 32 bits"));
  CHECK(contains(only_finding(values, "raw_offset", "narrowed-argument"), "8589934592 becomes 0 in 32 bits"));
}

TEST_CASE("A stride that lost bits counts once there is a second burst or repeat") {
  only_finding(values, "stride", "narrowed-argument");
  only_finding(values, "repeat_stride", "narrowed-argument");
}

TEST_CASE("Hashes, negative steps, elements, unused strides and overwritten fields may lose bits") {
  clean_output(values, "intended");
}

}  // namespace aivsim::test
