#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

struct FollowedAdvice {
  const char* scenario;
  const char* code;
  const char* tag;
  /// What the scenario's second launch does.
  const char* help;
  bool is_tried;
};

std::filesystem::path followed_source() { return source_dir() / "tests/tuning/followed.asc"; }

std::vector<Json> findings_with(const Json& launch, const std::string& code) {
  std::vector<Json> findings = launch["findings"].items();
  std::erase_if(findings, [&](const Json& finding) { return finding["code"].text() != code; });
  return findings;
}

TEST_CASE("Following each kind of advice saves what it promised, within a fifth") {
  const FollowedAdvice advice = GENERATE(values<FollowedAdvice>({
      {"single_queues", "no-overlap", "queue", "give `inQueue` and `outQueue` 2 buffers", true},
      {"single_tensors", "no-overlap", "tensor", "two copies of `tiles`", true},
      {"barrier_beside_queues", "needless-sync", "needless", "remove it", true},
      {"barrier_and_single_buffer", "needless-sync", "both", "remove it; and give `queue` 2 buffers", true},
      {"barriers_between_steps", "coarse-sync", "coarse", "by V_MTE3", true},
      {"scalar_reads_each_sum", "late-load", "late", "give `queue` 2 buffers", true},
      {"scalar_doubles", "scalar-loop", "each", "on the whole tensor with Muls", false},
      {"sources_in_one_bank_group", "bank-conflict", "add", "add 256 bytes to the size of `aBuf`", true},
      {"result_in_the_sources_bank", "bank-conflict", "bank",
       "start `sum`, and all that lies after it, 32512 bytes later", true},
      {"walks_down_columns", "bank-conflict", "column", "pad the rows of `matrix` by 32 bytes", true},
      {"small_tiles", "small-copies", "load", "32 times as large", true},
      {"small_tiles_in_large_buffers", "small-copies", "load", "32 times as large", true},
      {"rows_one_by_one", "small-copies", "row", "move 64 of these rows with one copy", true},
      {"last_block_takes_the_rest", "imbalance", "entry", "spread the remainder", false},
  }));
  const Simulated run = run_scenario(followed_source(), advice.scenario, {"--advise"});
  INFO(advice.scenario << "\n" << run.errors);
  REQUIRE(run.status == 0);
  const Json before = run.report["launches"][0], after = run.report["launches"][1];
  const std::vector<Json> offered = findings_with(before, advice.code);
  REQUIRE(offered.size() == 1);
  CHECK(is_at(offered[0]["at"], followed_source(), advice.tag));
  CHECK(contains(offered[0]["help"].text(), advice.help));
  CHECK(offered[0]["tried"].dump() == (advice.is_tried ? "true" : "false"));

  const double promised = offered[0]["saves_us"].number();
  const double saved = before["task_us"].number() - after["task_us"].number();
  CHECK(saved == Approx(promised).epsilon(0.2));
  if (!advice.is_tried) CHECK(saved <= 1.001 * promised);
  CHECK(findings_with(after, advice.code).empty());

  std::vector<double> shares;
  for (const Json& finding : before["findings"].items())
    shares.push_back(finding["saves_us"].number() / before["task_us"].number());
  CHECK(std::ranges::is_sorted(shares, std::greater()));
  CHECK(shares.back() >= 0.02);
}

TEST_CASE("A second buffer is not advised where Scalar's wait holds up the load") {
  const Json launch = run_scenario(followed_source(), "scalar_reads_each_sum", {"--advise"}).report["launches"][0];
  CHECK(findings_with(launch, "no-overlap").empty());
  CHECK(is_at(findings_with(launch, "late-load").at(0)["other"], followed_source(), "read"));
}

TEST_CASE("A barrier gets one piece of advice, and not one for each of its symptoms") {
  for (const char* scenario : {"barrier_beside_queues", "barriers_between_steps"}) {
    CHECK(run_scenario(followed_source(), scenario, {"--advise"}).report["launches"][0]["findings"].size() == 1);
  }
}

TEST_CASE("Replays leave no trace in later launches, with a warm L2 or jitter either") {
  const std::string option = GENERATE("--l2=cold", "--l2=warm", "--jitter=3");
  const Json plain = run_scenario(followed_source(), "single_queues", {option}).report["launches"][1];
  const Json advised = run_scenario(followed_source(), "single_queues", {option, "--advise"}).report["launches"][1];
  CHECK(plain["cores"].dump() == advised["cores"].dump());
  CHECK(plain["memory"].dump() == advised["memory"].dump());
}

}  // namespace
}  // namespace aivsim::test
