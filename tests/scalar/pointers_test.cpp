#include "tests/scalar/only_finding.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

const std::filesystem::path pointers = source_dir() / "tests/scalar/pointers.asc";

}  // namespace

TEST_CASE("A raw load needs its flag, or else auto-sync") {
  CHECK(clean_output(pointers, "waits", {"--no-auto-sync", "--advise"}) == "7");
  CHECK(clean_output(pointers, "early") == "7");
  only_finding(pointers, "early", "read-after-write", {"--no-auto-sync"});
}

TEST_CASE("A raw access is bounded by the buffer or allocation that its pointer came from") {
  for (const char* scenario : {"before_ub", "copy_beyond", "by_reference", "beyond_table"})
    only_finding(pointers, scenario, "out-of-bounds");
  const Simulated run = run_scenario(pointers, "beyond_buffer");
  CHECK(std::ranges::count(run.codes(), "out-of-bounds") == 1);
}

TEST_CASE("A pointer may stand at its tensor's end, and may be made from a UB address") {
  CHECK(clean_output(pointers, "walks") == "108");
  CHECK(is_at(run_scenario(pointers, "walks_off").findings().at(0)["at"], pointers, "walks_off"));
}

TEST_CASE("Structs, memcpy, memmove and memset move the right bytes through the data cache") {
  CHECK(clean_output(pointers, "copies") == "42 1 3 0");
  only_finding(pointers, "share_line", "cache-line-conflict");
}

TEST_CASE("An element in parentheses is a reference") { CHECK(clean_output(pointers, "elements") == "7 6 5 1.500000"); }

TEST_CASE("A stray store changes neither the host's memory nor the simulator's") {
  only_finding(pointers, "into_heap", "out-of-bounds");
  CHECK(run_scenario(pointers, "into_heap").output == "1");
  only_finding(pointers, "into_library", "out-of-bounds");
}

TEST_CASE("A __gm__ table lies in GM, also after a reset, and other tables are read where they are") {
  CHECK(clean_output(pointers, "tables") == "142 153 ");
}

TEST_CASE("Blocks can take turns through a volatile __gm__ variable, without a cache clean") {
  CHECK(clean_output(pointers, "turns") == "3210");
}

TEST_CASE("Only a function that is marked noinline turns auto-sync off") {
  clean_output(pointers, "lacks_inline");
  CHECK(is_at(run_scenario(pointers, "noinline").findings().at(0)["at"], pointers, "noinline"));
}

}  // namespace aivsim::test
