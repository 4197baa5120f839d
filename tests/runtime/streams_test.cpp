#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

const std::filesystem::path streams = source_dir() / "tests/runtime/streams.asc";

/// The scenario must pass its own checks, and have this finding on exactly the lines with these tags.
Simulated check_findings(const std::string& scenario, const std::string& code, const std::vector<std::string>& tags,
                         const std::vector<std::string>& options = {}) {
  Simulated run = run_scenario(streams, scenario, options);
  INFO(run.errors);
  CHECK(run.report["program_exit"].dump() == "0");
  std::set<int64_t> expected, found;
  for (const std::string& tag : tags) expected.merge(lines_tagged(streams, tag));
  for (const Json& finding : run.findings()) {
    if (finding["severity"].text() == "advice") continue;
    CHECK(finding["code"].text() == code);
    found.insert(finding["at"]["line"].integer());
  }
  CHECK(found == expected);
  return run;
}

void check_clean(const std::string& scenario) { check_findings(scenario, "", {}); }

}  // namespace

TEST_CASE("Streams, events and the calls that wait order the use of GM") { check_clean("every_way_to_wait"); }

TEST_CASE("Work that shares only reads, or no byte, does not race") { check_clean("bytes_that_do_not_meet"); }

TEST_CASE("Atomic copies on two streams race with a read, but not with each other") {
  check_findings("atomic_sums", "stream-race", {"unfinished_sum"});
}

TEST_CASE("Whatever meets the bytes of unfinished work is a stream-race") {
  const Simulated run = check_findings("races", "stream-race", {"stream-race"});
  const Json first = run.findings().at(0);
  CHECK(is_at(first["other"], streams, "producer"));
  CHECK(first["message"].text() == "aclrtMemcpy may read `to` before copy_rows has written it");
  CHECK(first["at"]["label"].text() == "reads bytes [124..128) of `to`");
}

TEST_CASE("Unordered launches with barriers deadlock if they can hold all cores and each lack one") {
  check_findings("starvation", "deadlock", {"deadlock"});
}

TEST_CASE("The host cannot follow a device pointer, in its own code, a library or the system") {
  check_findings("host_touches_gm", "host-access", {"host-access"});
  check_clean("cpu_mode_memory_is_the_hosts");
}

TEST_CASE("GM that nobody wrote is uninitialized where it is used, even if it holds zeros") {
  const Simulated run = check_findings("unwritten_gm_is_used", "uninitialized",
                                       {"scalar", "atomic", "store", "workspace"}, {"--zero-gm"});
  CHECK(contains(run.errors, "of `from`, which nobody has written"));
  check_clean("unwritten_gm_is_not_used");
  check_findings("unwritten_gm_is_not_used", "", {}, {"--zero-gm"});
}

TEST_CASE("Untouched GM takes no memory, and reads as poison") { check_clean("untouched_gm"); }

TEST_CASE("aclrtMallocAlign32 leaves no slack") { check_findings("no_slack", "out-of-bounds", {"store"}); }

TEST_CASE("ACL calls fail with the device's statuses") { check_findings("statuses", "bad-argument", {"bad-argument"}); }

TEST_CASE("Under a limit on addresses the Add runs, or is told what it needs") {
  // AddressSanitizer reserves terabytes.
  if (built_with_sanitizers) return;
  const Workspace workspace;
  REQUIRE(workspace.aivsim({"cc", source_dir() / "examples/add_256.asc", "-o", "add"}).status == 0);
  CHECK(workspace.run({"prlimit", "--as=750000000", "./add"}).status == 0);
  const CommandResult refused = workspace.run({"prlimit", "--as=300000000", "./add"});
  CHECK(refused.status == 2);
  CHECK(contains(refused.errors, "aivsim needs about"));
}

}  // namespace aivsim::test
