#include "sim/launch/init.h"
#include "tests/launch/twice.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/workspace.h"

using namespace aivsim;
using namespace aivsim::test;

namespace {

/// What `aivsim init` prints, after checking that it runs as it is.
std::string runnable_launch_file(const std::string& path) {
  const Workspace workspace;
  const CommandResult init = workspace.aivsim({"init", path});
  workspace.write("launch.toml", init.output);
  const CommandResult run = workspace.aivsim({"run", "launch.toml"});
  CAPTURE(init.errors, init.output, run.errors);
  CHECK(init.status == 0);
  CHECK(run.status == 0);
  return init.output;
}

}  // namespace

TEST_CASE("init finds a kernel's inputs, outputs, scalars and tiling struct") {
  const std::string text = runnable_launch_file(twice_source);
  CHECK(contains(text, "name = \"x\"\ndtype = \"float32\"\nshape = [\"n\"]\nfill = \"random\"\n"));
  CHECK(contains(text, "name = \"z\"\ndtype = \"float32\"\nshape = [\"n\"]\noutput = true\n"));
  CHECK(contains(text, R"({ name = "tile", dtype = "uint16", value = ["tile"] })"));
}

TEST_CASE("init takes a project's tensors and types from its OpDef") {
  const std::string text = runnable_launch_file(source_dir() / "examples/tiling");
  CHECK(contains(text, "the operator takes float32, float16"));
  CHECK(contains(text, "name = \"y\"\ndtype = \"dtype\"\nshape = [\"n\"]\noutput = true\n"));
}

TEST_CASE("init writes each macro once, and refuses one that a launch file cannot hold") {
  CHECK(launch::build_lines({.defines = {"A=1", "B", "A=2"}}) == "defines = { A = \"2\", B = \"1\" }\n");
  CHECK(contains(refusal_of([] { launch::build_lines({.defines = {"F(x)=x"}}); }), "-DF(x): a launch file cannot"));
}

TEST_CASE("init refuses what is neither a kernel nor a project") {
  const Workspace workspace;
  workspace.write("plain.cpp", "int f();");
  for (const auto& [path, cause] : {std::pair("plain.cpp", "no kernel entry"), std::pair(".", "no operator project"),
                                    std::pair("gone.cpp", "no such file")}) {
    const CommandResult result = workspace.aivsim({"init", path});
    CHECK(result.status == 2);
    CHECK(result.output.empty());
    CHECK(contains(result.errors, cause));
  }
}
