// A lesson is solved by what it teaches, and not by a way around it.
#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

using Edits = std::vector<std::pair<std::string, std::string>>;

/// The lesson's file, which is the unsolved kernel unless SOLVED is defined, with `edits`.
std::string edited(const std::string& name, const Edits& edits) {
  std::string text = read_file(source_dir() / "examples/lessons" / (name + ".asc"));
  for (const auto& [before, after] : edits) {
    REQUIRE(contains(text, before));
    text.replace(text.find(before), before.size(), after);
  }
  return text;
}

/// The first line of learn's verdict.
std::string verdict_on(const std::string& name, const Edits& edits) {
  const Workspace workspace;
  workspace.write(fmt::format("aivsim-lessons/{}.asc", name), edited(name, edits));
  const CommandResult check = workspace.aivsim({"learn", name, "--check", "--lang", "en"});
  CAPTURE(check.output, check.errors);
  const size_t start = check.output.find(check.status == 0 ? "Solved." : "Not solved yet");
  REQUIRE(start != std::string::npos);
  return check.output.substr(start, check.output.find('\n', start) - start);
}

const std::pair<std::string, std::string> solved{"#include", "#define SOLVED\n#include"};

TEST_CASE("Each lesson's solution meets its goal") {
  const Workspace workspace;
  for (int lesson = 1; lesson <= 10; ++lesson) {
    const CommandResult run = workspace.aivsim({"learn", std::to_string(lesson), "--solution"});
    CAPTURE(lesson, run.output, run.errors);
    CHECK(run.status == 0);
  }
}

TEST_CASE("The result is judged whatever the learner's main says of it") {
  const std::pair<std::string, std::string> ignored{"return npu.check", "npu.check"};
  CHECK(contains(verdict_on("1-memory", {ignored}), "MTE3 stores 0 floats"));
  CHECK(contains(verdict_on("1-memory", {solved, ignored, {"(zGm, zLocal", "(zGm, xLocal"}}), "the result is wrong"));
  CHECK(contains(verdict_on("1-memory", {solved, ignored}), "Solved."));
}

TEST_CASE("A smaller problem is no solution") {
  for (const char* name : {"5-tiling", "6-double-buffering"}) {
    CHECK(contains(verdict_on(name, {{"TILES = 16", "TILES = 1"}}), "stores 4096 floats, and the exercise has 65536"));
  }
  CHECK(contains(verdict_on("8-cores", {{"CORES = 4", "CORES = 5"}}), "among 4 cores, not 5"));
}

TEST_CASE("Another means than the lesson's is no solution") {
  const std::string load = "    DataCopy(xLocal";
  CHECK(contains(verdict_on("5-tiling", {{load, "PipeBarrier<PIPE_ALL>();" + load}}), "PIPE_ALL stops every pipe"));
  CHECK(contains(verdict_on("6-double-buffering", {{"TILE = 4096", "TILE = 8192"}, {"TILES = 16", "TILES = 8"}}),
                 "MTE2 does not load while Vector computes"));
  const std::string store = "    DataCopy(zGm";
  CHECK(contains(
      verdict_on("7-queues", {{store, "SetFlag<HardEvent::V_MTE3>(3); WaitFlag<HardEvent::V_MTE3>(3);" + store}}),
      "no queue makes a pipe wait for V_MTE3"));
  CHECK(contains(verdict_on("10-scalar-loops", {}), "8192 single elements"));
}

TEST_CASE("A kernel without the last barrier, as earlier lessons were handed out, still counts") {
  CHECK(contains(verdict_on("3-flags", {solved, {"  PipeBarrier<PIPE_ALL>();\n}", "}"}}), "Solved."));
}

TEST_CASE("Inside the lessons' folder, under any name, learn checks the kernel that is there") {
  const std::string folder = GENERATE("aivsim-lessons", "homework");
  const Workspace workspace;
  workspace.write(folder + "/1-memory.asc", edited("1-memory", {solved}));
  workspace.write(folder + "/example_host.h", read_file(source_dir() / "examples/example_host.h"));
  const CommandResult check =
      workspace.run({"env", "-C", folder, (build_dir() / "bin/aivsim").string(), "learn", "1", "--check"});
  CHECK(check.status == 0);
  CHECK_FALSE(std::filesystem::exists(workspace.path() / folder / "aivsim-lessons"));
}

}  // namespace
}  // namespace aivsim::test
