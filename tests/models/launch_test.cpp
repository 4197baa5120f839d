#include <set>
#include <stdexcept>

#include "tests/models/kernel_parts.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

TEST_CASE("An empty launch costs the published 0.69 to 2.25 microseconds") {
  Rig rig({}, "910B4");
  CHECK(rig.launch([] {}).result.task_us == Approx(0.69));
  CHECK(rig.launch([] {}, 40).result.task_us == Approx(2.25).epsilon(0.01));
}

TEST_CASE("Blocks beyond the cores run in later rounds, each exactly once") {
  std::multiset<int64_t> blocks;
  const Run run = Rig({}, "910B3").launch([&] { blocks.insert(GetBlockIdx()); }, 100);
  CHECK(run.result.core_cycles.size() == 40);
  CHECK(blocks.size() == 100);
  CHECK(std::set(blocks.begin(), blocks.end()).size() == 100);
  CHECK(run.result.core_cycles[19] > run.result.core_cycles[20]);
}

TEST_CASE("No core leaves SyncAll before the last has reached it") {
  const Run run = Rig().launch(
      [] {
        if (GetBlockIdx() == 2) Duplicate(ub_at(0, 32768), 1.0f, 32768);
        SyncAll();
      },
      4);
  const Cycle last_arrival = run.named("vector_dup").at(0).timing.end;
  REQUIRE(run.named("wait_cross_core").size() == 4);
  for (const auto& wait : run.named("wait_cross_core")) CHECK(wait.timing.end > last_arrival);
}

TEST_CASE("A wait that nothing releases ends the launch at once, and the next launch starts clean") {
  Rig rig;
  const Run stuck = rig.launch([] {
    SetFlag<HardEvent::V_MTE3>(1);
    WaitFlag<HardEvent::MTE2_V>(0);
  });
  CHECK_FALSE(stuck.result.completed);
  REQUIRE(stuck.result.blocked.size() == 2);
  CHECK(stuck.result.blocked[0].pipe == isa::Pipe::vector);
  CHECK(stuck.result.blocked[1].pipe == isa::Pipe::scalar);

  CHECK_FALSE(rig.launch([] { WaitFlag<HardEvent::V_MTE3>(1); }).result.completed);
  CHECK(rig.launch([] { hand_over<HardEvent::MTE2_V>(); }).clean());
}

TEST_CASE("A signal or an exception in one block ends the launch as a crash") {
  const bool by_signal = GENERATE(true, false);
  Rig rig;
  const Run run = rig.launch(
      [&] {
        if (GetBlockIdx() == 1 && by_signal) std::abort();
        if (GetBlockIdx() == 1) throw std::runtime_error("from the kernel");
        SyncAll();
      },
      3);
  CHECK(run.raised(isa::Code::crash));
  CHECK(run.result.blocked.empty());
  CHECK(rig.launch([] { SyncAll(); }, 3).clean());
}

TEST_CASE("A recursion that calls APIs all the way down ends as a stack overflow, with every call accounted for") {
  const std::function<void()> descend = [&descend] {
    std::array<volatile char, 4096> frame{};
    AscendC::PipeBarrier<PIPE_V>();
    descend();
    frame[0] = 1;
  };
  const Run run = Rig().launch(descend);
  REQUIRE(run.diagnostics.size() == 1);
  CHECK(run.diagnostics[0].message.starts_with("stack overflow"));
  CHECK(run.instructions.size() > 1000);
  CHECK(run.instructions.back().instruction.id == run.instructions.size());
}

TEST_CASE("Cores that are due in the same cycle go on in order of their ids") {
  std::vector<int64_t> order;
  Rig().launch(
      [&] {
        hand_over<HardEvent::V_S>();
        order.push_back(AscendC::GetBlockIdx());
      },
      48);
  CHECK(order.size() == 48);
  CHECK(std::ranges::is_sorted(order));
}

TEST_CASE("A loop that never ends is stopped at the limit") {
  const Run run = Rig({.max_cycles = 10000}).launch([] {
    for (;;) Duplicate(ub_at(0, 8), 1.0f, 8);
  });
  CHECK(run.raised(isa::Code::limit));
  CHECK(run.cycles() < 12000);
}

TEST_CASE("A copy may touch an allocation's padding, but not the byte after it") {
  Rig rig;
  const auto x = rig.gm(std::vector(9, 1.0f));
  const auto load = [&](uint32_t first) { return rig.launch([&] { DataCopy(ub_at(0, 8), tensor_of(x, first), 8); }); };
  CHECK(load(16).clean());
  CHECK(load(17).raised(isa::Code::out_of_bounds));
}

TEST_CASE("Jitter changes times with the seed, and repeats for one seed") {
  const auto cycles_with = [](uint64_t seed) {
    return Rig({.jitter_seed = seed})
        .launch([] {
          for (int round = 0; round < 20; ++round) Duplicate(ub_at(0, 8), 1.0f, 8);
        })
        .cycles();
  };
  CHECK(cycles_with(1) == cycles_with(1));
  CHECK(cycles_with(1) != cycles_with(2));
}

}  // namespace
}  // namespace aivsim::test
