// Runs the kernels in kernels/, whose comments say which findings they must give.
#include <fmt/core.h>

#include <map>

#include "isa/diagnostic.h"
#include "sim/source/code.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

/// The words that each finding must have, by line and code.
using Expectations = std::map<std::pair<int64_t, std::string>, std::string>;

Expectations expectations_in(const std::filesystem::path& file) {
  Expectations expected;
  int64_t number = 0;
  for (const std::string& line : split_lines(read_file(file))) {
    ++number;
    for (const isa::Code code : isa::all_codes()) {
      const std::string mark = fmt::format("// {}: ", isa::name_of(code));
      const size_t at = line.find(mark);
      if (at != std::string::npos)
        expected[{number, std::string(isa::name_of(code))}] = trimmed(line.substr(at + mark.size()));
    }
  }
  return expected;
}

/// The finding as the terminal shows it, without line breaks.
std::string drawn(const std::string& report, const std::filesystem::path& file, int64_t line, const std::string& code) {
  for (size_t begin = report.find("[" + code + "]"); begin != std::string::npos;
       begin = report.find("[" + code + "]", begin + 1)) {
    const std::string text = report.substr(begin, report.find("\n\n", begin) - begin);
    if (!contains(text, fmt::format("--> {}:{}\n", file.string(), line))) continue;
    std::string joined;
    // The quoted source holds the expected words too.
    for (const std::string& row : split_lines(text)) joined.append(trimmed(row.substr(0, row.find("// ")))).append(" ");
    return joined;
  }
  return {};
}

void check_scenarios(const char* name, const char* option = "--max-cycles=2000000") {
  const Workspace workspace;
  const std::filesystem::path file = source_dir() / "tests/checker/kernels" / name;
  const Simulated run = simulate(workspace, {file, option});
  Expectations expected = expectations_in(file);
  REQUIRE(!expected.empty());

  for (const Json& launch : run.report["launches"].items()) {
    std::string report;
    for (const Json& finding : launch["findings"].items()) {
      if (finding.has("follows") || finding["code"].text() == "no-overlap") continue;
      if (report.empty()) report = workspace.aivsim({"run", file, option, "--", launch["kernel"].text()}).errors;
      INFO(report);
      const std::pair key(finding["at"]["line"].integer(), finding["code"].text());
      const auto expectation = expected.extract(key);
      CHECK(!expectation.empty());
      if (expectation) CHECK(contains(drawn(report, file, key.first, key.second), expectation.mapped()));
    }
  }
  for (const auto& [key, words] : expected) FAIL_CHECK("no " << key.second << " at line " << key.first);
}

TEST_CASE("Each mistake on one core gives one finding, which names its cause") { check_scenarios("one_core.asc"); }

TEST_CASE("Blocks race unless a barrier, a mailbox or a handshake orders them") { check_scenarios("many_cores.asc"); }

TEST_CASE("The habits of working kernels raise no error") { check_scenarios("habits.asc"); }

TEST_CASE("Advice names the syncs that can all go, and changes nothing that orders data") {
  check_scenarios("advice.asc", "--advise");
}

TEST_CASE("Jitter turns a race that timing hides into a wrong result") {
  const Workspace workspace;
  const std::string lesson = source_dir() / "examples/lessons/4-hidden-race.asc";
  const std::string include = "-I" + (source_dir() / "examples").string();
  const auto exit_with = [&](std::vector<std::string> options) {
    options.insert(options.end(), {lesson, include});
    const Simulated run = simulate(workspace, options);
    CHECK(run.codes() == std::vector<std::string>{"read-after-write"});
    return run.report["program_exit"].integer();
  };
  CHECK(exit_with({}) == 0);
  int seed = 0;
  while (seed < 100 && exit_with({"--jitter", std::to_string(seed)}) == 0) ++seed;
  CHECK(seed < 100);
}

}  // namespace
}  // namespace aivsim::test
