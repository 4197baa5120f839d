#include "tests/models/kernel_parts.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

TEST_CASE("Without MTE2_V the Add really reads UB before the load has landed") {
  const bool synced = GENERATE(true, false);
  Rig rig;
  const auto x = rig.gm(std::vector(64, 1.5f)), z = rig.gm<float>(64);
  rig.launch([&] {
    DataCopy(ub_at(0, 64), tensor_of(x), 64);
    if (synced) hand_over<HardEvent::MTE2_V>();
    Add(ub_at(256, 64), ub_at(0, 64), ub_at(0, 64), 64);
    hand_over<HardEvent::V_MTE3>();
    DataCopy(tensor_of(z), ub_at(256, 64), 64);
  });
  CHECK((z.read() == std::vector(64, 3.0f)) == synced);
}

TEST_CASE("A wait ends one cycle after the work before its set, even if it was issued first") {
  Rig rig;
  const auto x = rig.gm(std::vector(64, 1.0f));
  const Run run = rig.launch([&] {
    WaitFlag<HardEvent::MTE2_V>(3);
    Abs(ub_at(256, 64), ub_at(0, 64), 64);
    DataCopy(ub_at(0, 64), tensor_of(x), 64);
    SetFlag<HardEvent::MTE2_V>(3);
  });
  REQUIRE(run.clean());
  CHECK(run.named("vabs").at(0).timing.start == loads_of(run).at(0).timing.end + 1);
}

TEST_CASE("A set does not hold its pipe's later work, so copies overlap; a barrier parts them") {
  Rig rig;
  const auto x = rig.gm(std::vector(64, 1.0f));
  const auto loads = loads_of(rig.launch([&] {
    DataCopy(ub_at(0, 8), tensor_of(x), 8);
    hand_over<HardEvent::MTE2_V>();
    DataCopy(ub_at(32, 8), tensor_of(x), 8);
    PipeBarrier<PIPE_MTE2>();
    DataCopy(ub_at(64, 8), tensor_of(x), 8);
  }));
  CHECK(loads.at(1).timing.start == loads.at(0).timing.start + rig.chip().parameters().dma.interval);
  CHECK(loads.at(1).timing.start < loads.at(0).timing.end);
  CHECK(loads.at(2).timing.start == loads.at(1).timing.end);
}

TEST_CASE("Scalar stops at a full queue until the oldest entry leaves it") {
  Rig rig({}, "910B2", {"dma.queue_depth=4"});
  const auto x = rig.gm(std::vector(2048, 1.0f));
  const auto loads = loads_of(rig.launch([&] {
    for (uint32_t tile = 0; tile < 10; ++tile) DataCopy(ub_at(tile * 8192, 2048), tensor_of(x), 2048);
  }));
  CHECK(loads.at(4).timing.issued < loads.at(1).timing.start);
  for (size_t tile = 5; tile < 10; ++tile) CHECK(loads.at(tile).timing.issued == loads.at(tile - 4).timing.start);
}

TEST_CASE("Independent vector instructions hide each other's latency, and dependent ones pay it") {
  const uint32_t step = GENERATE(0, 4096);
  const auto fills = Rig()
                         .launch([&] {
                           Duplicate(ub_at(0, 1024), 1.0f, 1024);
                           Duplicate(ub_at(step, 1024), 2.0f, 1024);
                         })
                         .named("vector_dup");
  CHECK(length_of(fills.at(0)) == 17 + 16);
  CHECK(fills.at(1).timing.start - fills.at(0).timing.start == (step == 0 ? 17 + 16 : 16));
}

TEST_CASE("An Add of 64 repeats takes the published cycles for each placing in UB's banks") {
  const auto [src1, dst, cycles] = GENERATE(table<uint32_t, uint32_t, Cycle>(
      {{0x10100, 0x20000, 86}, {0x4000, 0x10000, 150}, {0x10100, 0x10100, 86}, {0x10100, 0x4020, 135}}));
  const Run run = Rig().launch(
      [second = src1, result = dst] { Add(ub_at(result, 4096), ub_at(0, 4096), ub_at(second, 4096), 4096); });
  const auto add = run.named("vadd").at(0);
  CHECK(length_of(add) == Approx(cycles).margin(2));
  CHECK(add.timing.bank_conflicts == length_of(add) - 86);
}

TEST_CASE("Auto-sync inserts a sync only where bytes conflict and nothing orders them") {
  const auto syncs_for = [](uint32_t element, bool by_hand, bool auto_sync) {
    return inserted_syncs(Rig({.auto_sync = auto_sync}).launch([=] {
      Duplicate(ub_at(0, 64), 1.0f, 3);
      if (by_hand) hand_over<HardEvent::V_S>();
      ub_at(0, 64).SetValue(element, 2.0f);
    }));
  };
  CHECK(syncs_for(2, false, true) == 2);
  CHECK(syncs_for(3, false, true) == 0);
  CHECK(syncs_for(2, true, true) == 0);
  CHECK(syncs_for(2, false, false) == 0);
}

TEST_CASE("Auto-sync still sees a conflict behind hundreds of other accesses") {
  float seen = 0;
  const Run run = Rig().launch([&] {
    for (uint32_t row = 0; row < 500; ++row) Duplicate(ub_at(row * 96, 8), static_cast<float>(row), 8);
    seen = ub_at(7 * 96, 8).GetValue(0);
  });
  CHECK(seen == 7.0f);
  CHECK(inserted_syncs(run) == 2);
}

}  // namespace
}  // namespace aivsim::test
