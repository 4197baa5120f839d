#include <algorithm>
#include <cstdlib>

#include "tests/checker/order_graph.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

using isa::Code;
constexpr models::RunOptions by_hand{.auto_sync = false};

/// AIVSIM_TEST_EFFORT multiplies the number of programs.
uint64_t seeds(uint64_t usual) {
  const char* effort = std::getenv("AIVSIM_TEST_EFFORT");
  return usual * (effort != nullptr ? std::stoul(effort) : 1);
}

std::set<Race> races_in(const Outcome& outcome) {
  std::set<Race> races;
  for (const Finding& finding : outcome.findings) {
    if (finding.other && isa::is_race(finding.code)) {
      races.insert({finding.at.source.line, finding.other->source.line, finding.code});
    }
  }
  return races;
}

/// Within a block the later call must be reported. Across blocks either may be.
bool is_reported(const Race& race, const std::set<Race>& found) {
  return std::ranges::any_of(found, [&](const Race& each) {
    if (race.code != Code::cross_core_race) return each.code != Code::cross_core_race && each.at == race.at;
    return each.code == race.code &&
           (each.at == race.at || each.at == race.other || each.other == race.at || each.other == race.other);
  });
}

struct Tally {
  uint64_t hanging = 0;
  uint64_t clean = 0;
  uint64_t racy = 0;
};

Tally compare_with_graph(const ProgramShape& shape, uint64_t count) {
  Tally tally;
  for (uint64_t seed = 0; seed < seeds(count); ++seed) {
    CAPTURE(seed, shape.calls);
    const Program program = random_program(seed, shape);
    const Verdict truth = judge_by_graph(program);
    const Outcome outcome = run_program(program, by_hand);
    REQUIRE(outcome.has(Code::deadlock) == truth.hangs);
    ++(truth.hangs ? tally.hanging : truth.races.empty() ? tally.clean : tally.racy);
    if (truth.hangs) continue;

    REQUIRE(!outcome.has(Code::bad_argument));
    const std::set<Race> found = races_in(outcome);
    for (const Race& race : found) {
      CAPTURE(race.at, race.other, isa::name_of(race.code));
      REQUIRE(truth.races.contains(race));
    }
    for (const Race& race : truth.races) {
      CAPTURE(race.at, race.other, isa::name_of(race.code));
      REQUIRE(is_reported(race, found));
    }
  }
  return tally;
}

/// Puts the finding's sync before its call, as its help says.
void add_suggested_sync(Block& block, const Finding& race) {
  const isa::Flag flag{race.other.value().pipe, race.at.pipe, isa::event_ids - 1};
  const Block sync = flag.from == flag.to ? Block{{.kind = Call::Kind::barrier, .pipe = flag.to}}
                                          : Block{{.kind = Call::Kind::set_flag, .pipe = flag.from, .flag = flag},
                                                  {.kind = Call::Kind::wait_flag, .pipe = flag.to, .flag = flag}};
  for (size_t at = block.size(); at-- > 0;) {
    if (block[at].line == race.at.source.line) block.insert(block.begin() + at, sync.begin(), sync.end());
  }
}

/// Takes the advice of each finding that is not folded into another. A call that no flag can mend is dropped.
void mend(Program& program, const Outcome& outcome) {
  for (const Finding& finding : outcome.findings) {
    if (finding.follows) continue;
    Block& block = program[finding.at.block];
    if (!finding.fix_sync.empty()) {
      add_suggested_sync(block, finding);
    } else {
      std::erase_if(block, [&](const Call& call) { return call.line == finding.at.source.line; });
    }
  }
}

TEST_CASE("On one core the checker misses no race of a brute-force graph, and invents none") {
  const Tally small = compare_with_graph({.calls = 8}, 200);
  CHECK(small.clean > 20);
  CHECK(compare_with_graph({.calls = 30}, 150).racy > 100);
}

TEST_CASE("A wait that is issued before its set orders as the graph says, or hangs as it says") {
  const Tally tally = compare_with_graph({.calls = 24, .early_waits = true}, 300);
  CHECK(tally.hanging > 20);
  CHECK(tally.racy > 100);
}

TEST_CASE("Across cores and in loops the checker agrees with the graph") {
  CHECK(compare_with_graph({.blocks = 3, .calls = 6}, 200).racy > 50);
  CHECK(compare_with_graph({.calls = 8, .rounds = 5}, 100).racy > 50);
  CHECK(compare_with_graph({.blocks = 2, .calls = 5, .rounds = 4}, 100).racy > 50);
}

TEST_CASE("Auto-sync leaves no race of Scalar or within Vector, and adds none") {
  for (uint64_t seed = 0; seed < seeds(150); ++seed) {
    CAPTURE(seed);
    const Program program = random_program(seed, {});
    const Verdict truth = judge_by_graph(program);
    const Outcome outcome = run_program(program, {});
    for (const Race& race : races_in(outcome)) REQUIRE(truth.races.contains(race));
    for (const Finding& finding : outcome.findings) {
      CAPTURE(finding.fix_sync);
      REQUIRE(finding.fix_sync != "PIPE_V");
      REQUIRE(finding.fix_sync.find('S') == std::string::npos);
    }
  }
}

TEST_CASE("The syncs that the findings suggest also mend the races that were folded into them") {
  size_t folded = 0;
  for (uint64_t seed = 0; seed < seeds(200); ++seed) {
    CAPTURE(seed);
    Program program = random_program(seed, {.calls = 12, .rounds = static_cast<uint32_t>(1 + seed % 3)});
    const Outcome outcome = run_program(program, by_hand);
    folded += std::ranges::count_if(outcome.findings, [](const Finding& each) { return each.follows.has_value(); });
    mend(program, outcome);
    REQUIRE(judge_by_graph(program).races.empty());
  }
  CHECK(folded > 50);
}

TEST_CASE("Findings are the same under any jitter and on any chip") {
  const auto summary = [](const Outcome& outcome) {
    std::vector<std::string> lines;
    for (const Finding& each : outcome.findings) {
      lines.push_back(each.message + each.at.label + std::to_string(each.at.source.line) + " x" +
                      std::to_string(each.count));
    }
    return lines;
  };
  size_t findings = 0;
  for (uint64_t seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    const Program program = random_program(seed, {.blocks = 2, .calls = 16, .scalar_gm = true, .rounds = 2});
    const bool auto_sync = seed % 2 == 0;
    const auto expected = summary(run_program(program, {.auto_sync = auto_sync}));
    findings += expected.size();
    REQUIRE(summary(run_program(program, {.auto_sync = auto_sync, .jitter_seed = seed})) == expected);
    REQUIRE(summary(run_program(program, {.auto_sync = auto_sync}, "910B4")) == expected);
  }
  CHECK(findings > 100);
}

TEST_CASE("A program without findings gives the same bytes under any jitter, and a racy one does not") {
  uint64_t corrupted = 0;
  for (uint64_t seed = 0; seed < seeds(50); ++seed) {
    CAPTURE(seed);
    const bool auto_sync = seed % 2 == 0;
    const auto run = [&](const Program& program, std::optional<uint64_t> jitter) {
      return run_program(program, {.auto_sync = auto_sync, .jitter_seed = jitter});
    };
    Program program = random_program(seed, {.blocks = static_cast<uint32_t>(1 + seed % 3), .scalar_gm = true});
    Outcome outcome = run(program, std::nullopt);
    corrupted += run(program, seed).memory != outcome.memory ? 1 : 0;
    for (int round = 0; !outcome.findings.empty(); ++round) {
      REQUIRE(round < 20);
      mend(program, outcome);
      outcome = run(program, std::nullopt);
    }
    for (uint64_t jitter = 0; jitter < 6; ++jitter) REQUIRE((run(program, jitter).memory == outcome.memory));
  }
  CHECK(corrupted > 25);
}

}  // namespace
}  // namespace aivsim::test
