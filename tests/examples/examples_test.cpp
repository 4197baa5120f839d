#include <set>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"
#include "tests/support/proposed_flags.h"

namespace aivsim::test {
namespace {

Simulated run_example(const std::string& name) {
  return simulate(Workspace(), {source_dir() / "examples" / (name + ".asc")});
}

TEST_CASE("The sound examples are right and raise no finding") {
  const auto name = GENERATE("add_256", "tiled_add", "double_buffered_add", "softmax", "rms_norm");
  const Simulated run = run_example(name);
  CAPTURE(name, run.errors);
  CHECK(run.status == 0);
  CHECK(run.codes().empty());
}

TEST_CASE("The racy examples name the two flags that they lack") {
  const auto [name, code, first, second] = GENERATE(table<std::string, std::string, std::string, std::string>(
      {{"add_256_racy", "read-after-write", "MTE2_V", "V_MTE3"},
       {"tiled_add_racy", "write-after-read", "V_MTE2", "MTE3_V"}}));
  const Simulated run = run_example(name);
  CHECK(run.status == 1);
  CHECK(proposed_flags(run, code) == std::set{first, second});
}

TEST_CASE("Both READMEs show what the first example really prints") {
  const Simulated run = run_example("add_256");
  for (const char* readme : {"README.md", "README.zh.md"}) {
    CAPTURE(readme, run.errors);
    CHECK(contains(read_file(source_dir() / readme), run.output + run.errors));
  }
}

TEST_CASE("The READMEs' example of --advise gets the advice that they name") {
  for (const char* readme : {"README.md", "README.zh.md"}) {
    CHECK(contains(read_file(source_dir() / readme), "examples/tiled_add.asc --advise"));
  }
  const Simulated run = simulate(Workspace(), {source_dir() / "examples/tiled_add.asc", "--advise"});
  for (const char* advice : {"advice[no-overlap]", "advice[bank-conflict]"}) CHECK(contains(run.errors, advice));
}

TEST_CASE("The manual's launch file is the example's, and is right at an awkward size") {
  const std::filesystem::path file = source_dir() / "examples/scale/launch.toml";
  CHECK(contains(read_file(source_dir() / "docs/launch-files.md"), read_file(file)));
  const Simulated run = simulate(Workspace(), {file, "--param", "n=8195"});
  CAPTURE(run.errors);
  CHECK(run.status == 0);
  CHECK(run.codes().empty());
}

TEST_CASE("Two sets of buffers beat one on a tiled Add") {
  const auto us = [](const char* name) { return run_example(name).report["launches"][0]["task_us"].number(); };
  CHECK(us("double_buffered_add") < 0.8 * us("tiled_add"));
}

}  // namespace
}  // namespace aivsim::test
