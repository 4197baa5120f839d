#include <fmt/core.h>

#include <regex>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

/// A launch whose critical path has a load on line `first`, and an Add after it.
std::string stored_launch(const char* kernel, int load_cycles, int first = 10, const char* findings = "") {
  const int cycles = load_cycles + 1000;
  return fmt::format(
      R"json({{"kernel": "{0}", "block_dim": 1, "task_us": {1}, "completed": true, "slowest_core": 0,
      "verdict": {{"bound": "syncs", "message": "Bound by syncs."}},
      "cores": [{{"id": 0, "cycles": {2}, "ub_bytes": 64,
                  "pipes": {{"S": {{"busy": 1}}, "MTE2": {{"busy": {3}}}, "V": {{"busy": 1000}}, "MTE3": {{"busy": 0}}}}}}],
      "critical_path": [{{"file": "a.asc", "line": {4}, "text": "DataCopy(x, xGm, N);", "cycles": {3}}},
                        {{"file": "a.asc", "line": {5}, "text": "Add(z, x, x, N);", "cycles": 1000}}],
      "findings": [{6}]}})json",
      kernel, cycles / 1000.0, cycles, load_cycles, first, first + 1, findings);
}

std::string stored_report(const std::string& launches, const char* chip = "910B2") {
  return fmt::format(
      R"({{"schema": 1, "chip": "{}", "clock_mhz": 1800, "l2": "cold", "auto_sync": true, "program_exit": 0,
                          "findings": [], "launches": [{}]}})",
      chip, launches);
}

std::string stored_finding(const char* code, int line, const char* text) {
  return fmt::format(
      R"({{"code": "{}", "severity": "error", "message": "why\u001b[2J", "at": {{"file": "a.asc", "line": {}, "text": "{}"}}}})",
      code, line, text);
}

/// Its output has single blanks.
CommandResult compared(const std::string& before, const std::string& after, const char* percent = nullptr) {
  const Workspace workspace;
  std::vector<std::string> words{"compare", workspace.write("old.json", before), workspace.write("new.json", after)};
  if (percent != nullptr) words.insert(words.end(), {"--fail-if-slower", percent});
  CommandResult run = workspace.aivsim(words);
  run.output = std::regex_replace(run.output, std::regex(" +"), " ");
  return run;
}

TEST_CASE("Lines and findings are matched by their text, although they have moved") {
  const std::string kept = "Add(z, x, x, N);";
  const std::string old_findings =
      stored_finding("misaligned", 11, kept.c_str()) + "," + stored_finding("crash", 3, "f();");
  const std::string new_findings =
      stored_finding("misaligned", 12, "Add(z,x,x,N); // moved") + "," + stored_finding("crash", 3, "g();");
  const CommandResult run = compared(stored_report(stored_launch("add", 3000, 10, old_findings.c_str())),
                                     stored_report(stored_launch("add", 1000, 11, new_findings.c_str())));
  INFO(run.output);
  CHECK(run.status == 0);
  CHECK(contains(run.output, "1 4.00 2.00 -50.0% add, bound by syncs"));
  CHECK(contains(run.output, "3,000 1,000 -66.7% MTE2 busy (75% -> 50%)"));
  CHECK(contains(run.output, "3,000 1,000 -2,000 line 11 DataCopy(x, xGm, N);"));
  CHECK(!contains(run.output, "Add("));
  CHECK(contains(run.output, "Findings: 1 in both\n new a.asc:3: error[crash]"));
  CHECK(contains(run.output, " gone a.asc:3: error[crash]"));
  CHECK(!contains(run.output, "\x1b"));
}

TEST_CASE("A report without texts is matched by line numbers, and other conditions are named") {
  const std::string first_release =
      std::regex_replace(stored_report(stored_launch("add", 3000)), std::regex(R"("text": "[^"]*",)"), "");
  const CommandResult run = compared(first_release, stored_report(stored_launch("add", 1000), "910B4"));
  CHECK(contains(run.output, "-2,000 line 10 DataCopy(x, xGm, N);"));
  CHECK(contains(run.output, "matched by number"));
  CHECK(contains(run.output, "The conditions differ: 910B2 at 1800 MHz, L2 cold, against 910B4"));
}

TEST_CASE("Launches are matched by kernel, and one that got slower can fail the comparison") {
  const std::string add = stored_launch("add", 1000), slow_add = stored_launch("add", 1100),
                    mul = stored_launch("mul", 9000);
  const std::string before = stored_report(add + "," + mul);
  CHECK(compared(before, stored_report(mul + "," + add), "0").status == 0);
  CHECK(compared(before, stored_report(mul + "," + slow_add)).status == 0);
  CHECK(compared(before, stored_report(mul + "," + slow_add), "5.5%").status == 0);
  const CommandResult slower = compared(before, stored_report(mul + "," + slow_add), "4");
  CHECK(slower.status == 1);
  CHECK(contains(slower.errors, "launch 2 (add) got slower: +5.0%"));

  CHECK(contains(compared(before, stored_report(stored_launch("add2", 1000) + "," + mul), "0").output,
                 "same add -> add2"));
  CHECK(contains(compared(before, stored_report(mul), "50").errors, "a launch of add is missing"));
  CHECK(contains(compared(before, stored_report(add + "," + mul + "," + mul), "50").errors, "all together got slower"));
  const std::string cut_off = std::regex_replace(add, std::regex("true"), "false");
  CHECK(contains(compared(before, stored_report(cut_off + "," + mul), "50").errors, "did not finish"));
}

TEST_CASE("What is no report, or no percentage, is refused by name") {
  const std::string good = stored_report(stored_launch("add", 1000));
  for (const std::string& bad :
       {std::string(), std::string("[]"), std::string("int main() {}"), good.substr(0, 200), stored_report("{}")}) {
    const CommandResult run = compared(good, bad);
    CHECK(run.status == 2);
    CHECK(contains(run.errors, "new.json is not a report"));
  }
  for (const char* bad : {"", "fast", "nan", "5x"}) CHECK(compared(good, good, bad).status == 2);
}

TEST_CASE("Two real runs are compared") {
  const Workspace workspace;
  const std::string launch = source_dir() / "examples/scale/launch.toml";
  for (const std::string buffers : {"1", "2"})
    workspace.aivsim({"run", launch, "--param", "buffers=" + buffers, "--json", buffers});
  const CommandResult run = workspace.aivsim({"compare", "2", "1", "--fail-if-slower", "1"});
  CHECK(run.status == 1);
  CHECK(
      contains(run.output, fmt::format("{:.2f}", Json::parse(workspace.read("1"))["launches"][0]["task_us"].number())));
  CHECK(contains(run.output, "Lines that take more"));
}

}  // namespace
}  // namespace aivsim::test
