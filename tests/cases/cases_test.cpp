// Runs the `// case:` lines of the programs in this folder, as README.md describes them.

#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"
#include "tests/support/split.h"

namespace aivsim::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> words_of(const std::string& text) {
  std::vector<std::string> words = split(text, ' ');
  std::erase(words, "");
  return words;
}

/// A changed source goes to the build folder, whose path stays the same, so that the next run finds it compiled.
fs::path without_lines(const fs::path& source, const std::string& tags) {
  std::vector<std::string> lines = split(read_file(source), '\n');
  for (const std::string& tag : split(tags, ',')) {
    for (const int64_t number : lines_tagged(source, tag)) lines[number - 1].clear();
  }
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  fs::path changed = build_dir() / "tests/cases/without" / tags / source.filename();
  fs::create_directories(changed.parent_path());
  write_file(changed, text);
  return changed;
}

Simulated run_case(const fs::path& source, const std::vector<std::string>& setup) {
  std::vector<std::string> arguments{source, "-I", source.parent_path()};
  for (const std::string& word : setup) {
    if (word.starts_with("drop=")) {
      arguments.front() = without_lines(source, word.substr(5));
    } else {
      arguments.push_back(word);
    }
  }
  return simulate(Workspace(), arguments);
}

class Outcome {
 public:
  Outcome(fs::path source, const Simulated& run) : source_(std::move(source)), run_(run) {
    for (const Json& launch : run.report["launches"].items()) {
      for (const Json& core : launch["cores"].items()) cores_.push_back(core);
    }
  }

  void check_consistent() const {
    CHECK(run_.status == (has("severity", "error") ? 1 : run_.report["program_exit"].dump() == "0" ? 0 : 3));
    REQUIRE_FALSE(cores_.empty());
    for (const Json& core : cores_) {
      for (const char* name : {"S", "MTE2", "V", "MTE3"}) {
        const Json pipe = core["pipes"][name];
        int64_t cycles = pipe["busy"].integer() + pipe["idle"].integer();
        for (const Json& stall : pipe["stalls"].items()) cycles += stall.integer();
        CHECK(cycles == core["cycles"].integer());
      }
    }
  }

  bool meets(const std::string& expected) {
    const size_t sign = expected.find_first_of("@=");
    const std::string key = expected.substr(0, sign);
    const std::string value = expected.substr(sign + 1);
    if (key == "clean") return run_.status == 0 && !has("severity", "warning");
    if (key == "no-error") return !has("severity", "error");
    if (key == "right-result") return run_.report["program_exit"].dump() == "0";
    if (key == "wrong-result") return run_.report["program_exit"].dump() == "1";
    if (key == "absent") return !has("code", value);
    if (key == "ub") return peak_ub() == std::stoll(value);

    if (key != "fix" && key != "other") matches_ = run_.findings();
    std::erase_if(matches_, [&](const Json& finding) { return !fits(finding, key, value); });
    return !matches_.empty();
  }

 private:
  bool has(const std::string& member, const std::string& text) const {
    const std::vector<Json> findings = run_.findings();
    return std::any_of(findings.begin(), findings.end(), [&](const Json& each) { return each[member].text() == text; });
  }

  int64_t peak_ub() const {
    int64_t peak = 0;
    for (const Json& core : cores_) peak = std::max(peak, core["ub_bytes"].integer());
    return peak;
  }

  bool fits(const Json& finding, const std::string& key, const std::string& value) const {
    if (key == "fix") return finding.has("fix") && finding["fix"].has("sync") && finding["fix"]["sync"].text() == value;
    if (key != "other" && !contains("|" + key + "|", "|" + finding["code"].text() + "|")) return false;
    const char* const place = key == "other" ? "other" : "at";
    const std::vector<std::string> tags = split(value, '|');
    return finding.has(place) &&
           std::any_of(tags.begin(), tags.end(), [&](auto& tag) { return is_at(finding[place], source_, tag); });
  }

  fs::path source_;
  const Simulated& run_;
  std::vector<Json> cores_;
  /// Narrowed by each CODE@tag, and by the other@ and fix= after it.
  std::vector<Json> matches_;
};

void check_cases_in(const std::string& folder) {
  constexpr std::string_view opening = "// case:";
  size_t count = 0;
  for (const fs::path& source : fs::directory_iterator(source_dir() / "tests/cases" / folder)) {
    for (const std::string& line : split(read_file(source), '\n')) {
      if (!line.starts_with(opening)) continue;
      INFO(source.filename().string() << " " << line);
      const size_t arrow = line.find("=>");
      const Simulated run = run_case(source, words_of(line.substr(opening.size(), arrow - opening.size())));
      INFO(run.errors);
      Outcome outcome(source, run);
      outcome.check_consistent();
      for (const std::string& expected : words_of(line.substr(arrow + 2))) {
        CAPTURE(expected);
        CHECK(outcome.meets(expected));
      }
      ++count;
    }
  }
  CHECK(count > 0);
}

}  // namespace

TEST_CASE("An Add is right with its syncs, and each missing one is named") { check_cases_in("core"); }
TEST_CASE("Kernels that were written for the device give its numbers") { check_cases_in("kernels"); }

}  // namespace aivsim::test
