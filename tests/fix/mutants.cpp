// Drops each sync of each example in turn.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/source/code.h"
#include "tests/fix/patched.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

using Lines = std::vector<std::string>;
using Mutant = std::set<size_t>;

/// The event or the queue that a line's sync belongs to; empty for any other line.
std::string sync_on(const std::string& line) {
  const std::string code = code_only(line);
  if (const size_t at = code.find("HardEvent::"); at != std::string::npos)
    return code.substr(at, code.find('>', at) - at);
  for (const char* call : {".EnQue", ".DeQue"}) {
    const size_t at = code.find(call);
    if (at != std::string::npos) return code.substr(code.rfind(' ', at), at - code.rfind(' ', at));
  }
  const bool alone = contains(code, "PipeBarrier") || contains(code, "SyncAll") || contains(code, ".FreeTensor");
  return alone ? code : "";
}

/// Each such line alone, and with its partners.
std::set<Mutant> mutants_of(const Lines& lines) {
  std::map<std::string, Mutant> groups;
  std::set<Mutant> mutants;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string sync = sync_on(lines[index]);
    if (sync.empty()) continue;
    groups[sync].insert(index);
    mutants.insert({index});
  }
  for (const auto& [sync, group] : groups) mutants.insert(group);
  return mutants;
}

/// Each sync runs unless the environment names its line, so that all mutants share one compilation.
std::string with_switches(const Lines& lines) {
  std::string text = R"(__aicore__ const char* variable(const char*) asm("getenv");
      __aicore__ const char* find(const char*, const char*) asm("strstr");
      #define KEPT(line) !::find(::variable("DROPPED"), line)
      )";
  for (size_t index = 0; index < lines.size(); ++index) {
    text += (sync_on(lines[index]).empty() ? "" : fmt::format("if (KEPT(\"[{}]\")) ", index + 1)) + lines[index];
  }
  return text;
}

void check_mutants(const std::filesystem::path& example) {
  Workspace workspace;
  const std::string include = "-I" + example.parent_path().string();
  const Lines lines = split_lines(read_file(example));
  size_t mended = 0;
  for (const Mutant& mutant : mutants_of(lines)) {
    std::string& dropped = workspace.environment["DROPPED"] = "";
    for (const size_t index : mutant) dropped += fmt::format("[{}]", index + 1);
    INFO(example.filename() << " without the lines " << dropped);
    workspace.write("mutant.asc", with_switches(lines));
    const Simulated run = simulate(workspace, {"mutant.asc", include});
    for (int seed = 0; run.status != 1 && seed < 20; ++seed) {
      REQUIRE(workspace.aivsim({"run", "mutant.asc", include, "--jitter", std::to_string(seed)}).status == 0);
    }
    const std::vector<Json> findings = run.findings();
    CHECK(std::ranges::count_if(findings, [](const Json& finding) { return !finding.has("follows"); }) <= 1);
    if (std::ranges::none_of(findings, [](const Json& finding) { return finding.has("fix"); })) continue;

    const CommandResult fix = fix_and_apply(workspace, {"mutant.asc", include});
    INFO(fix.output << fix.errors);
    CHECK(fix.status == 0);
    const Simulated again = simulate(workspace, {"mutant.asc", include, "--jitter", "1"});
    CHECK(again.status == 0);
    CHECK(again.codes().empty());
    ++mended;
  }
  CHECK(mended >= 2);
}

TEST_CASE("An example without one of its syncs gives one finding or the right result, and aivsim fix mends each race") {
  size_t examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "examples")) {
    if (entry.path().extension() != ".asc" || contains(entry.path().stem().string(), "racy")) continue;
    check_mutants(entry.path());
    ++examples;
  }
  CHECK(examples >= 5);
}

}  // namespace
}  // namespace aivsim::test
