#include <fmt/core.h>

#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

const char* const ramp_bias = R"({name = "bias", dtype = "float32", shape = [1], fill = 100},)";

struct RampLaunch {
  std::string tables;
  std::string expected = R"(expect_formula = "-3 * x + 2")";
  std::string dtype = "float32";
  std::string shape = "[3, 16]";
  std::string more_arguments;

  std::string write(const Workspace& workspace) const {
    return workspace.write("launch.toml", fmt::format(R"(project = "{0}"
arg = [
  {{name = "x", dtype = "{1}", shape = {2}, fill = "index"}},
  {{name = "slope", dtype = "int32", shape = [1], fill = -3}},
  {{name = "y", dtype = "{1}", output = true, {3}}},
  {4}
]
{5})",
                                                      (source_dir() / "tests/project/Classic").string(), dtype, shape,
                                                      expected, more_arguments, tables));
  }

  Simulated run(const std::string& chip = "910B2") const {
    const Workspace workspace;
    return simulate(workspace, {write(workspace), "--chip", chip});
  }

  /// The message of a launch that must not start.
  std::string refusal() const {
    const Workspace workspace;
    const CommandResult result = workspace.aivsim({"run", write(workspace)});
    INFO(result.errors);
    CHECK(result.status == 2);
    return result.errors;
  }
};

RampLaunch ramp_in_mode(const std::string& mode) { return {.tables = fmt::format("[attrs]\nmode = \"{}\"", mode)}; }

TEST_CASE("A macro-style tiling reaches the kernel with its padding, and the report with its names") {
  const Simulated run = RampLaunch{}.run();
  INFO(run.errors);
  CHECK(run.status == 0);
  const Json launch = run.report["launches"][0];
  CHECK(launch["kernel"].text() == "ramp_v2");
  CHECK(launch["block_dim"].integer() == 3);
  CHECK(launch["tiling_key"].integer() == 1);
  CHECK(launch["workspace_bytes"].integer() == (16 << 20) + 4096);
  CHECK(launch["tiling"].dump() ==
        Json::parse(R"({"biased": 0, "extents": [3, 16], "step": {"slope": -3}, "offset": 2})").dump());
  CHECK(contains(run.errors, "tiling [3, 16]"));
  CHECK(!contains(run.errors, "nobody asked"));
}

TEST_CASE("Each GET_TILING_DATA is one copy and one flag on MTE2, however many fields it reads") {
  CHECK(RampLaunch{}.run().report["launches"][0]["cores"][0]["pipes"]["MTE2"]["instructions"].integer() == 4);
}

TEST_CASE("An optional input that is present shifts the indices after it") {
  const Simulated run = RampLaunch{.expected = R"(expect_formula = "-3 * x + 102")", .more_arguments = ramp_bias}.run();
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.report["launches"][0]["tiling"]["biased"].integer() == 1);
}

TEST_CASE("Overrides change what the kernel reads") {
  const Simulated run =
      RampLaunch{.tables = "[tiling]\noffset = 0.5\nstep.slope = 4", .expected = R"(expect_formula = "4 * x + 0.5")"}
          .run();
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.report["launches"][0]["tiling"]["step"]["slope"].integer() == 4);
}

TEST_CASE("A key has its own struct, the platform is the chosen chip, and InitValue fills the output") {
  RampLaunch launch = ramp_in_mode("count cores");
  launch.dtype = "int32";
  launch.expected = R"(expect_formula = "x == 0 ? 40 : 5")";
  const Simulated run = launch.run("910B4");
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.report["launches"][0]["tiling"].dump() == R"({"count":40})");
}

TEST_CASE("Workspace that is counted without the system's part lies outside the allocation") {
  const Simulated run = ramp_in_mode("forget system workspace").run();
  REQUIRE(run.codes() == std::vector<std::string>{"out-of-bounds"});
  const Json overrun = run.findings().front();
  CHECK(contains(overrun["message"].text(), "bytes [4092..4096) of `workspace`, which has 0 bytes"));
  CHECK(contains(overrun["help"].text(),
                 "add GetLibApiWorkSpaceSize() to the kernel's bytes in the tiling function, at ramp.cpp:39"));
  CHECK(!overrun["at"].has("callers"));
}

TEST_CASE("Nothing is tiled or launched when every output is empty") {
  const Simulated run = RampLaunch{.shape = "[0, 16]"}.run();
  CHECK(run.status == 0);
  CHECK(run.report["launches"].size() == 0);
  CHECK(!contains(run.errors, "tiling [0, 16]"));
}

TEST_CASE("A tiling function that fails is reported with its log") {
  const std::string message = RampLaunch{.shape = "[48]"}.refusal();
  CHECK(contains(message, "the tiling function of RampV2 failed: it returned GRAPH_FAILED"));
  CHECK(contains(message, "tiling [48]"));
  CHECK(contains(message, "error: rank 1 is not 2"));
}

#ifdef __x86_64__  // Arm divides by zero without a trap.
TEST_CASE("A tiling function that crashes is reported with its line") {
  const std::string source = read_file(source_dir() / "tests/project/Classic/op_host/ramp.cpp");
  const auto line = std::count(source.data(), source.data() + source.find("// line: divide"), '\n') + 1;
  CHECK(contains(ramp_in_mode("divide").refusal(),
                 fmt::format("ramp.cpp:{}: the tiling function of RampV2 crashed: integer division by zero", line)));
}
#endif

TEST_CASE("Whatever else keeps a tiling from launching is named") {
  const auto [mode, cause] = GENERATE(table<std::string, std::string>({
      {"peek", "ValueDepend"},
      {"throw", "threw an exception: no such row"},
      {"spin", "the tiling function of RampV2 was still running after 5 s of processor time"},
      {"chatter", "does not stop printing"},
      {"recurse", "crashed: invalid memory access"},
      {"exit", "ended the process with status 0"},
      {"no blocks", "left blockDim at 0"},
      {"unbuilt key", "the tiling key is 9, but the kernel is built only for the keys it names: 1, 7"},
  }));
  const std::string message = ramp_in_mode(mode).refusal();
  INFO(message);
  CHECK(contains(message, cause));
  CHECK(contains(message, "tiling [3, 16]"));
}

TEST_CASE("A mix of types that the OpDef does not list is refused with those that it does") {
  const std::string message = RampLaunch{.dtype = "int32", .more_arguments = ramp_bias}.refusal();
  CHECK(contains(message, "RampV2 has no variant for"));
  CHECK(contains(message, "x int32, bias int32, slope int32, y int32"));
}

}  // namespace
}  // namespace aivsim::test
