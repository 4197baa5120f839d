#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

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

}  // namespace aivsim::test
