#pragma once

#include "tests/support/catch.h"
#include "tests/support/scenario.h"

namespace aivsim::test {

/// Returns the message of the scenario's finding, which stands on the line that has the scenario's name as its tag.
inline std::string only_finding(const std::filesystem::path& source, const std::string& scenario,
                                const std::string& code, std::vector<std::string> options = {}) {
  const Simulated run = run_scenario(source, scenario, std::move(options));
  CAPTURE(scenario, run.errors);
  REQUIRE(run.codes() == std::vector{code});
  CHECK(is_at(run.findings()[0]["at"], source, scenario));
  return run.findings()[0]["message"].text();
}

inline std::string clean_output(const std::filesystem::path& source, const std::string& scenario,
                                std::vector<std::string> options = {}) {
  const Simulated run = run_scenario(source, scenario, std::move(options));
  CAPTURE(scenario, run.errors);
  CHECK(run.status == 0);
  CHECK(run.findings().empty());
  return run.output;
}

}  // namespace aivsim::test
