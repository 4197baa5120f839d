#include <cmath>

#include "models/chip_parameters.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

const std::filesystem::path loops = source_dir() / "tests/scalar/cycles.asc";
constexpr int rounds = 1000;

enum Loop {
  quotients,
  by_constant,
  invariant,
  apart,
  chained,
  set_value,
  by_reference,
  by_pointer,
  in_place,
  elsewhere,
  choice,
  guarded,
  in_range,
  unrolled,
  rolled,
  fused,
  bits,
  gm_apart,
  gm_chained,
  gm_stores,
  gm_hits,
};

class Loops {
 public:
  explicit Loops(std::vector<std::string> options = {}) : run_(run_scenario(loops, "all", std::move(options))) {
    INFO(run_.errors);
    REQUIRE(run_.findings().empty());
  }

  Json launch(Loop loop) const { return run_.report["launches"][2 * loop + 1]; }
  /// For one round, without what the kernel costs with none.
  int64_t cycles(Loop loop) const {
    return per_round(loop, [](const Json& pipe) { return pipe["busy"]; });
  }
  int64_t missed(Loop loop) const {
    return launch(loop)["cores"][0]["pipes"]["S"]["stalls"]["cache-miss"].integer() / rounds;
  }
  int64_t instructions(Loop loop) const {
    return per_round(loop, [](const Json& pipe) { return pipe["instructions"]; });
  }

 private:
  template <typename Pick>
  int64_t per_round(Loop loop, const Pick& pick) const {
    const auto of = [&](size_t index) {
      return pick(run_.report["launches"][index]["cores"][0]["pipes"]["S"]).number();
    };
    return std::lround((of(2 * loop + 1) - of(2 * loop)) / rounds);
  }

  Simulated run_;
};

const models::ChipParameters::Scalar& latencies() {
  static const models::ChipParameters chip = models::load_chip("910B2", {});
  return chip.scalar;
}

}  // namespace

TEST_CASE("A division costs the chip's latency in each round, unless a compiler would remove it from the loop") {
  const Loops usual, slow({"--set", "scalar.divide=120"});
  CHECK(usual.cycles(quotients) > latencies().code.divide);
  CHECK(slow.cycles(quotients) - usual.cycles(quotients) == 120 - latencies().code.divide);
  CHECK(slow.cycles(by_constant) == usual.cycles(by_constant));
  CHECK(slow.cycles(invariant) == usual.cycles(invariant));
}

TEST_CASE("Independent loads overlap, and dependent ones do not") {
  const Loops usual, slow({"--set", "scalar.load_latency=" + std::to_string(latencies().load_latency + 100)});
  CHECK(slow.cycles(apart) - usual.cycles(apart) == 100);
  CHECK(slow.cycles(chained) - usual.cycles(chained) == 300);
  CHECK(slow.cycles(gm_hits) == usual.cycles(gm_hits));
}

TEST_CASE("A loop of constant length is unrolled, so its loads overlap") {
  const Loops usual, slow({"--set", "scalar.load_latency=" + std::to_string(latencies().load_latency + 100)});
  CHECK(slow.cycles(unrolled) - usual.cycles(unrolled) == 100);
  CHECK(slow.cycles(rolled) - usual.cycles(rolled) == 400);
}

TEST_CASE("A choice between values takes no branch, nor a test that the loop's bounds settle; a guarded store does") {
  const Loops usual, slow({"--set", "scalar.branch=" + std::to_string(latencies().code.branch + 100)});
  CHECK(slow.cycles(choice) == usual.cycles(choice));
  CHECK(slow.cycles(in_range) == usual.cycles(in_range));
  CHECK(slow.cycles(guarded) - usual.cycles(guarded) == 100);
}

TEST_CASE("A product and a sum are one instruction, and independent instructions issue in pairs") {
  const Loops usual, slow({"--set", "scalar.float_arithmetic=100", "--set", "scalar.issue_width=1"});
  CHECK(slow.cycles(fused) == Approx(100).margin(5));
  CHECK(slow.cycles(bits) >= usual.cycles(bits) + 4);
}

TEST_CASE("Independent misses overlap as far as the cache has room for them, and a store waits only for that room") {
  const auto with = [](int in_flight) {
    return Loops(
        {"--set", "scalar.miss_latency=10000", "--set", "scalar.misses_in_flight=" + std::to_string(in_flight)});
  };
  const Loops two = with(2), four = with(4);
  CHECK(two.missed(gm_apart) == Approx(20000).epsilon(0.05));
  CHECK(four.missed(gm_apart) == Approx(10000).epsilon(0.05));
  CHECK(four.missed(gm_chained) == Approx(40000).epsilon(0.05));
  CHECK(four.missed(gm_stores) == Approx(10000).epsilon(0.05));
}

TEST_CASE("Stores to UB follow each other at a fixed interval") {
  CHECK(Loops({"--set", "scalar.store_issue=100"}).cycles(set_value) == 100);
}

TEST_CASE("An element is stored at one cost, however that is spelt") {
  const Loops run;
  for (const Loop loop : {set_value, by_reference, by_pointer}) {
    CHECK(run.instructions(loop) == 1);
    CHECK(run.cycles(loop) == run.cycles(set_value));
  }
}

TEST_CASE("A load waits for a store to the same 32 bytes") {
  const Loops run;
  CHECK(run.cycles(in_place) > run.cycles(elsewhere) + latencies().store_latency / 2);
}

TEST_CASE("The critical path gives a line of C++ its own cycles") {
  const Json longest = Loops().launch(quotients)["critical_path"][0];
  CHECK(is_at(longest, loops, "divide"));
  CHECK(longest["cycles"].integer() >= rounds * (latencies().code.divide - 5));
}

TEST_CASE("A build for the debugger takes the same cycles") {
  Workspace workspace;
  REQUIRE(workspace.aivsim({"cc", loops, "-o", "loops"}).status == 0);
  workspace.environment["AIVSIM_OPTIONS"] = "--json debug.json";
  REQUIRE(workspace.run({"./loops", "all"}).status == 0);
  CHECK(Json::parse(workspace.read("debug.json"))["launches"].dump() ==
        run_scenario(loops, "all").report["launches"].dump());
}

TEST_CASE("An empty loop reaches the limit") {
  const Simulated run = run_scenario(loops, "spins", {"--max-cycles", "100000"});
  REQUIRE(run.codes() == std::vector<std::string>{"limit"});
  CHECK(is_at(run.findings()[0]["at"], loops, "spin"));
}

}  // namespace aivsim::test
