#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

const std::filesystem::path native_code = source_dir() / "tests/runtime/native_code.asc";

void check_clean_output(const std::string& scenario, const std::string& output) {
  const Simulated run = run_scenario(native_code, scenario);
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.findings().empty());
  CHECK(run.output == output);
}

void check_only_finding(const Simulated& run, const std::string& code, const std::string& tag) {
  INFO(run.errors);
  REQUIRE(run.codes() == std::vector{code});
  CHECK(is_at(run.findings()[0]["at"], native_code, tag));
  CHECK(run.report["program_exit"].integer() == 0);
}

}  // namespace

TEST_CASE("block_idx, GetTPipePtr, parameters and __BLOCK_LOCAL__ variables belong to one block") {
  check_clean_output("per_block", "100 0 1 7 101 1 1 8 102 2 1 9 103 3 1 10 ");
}

TEST_CASE("Other globals are shared by all cores, thread_local ones too") { check_clean_output("globals", "5 5"); }

TEST_CASE("A store through a raw pointer survives the cache's write-back, and counts as written") {
  check_clean_output("raw_stores", "1 2 3 17 ");
}

TEST_CASE("A loop that polls through a raw pointer lets the other cores run") { check_clean_output("polls", "42"); }

TEST_CASE("A core that waits while it sets a static local holds up no other") {
  check_clean_output("static_local", "3 3 ");
}

TEST_CASE("A poll that nobody answers ends at the limit") {
  check_only_finding(run_scenario(native_code, "polls_in_vain", {"--max-cycles", "5000000"}), "limit", "poll");
}

TEST_CASE("printf and assert are the device's in a kernel, and libc's outside") {
  const Simulated run = run_scenario(native_code, "prints");
  CHECK(run.output == "host  1.50|a  |0xff\nkernel 1.500000 1\nhost goes on\n");
  check_only_finding(run, "crash", "assert");

  const Simulated host = run_scenario(native_code, "host_asserts");
  CHECK(host.status == 3);
  CHECK(host.output.empty());
  CHECK(contains(host.errors, "plain_global == 1"));
}

#ifdef __x86_64__  // Arm's division does not trap.
TEST_CASE("A kernel that divides by zero is a finding at its line") {
  check_only_finding(run_scenario(native_code, "divides_by_zero"), "crash", "divide");
}
#endif

}  // namespace aivsim::test
