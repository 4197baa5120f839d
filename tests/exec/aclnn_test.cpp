#include "tests/exec/executed.h"
#include "tests/support/catch.h"

namespace aivsim::test {

TEST_CASE("An operator project is called through aclnn") {
  Workspace workspace;
  workspace.environment["CALLS"] = exec_fixture("Probe/calls.cpp");
  const auto run_with_project = [&](const std::string& script) {
    Simulated run = execute(workspace, script, {"--project", exec_fixture("Probe")});
    UNSCOPED_INFO(run.errors);
    return run;
  };

  const Simulated results = run_with_project(R"sh(
    api=$ASCEND_OPP_PATH/vendors/customize/op_api
    $CXX $LDFLAGS -std=c++11 -g1 -Wall -Wextra -Werror -D_GLIBCXX_USE_CXX11_ABI=0 -I"$DDK_PATH/include" -I"$api/include" "$CALLS" \
      -L"$NPU_HOST_LIB" -L"$api/lib" -lascendcl -lcust_opapi -lnnopbase -o calls
    ./calls results)sh");
  REQUIRE(results.status == 0);
  CHECK(results.output ==
        "in place: 112.5 106.5 116.5 118.5\nstrided: 0 110.5 0 110.5\nrepeated: 1122 1 1122 1\nkept: 1 3 9 9\n"
        "shape: 2 of rank 1\n");
  CHECK(results.report["launches"].size() == 5);
  CHECK(results.report["launches"][0]["tiling"]["count"].integer() == 4);
  CHECK(results.report["launches"][0]["workspace_bytes"].integer() == (16 << 20) + 64);

  // A test may expect these, so they are no findings. An empty tensor launches nothing.
  const Simulated statuses = run_with_project("./calls statuses");
  CHECK(statuses.output == "161001 161002 561002 0 0\n");
  CHECK(statuses.status == 0);
  CHECK(contains(statuses.errors, "Blend has no variant for x float16"));
  CHECK(statuses.report["launches"].size() == 0);

  const Simulated faults = run_with_project("./calls faults");
  CHECK(faults.output == "161002 0 161001\n");
  CHECK(faults.status == 1);
  REQUIRE(faults.findings().size() == 2);
  CHECK(contains(faults.findings()[0]["at"]["text"].text(), "size - 1"));
  CHECK(contains(faults.findings()[1]["message"].text(), "used up"));

  const Simulated strided = run_with_project("./calls strided");
  CHECK(strided.status == 2);
  CHECK(contains(strided.errors, "`x` is strided (shape [2], strides [2])"));
}

}  // namespace aivsim::test
