#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"
#include "tests/support/workspace.h"

namespace aivsim::test {

TEST_CASE("Each line that the device's compiler rejects is an error with a remedy, and the run goes on") {
  const std::filesystem::path source = source_dir() / "tests/scalar/language.asc";
  const Simulated run = run_scenario(source, "all");
  INFO(run.errors);
  std::set<int64_t> lines;
  for (const Json& finding : run.findings()) {
    CHECK(finding["code"].text() == "device-compiler");
    CHECK_FALSE(finding["help"].text().empty());
    lines.insert(finding["at"]["line"].integer());
  }
  CHECK(lines == lines_tagged(source, "rejected"));
  CHECK(run.status == 1);
  CHECK(run.output == "35");
}

TEST_CASE("Debug code that only a build for the CPU has is not held to the device's rules") {
  const std::filesystem::path source = source_dir() / "tests/scalar/cpu_debug.asc";
  const Workspace workspace;
  for (const auto& [macro, output] : {std::pair("-DASCENDC_CPU_DEBUG", "4 2.5 4"), {"-D__CCE_KT_TEST__=1", "2.5 4"}}) {
    const CommandResult run = workspace.aivsim({"run", source, macro, "--json", "run.json", "--", "all"});
    CAPTURE(macro, run.errors);
    CHECK(run.output == output);
    const Json findings = Json::parse(workspace.read("run.json"))["launches"][0]["findings"];
    REQUIRE(findings.size() == 1);
    CHECK(is_at(findings[0]["at"], source, "all"));
  }
}

}  // namespace aivsim::test
