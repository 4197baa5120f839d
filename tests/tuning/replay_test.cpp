#include "kernel_operator.h"
#include "sim/checker/advice/trials.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"

namespace aivsim::test {
namespace {

/// Fills its queues, waits on Scalar, misses the data cache, leans on auto-sync and meets the other cores.
void busy_kernel(float* memory, uint32_t rounds, bool meets) {
  using namespace AscendC;
  constexpr uint32_t tile = 1024;
  GlobalTensor<float> gm;
  gm.SetGlobalBuffer(memory + GetBlockIdx() * rounds * tile);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(queue, 1, tile * sizeof(float));
  pipe.InitBuffer(buffer, tile * sizeof(float));
  const LocalTensor<float> work = buffer.Get<float>();
  for (uint32_t round = 0; round < rounds; ++round) {
    LocalTensor<float> in = queue.AllocTensor<float>();
    DataCopy(in, gm[round * tile], tile);
    queue.EnQue(in);
    in = queue.DeQue<float>();
    for (int step = 0; step < 3; ++step) Exp(work, in, tile);
    queue.FreeTensor(in);
    for (uint32_t index = 0; index < 20 && round % 32 == 31; ++index) {
      work.SetValue(index, work.GetValue(index) + gm.GetValue(round * tile + 8 * index));
    }
  }
  if (meets) SyncAll();
  Abs(work, work, tile);
}

checker::Recording record(Rig& rig, uint32_t blocks, uint32_t rounds, size_t most_actions) {
  const GmArray<float> memory = rig.gm(std::vector<float>(size_t{blocks} * rounds * 1024));
  rig.chip().note_host_write(memory.data, memory.count * sizeof(float) / 2);
  checker::Recorder recorder(rig.chip().gm(), most_actions);
  rig.chip().prepare_replays();
  REQUIRE(rig.launch([&] { busy_kernel(memory.data, rounds, blocks <= 8); }, blocks, {&recorder}).result.completed);
  return recorder.take();
}

TEST_CASE("An unchanged script takes as long as its launch did") {
  const uint32_t blocks = GENERATE(1, 8, 50);
  Rig rig({.warm_l2 = GENERATE(false, true)});
  const checker::Recording recording = record(rig, blocks, 64, checker::Recorder::default_actions);
  const double elapsed = rig.chip().elapsed_us();
  const checker::Trials trials(rig.chip(), recording, false);
  CHECK(trials.cycles() == Approx(std::ranges::max(recording.result.core_cycles)).epsilon(0.01));
  CHECK(rig.chip().elapsed_us() == elapsed);
}

TEST_CASE("The start of a long launch can be replayed, although it ends while cores wait for each other") {
  Rig rig;
  checker::Recorder recorder(rig.chip().gm(), 2000);
  const auto kernel = [] {
    const AscendC::LocalTensor<float> tile(AscendC::TPosition::VECCALC, 0, 1024);
    for (int round = 0; round < 20; ++round) {
      for (int step = 0; step < (AscendC::GetBlockIdx() == 0 ? 200 : 1); ++step) AscendC::Duplicate(tile, 1.0f, 1024);
      AscendC::SyncAll();
    }
  };
  rig.launch(kernel, 4, {&recorder});
  const checker::Recording recording = recorder.take();
  REQUIRE(!recording.is_whole);
  CHECK(checker::Trials(rig.chip(), recording, false).cycles() > 0);
}

TEST_CASE("The start of a long launch promises what the whole would") {
  const auto saved_with = [](size_t most_actions, bool is_whole) {
    Rig rig;
    const checker::Recording recording = record(rig, 9, 256, most_actions);
    CHECK(recording.is_whole == is_whole);
    checker::Trials trials(rig.chip(), recording, false);
    for (const checker::Advice::Function advise : checker::Advice::all()) advise(trials);
    const std::vector<Finding> offers = trials.take_offers();
    REQUIRE(!offers.empty());
    CHECK(offers.front().code == isa::Code::scalar_loop);
    return offers.front().saving->old_us - offers.front().saving->new_us;
  };
  CHECK(saved_with(20'000, false) == Approx(saved_with(checker::Recorder::default_actions, true)).epsilon(0.2));
}

}  // namespace
}  // namespace aivsim::test
