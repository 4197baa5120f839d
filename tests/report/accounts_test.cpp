#include "sim/report/accounts.h"

#include <algorithm>
#include <map>

#include "kernel_operator.h"
#include "sim/report/critical_path.h"
#include "tests/report/kernels.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

using report::Cycle;

/// Paints each cycle of each pipe: busy over stalled over idle.
class CyclePainter : public models::Observer {
 public:
  static constexpr int idle = -1;
  static constexpr int busy = models::stall_cause_count;

  void on_block_begin(models::Place place, Cycle now) override { block_starts_[place.core] = now; }
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override {
    if (instruction.is_sync() || instruction.pipe == isa::Pipe::scalar) return;
    paint(place.core, instruction.pipe, {timing.start, timing.end}, busy, true);
  }
  void on_stall(models::Place place, const isa::Instruction&, const models::Stall& stall) override {
    paint(place.core, stall.pipe, {stall.from, stall.to}, static_cast<int>(stall.cause), false);
  }
  void on_block_end(models::Place place, Cycle now, bool) override {
    paint(place.core, isa::Pipe::scalar, {block_starts_[place.core], now}, busy, false);
  }

  Cycle count(uint32_t core, isa::Pipe pipe, int state) {
    const std::vector<int>& row = rows_[{core, pipe}];
    return std::count(row.begin(), row.end(), state);
  }

 private:
  void paint(uint32_t core, isa::Pipe pipe, report::Span span, int state, bool covers) {
    std::vector<int>& row = rows_[{core, pipe}];
    row.resize(std::max<size_t>(row.size(), span.to), idle);
    for (Cycle cycle = span.from; cycle < span.to; ++cycle) {
      if (covers || row[cycle] == idle) row[cycle] = state;
    }
  }

  std::map<std::pair<uint32_t, isa::Pipe>, std::vector<int>> rows_;
  std::map<uint32_t, Cycle> block_starts_;
};

void check_against_painter(Rig& rig, const kernels::Kernel& kernel, uint32_t blocks) {
  report::Accounts accounts;
  CyclePainter painter;
  const Run run = rig.launch(kernel, blocks, {&accounts, &painter});
  for (const report::CoreSummary& core : accounts.summary().cores) {
    CHECK(core.cycles == run.result.core_cycles[core.id]);
    for (const isa::Pipe pipe : isa::all_pipes) {
      CAPTURE(core.id, isa::name_of(pipe));
      const report::PipeAccount& account = core.pipe(pipe);
      CHECK(account.busy == painter.count(core.id, pipe, CyclePainter::busy));
      for (int cause = 0; cause < CyclePainter::busy; ++cause) {
        CHECK(account.stalls[cause] == painter.count(core.id, pipe, cause));
      }
      CHECK(account.idle <= core.cycles);
      CHECK(account.busy + account.stalled() + account.idle == core.cycles);
      CHECK(account.bank_conflicts + account.hbm_wait + account.l2_wait <= account.busy);
    }
  }
}

using PathShares = std::map<std::tuple<isa::SiteId, isa::Pipe, report::PathKind>, Cycle>;

PathShares shares_of(report::CriticalPath& path, uint32_t core) {
  PathShares shares;
  for (const auto& [cause, cycles] : path.totals(core)) shares[{cause.site, cause.pipe, cause.kind}] += cycles;
  return shares;
}

Cycle cycles_on(const PathShares& shares, std::optional<isa::Pipe> pipe = {}) {
  Cycle sum = 0;
  for (const auto& [cause, cycles] : shares) sum += !pipe || std::get<isa::Pipe>(cause) == pipe ? cycles : 0;
  return sum;
}

TEST_CASE("Scalar is idle from the cycle at which the budget stops it, while the pipes finish their queues") {
  Rig rig({.max_cycles = 100});
  report::Accounts accounts;
  rig.launch(
      [] {
        AscendC::LocalTensor<float> tile(AscendC::TPosition::VECCALC, 0, 8192);
        for (int round = 0; round < 1000; ++round) AscendC::Duplicate(tile, 1.0f, 8192);
      },
      1, {&accounts});
  const report::CoreSummary core = accounts.summary().cores.at(0);
  const report::PipeAccount& scalar = core.pipe(isa::Pipe::scalar);
  const Cycle cut = core.cut_at.value_or(0);
  CHECK(cut > 100);
  CHECK(cut < core.cycles / 2);
  CHECK(scalar.busy + scalar.stalled() == cut);
  CHECK(scalar.idle == core.cycles - cut);
}

TEST_CASE("A deadlocked core is stalled until the other cores have ended, and is the one that the report describes") {
  Rig rig;
  report::Accounts accounts;
  rig.launch(
      [] {
        AscendC::LocalTensor<float> tile(AscendC::TPosition::VECCALC, 0, 8192);
        if (AscendC::GetBlockIdx() == 2) AscendC::WaitFlag<AscendC::HardEvent::MTE2_V>(0);
        for (int round = 0; round < 10; ++round) AscendC::Duplicate(tile, 1.0f, 8192);
      },
      4, {&accounts});
  const report::LaunchSummary launch = accounts.summary();
  CHECK(launch.slowest == 2);
  CHECK_FALSE(launch.cores[0].cut_at);
  CHECK(launch.cores[2].cycles == launch.cores[0].cycles);
  for (const isa::Pipe pipe : {isa::Pipe::scalar, isa::Pipe::vector}) {
    CHECK(launch.cores[2].pipe(pipe).stalled() > launch.cycles() * 3 / 4);
  }
}

}  // namespace

TEST_CASE("Busy, stalled and idle agree with a count cycle by cycle") {
  const uint32_t seed = GENERATE(range(0U, 12U));
  CAPTURE(seed);
  Rig rig({.jitter_seed = seed % 4 == 3 ? std::optional<uint64_t>(seed) : std::nullopt}, "910B2", {"cores=2"});
  const uint32_t blocks = seed % 3 == 2 ? 9 : seed % 3 + 1;
  check_against_painter(rig, kernels::random_program(rig, seed, blocks > 2 ? 8 : 30), blocks);
}

TEST_CASE("The accounts of a deadlocked launch add up too") {
  Rig rig;
  check_against_painter(rig, kernels::deadlock(), 2);
}

TEST_CASE("The critical path has every cycle of the launch once, however often it is folded") {
  const uint32_t seed = GENERATE(range(0U, 12U));
  CAPTURE(seed);
  Rig rig({.jitter_seed = seed % 4 == 3 ? std::optional<uint64_t>(seed) : std::nullopt});
  report::Accounts accounts;
  report::CriticalPath folded({}, 16);
  report::CriticalPath whole([] { return report::Span{0, report::PathTree::unknown_time}; }, size_t{1} << 30);
  rig.launch(kernels::random_program(rig, seed, 600), seed % 3 + 1, {&accounts, &folded, &whole});
  const report::LaunchSummary launch = accounts.summary();

  REQUIRE(folded.nodes_held() < whole.nodes_held());
  CHECK(cycles_on(shares_of(whole, launch.slowest)) == launch.cycles());
  CHECK(shares_of(folded, launch.slowest) == shares_of(whole, launch.slowest));
  Cycle reached = 0;
  for (const report::PathStep& step : whole.steps(launch.slowest)) {
    if (step.span.from == reached) reached = step.span.to;
  }
  CHECK(reached == launch.cycles());
}

TEST_CASE("The critical path holds all of a serial kernel's work, and little that overlap hides") {
  Rig rig;
  report::Accounts accounts;
  report::CriticalPath path;
  rig.launch(kernels::serial_add(rig, {}), 1, {&accounts, &path});
  for (const isa::Pipe pipe : {isa::Pipe::mte2, isa::Pipe::vector, isa::Pipe::mte3}) {
    CHECK(cycles_on(shares_of(path, 0), pipe) == accounts.summary().cores[0].pipe(pipe).busy);
  }

  rig.launch(kernels::queued_add(rig, {.tiles = 16, .additions = 30}), 1, {&accounts, &path});
  const report::CoreSummary core = accounts.summary().cores[0];
  CHECK(cycles_on(shares_of(path, 0), isa::Pipe::vector) >= core.pipe(isa::Pipe::vector).busy);
  CHECK(cycles_on(shares_of(path, 0), isa::Pipe::mte2) < core.pipe(isa::Pipe::mte2).busy / 4);
}

TEST_CASE("The critical path follows Scalar into a full queue, however deep that is") {
  using namespace AscendC;
  const uint32_t depth = GENERATE(1U, 64U, 256U);
  Rig rig({}, "910B2", {"vector.queue_depth=" + std::to_string(depth)});
  report::CriticalPath path;
  const Run run = rig.launch(
      [] {
        const LocalTensor<float> large(TPosition::VECCALC, 0, 8192), small(TPosition::VECCALC, 65536, 8);
        for (int round = 0; round < 300; ++round) Duplicate(large[round % 2 * 4096], 0.0f, 4096);
        for (int round = 0; round < 50'000; ++round) small.SetValue(0, 1);
      },
      1, {&path});
  const Cycle first_store = run.named("store").front().timing.start;
  CHECK(cycles_on(shares_of(path, 0), isa::Pipe::vector) > first_store * 9 / 10);
}

TEST_CASE("The critical path passes through whichever core comes last to a meeting") {
  Rig rig;
  report::CriticalPath path([] { return report::Span{0, report::PathTree::unknown_time}; });
  rig.launch(kernels::meeting(4), 8, {&path});
  std::vector<uint32_t> cores;
  for (const report::PathStep& step : path.steps(0)) {
    if (step.cause.pipe == isa::Pipe::vector && step.cause.kind == report::PathKind::work) cores.push_back(step.core);
  }
  CHECK(cores == std::vector<uint32_t>{7, 6, 5, 4});
}

TEST_CASE("The critical path's memory does not grow with the launch") {
  Rig rig;
  report::CriticalPath path({}, 1000);
  const std::vector<models::Observer*> observers{&path};
  for (const auto& kernel : {kernels::queued_add(rig, {.tiles = 10'000, .tile = 8}), kernels::scalar_sum(50'000),
                             kernels::addition_chain(50'000)}) {
    rig.chip().launch({}, kernel, observers);
    CHECK(path.nodes_held() < 10'000);
  }
}

}  // namespace aivsim::test
