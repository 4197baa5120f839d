// Replays the fuzzers' seeds, and the inputs with which they once found a fault.
#include "sim/common/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

void replay(const std::string& parser, bool (*target)(std::string_view)) {
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(source_dir() / "tests/fuzz/corpus" / parser)) {
    CAPTURE(file);
    CHECK(target(read_file(file)) == !file.filename().string().starts_with("refused-"));
  }
}

}  // namespace

TEST_CASE("The rewriter keeps its promises on its corpus") { replay("rewriter", fuzz_rewriter); }
TEST_CASE("The .npy reader keeps its promises on its corpus") { replay("npy", fuzz_npy); }
TEST_CASE("The launch file reader keeps its promises on its corpus") { replay("launch_file", fuzz_launch_file); }
TEST_CASE("The chip file reader keeps its promises on its corpus") { replay("chip_file", fuzz_chip_file); }

}  // namespace aivsim::test
