#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

const std::filesystem::path host_calls = source_dir() / "tests/runtime/host_calls.asc";

bool has_finding(const Simulated& run, const std::string& code, const std::string& tag) {
  const std::vector<Json> findings = run.findings();
  return std::any_of(findings.begin(), findings.end(), [&](const Json& finding) {
    return finding["code"].text() == code && is_at(finding["at"], host_calls, tag);
  });
}

}  // namespace

TEST_CASE("A program with contexts, streams and host memory runs on the chosen chip") {
  const Simulated run = run_scenario(host_calls, "whole_life", {"--chip", "910B4"});
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.output == "Ascend910B4 40 42 1.5\n");
}

TEST_CASE("Fresh GM is zero only on request") {
  CHECK(std::stol(run_scenario(host_calls, "fresh_gm").output) != 0);
  CHECK(run_scenario(host_calls, "fresh_gm", {"--zero-gm"}).output == "0");
}

TEST_CASE("Events measure the simulated time of the launches between them") {
  const Simulated run = run_scenario(host_calls, "events");
  REQUIRE(run.status == 0);
  const Json launches = run.report["launches"];
  CHECK(std::stod(run.output) * 1000 ==
        Approx(launches[1]["task_us"].number() + launches[2]["task_us"].number()).epsilon(1e-3));
}

TEST_CASE("A wrong host call returns an error and is a finding at its line") {
  const Simulated run = run_scenario(host_calls, "wrong_calls");
  INFO(run.errors);
  CHECK(run.status == 1);
  CHECK(run.report["program_exit"].integer() == 0);
  CHECK(run.report["launches"].size() == 0);
  for (const char* tag : {"unmapped", "freed", "past_gm", "past_host", "huge", "freed_host"}) {
    CAPTURE(tag);
    CHECK(has_finding(run, "out-of-bounds", tag));
  }
  for (const char* tag :
       {"null", "past_room", "twice", "not_gm", "no_result", "stream", "no_blocks", "many_blocks", "launch_stream"}) {
    CAPTURE(tag);
    CHECK(has_finding(run, "bad-argument", tag));
  }
}

TEST_CASE("What a correct program may meet is an ACL error and no finding") {
  const Simulated run = run_scenario(host_calls, "harmless_failures");
  CHECK(run.status == 0);
  CHECK(run.findings().empty());
}

TEST_CASE("A host, freed or null pointer ends its launch and not the program") {
  const Simulated run = run_scenario(host_calls, "wrong_pointers");
  INFO(run.errors);
  CHECK(run.report["program_exit"].integer() == 0);
  CHECK(has_finding(run, "bad-argument", "pointer"));
  CHECK(run.codes() == std::vector<std::string>{"bad-argument", "out-of-bounds", "out-of-bounds", "out-of-bounds"});
}

TEST_CASE("A failed launch is one error of its own stream") {
  const Simulated run = run_scenario(host_calls, "failed_launch");
  CHECK(run.report["program_exit"].integer() == 0);
  CHECK(run.codes() == std::vector<std::string>{"deadlock"});
}

TEST_CASE("Host threads launch on their own streams, one at a time") {
  const Simulated run = run_scenario(host_calls, "threads");
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.report["launches"].size() == 400);
}

TEST_CASE("Memory stays flat over many launches") {
  Workspace workspace;
  workspace.environment["LAUNCHES"] = built_with_sanitizers ? "2000" : "100000";
  const CommandResult run = workspace.aivsim({"run", host_calls, "--", "many_launches"});
  INFO(run.errors);
  REQUIRE(run.status == 0);
  // AddressSanitizer holds freed memory back. The bound is under 6 bytes for each launch.
  if (!built_with_sanitizers) CHECK(std::stol(run.output) < 512);
  CHECK(run.errors.size() < 6000);
}

TEST_CASE("However the program ends, its launches are reported") {
  struct Ending {
    std::string scenario;
    int status;
    std::string program_exit;
    std::string message;
  };
  for (const Ending& ending : std::vector<Ending>{
           {"exits", 3, "7"},
           {"exits_at_once", 0, "0"},
           {"exits_in_a_library", 1, "0", "deadlock"},
           {"crashes_after_main", 3, "null", "crashed in host code"},
           {"fails_after_main", 3, "1"},
           {"hangs_in_a_fork", 1, "0", "in a forked process"},
           {"outlives_main", 1, "0", "deadlock"},
           {"hangs_in_a_destructor", 1, "0", "deadlock"},
           {"frees_twice_in_a_destructor", 1, "0", "already freed"},
           {"forks", 0, "0"},
           {"hangs_and_fails", 1, "1"},
           {"throws", 3, "null", "crashed in host code"},
           {"loses_its_reader", 3, "null", "could not write its output"},
           {"crashes", 3, "null", place_tagged(host_calls, "crash") + ": the program crashed"},
       }) {
    const Simulated run = run_scenario(host_calls, ending.scenario);
    INFO(ending.scenario << ": " << run.errors);
    CHECK(run.status == ending.status);
    CHECK(run.report["program_exit"].dump() == ending.program_exit);
    CHECK(run.report["launches"].size() == 1);
    CHECK(contains(run.errors, ending.message));
  }
}

TEST_CASE("Device code never runs on the host, nor host code as a kernel") {
  for (const auto& [scenario, tag] : {std::pair{"calls_a_kernel", "plain_call"},
                                      {"calls_a_device_api", "device_api"},
                                      {"launches_a_function", "not_global"}}) {
    const Simulated run = run_scenario(host_calls, scenario);
    INFO(run.errors);
    CHECK(run.status == 2);
    CHECK(run.output.empty());
    CHECK(contains(run.errors, place_tagged(host_calls, tag) + ": "));
  }
}

}  // namespace aivsim::test
