#include "tests/frame/checked_rig.h"

using namespace AscendC;
using namespace aivsim::test;
using aivsim::isa::Origin;

namespace {

using Addresses = std::vector<uint32_t>;
using InQueue = TQue<TPosition::VECIN, 1>;

template <typename T>
uint32_t ub_address(const LocalTensor<T>& tensor) {
  return static_cast<uint32_t>(tensor.GetPhyAddr());
}

template <typename Queue>
CheckedRun one_round() {
  return CheckedRig().check([] {
    TPipe pipe;
    Queue queue;
    pipe.InitBuffer(queue, 1, 32);
    queue.EnQue(queue.template AllocTensor<float>());
    auto taken = queue.template DeQue<float>();
    queue.FreeTensor(taken);
  });
}

Strings queue_codes(const std::function<void(InQueue&)>& use, uint8_t buffers = 1) {
  return codes_of([&] {
    TPipe pipe;
    InQueue queue;
    pipe.InitBuffer(queue, buffers, 32);
    use(queue);
  });
}

/// Hands out its region from the top down.
class TopDownPool {
 public:
  void InitBuffer(InQueue& queue, uint32_t top, uint32_t bytes) {
    queue.InitStartBufHandle(GetBufHandle(0), 2, bytes);
    for (uint32_t slot = 0; slot < 2; ++slot) {
      queue.InitBufHandle(this, slot, GetBufHandle(0), GetCurAddr() + top - (slot + 1) * bytes, bytes);
    }
  }

  EXTERN_IMPL_BUFPOOL(TopDownPool, TPosition::VECCALC, 4);
};

}  // namespace

TEST_CASE("A pool of the kernel's own places a queue's buffers") {
  Addresses seen;
  CHECK(codes_of([&] {
          TPipe pipe;
          TopDownPool pool;
          InQueue queue;
          pipe.InitBufPool(pool, 1024);
          pool.InitBuffer(queue, 1024, 64);
          seen = {ub_address(queue.AllocTensor<float>()), ub_address(queue.AllocTensor<float>())};
        }) == no_findings);
  CHECK(seen == Addresses{960, 896});
}

TEST_CASE("A queue of two buffers hands them out in turn, with the device's flags") {
  Addresses addresses;
  const auto run = CheckedRig().check([&] {
    TPipe pipe;
    InQueue queue;
    pipe.InitBuffer(queue, 2, 100);
    for (int round = 0; round < 3; ++round) {
      const auto tensor = queue.AllocTensor<float>();
      addresses.push_back(ub_address(tensor));
      queue.EnQue(tensor);
      auto taken = queue.DeQue<float>();
      queue.FreeTensor(taken);
    }
  });
  CHECK(addresses == Addresses{0, 128, 0});
  CHECK(run.syncs(Origin::queue) == Strings{"set MTE2_V 0", "wait MTE2_V 0", "set V_MTE2 0",  //
                                            "set MTE2_V 0", "wait MTE2_V 0", "set V_MTE2 1",  //
                                            "wait V_MTE2 0", "set MTE2_V 0", "wait MTE2_V 0", "set V_MTE2 0"});
  // The last barrier is the kernel's end.
  CHECK(run.syncs(Origin::drain) == Strings{"wait V_MTE2 0", "wait V_MTE2 1", "barrier S", "barrier S"});
  CHECK(run.codes() == no_findings);
}

TEST_CASE("A queue's events depend only on its positions") {
  CHECK(one_round<TQue<TPosition::VECOUT, 1>>().syncs(Origin::queue) ==
        Strings{"set V_MTE3 0", "wait V_MTE3 0", "set MTE3_V 0"});
  const Strings past_vector{"set MTE2_MTE3 0", "wait MTE2_MTE3 0", "set MTE3_MTE2 0"};
  CHECK(one_round<TQueBind<TPosition::VECIN, TPosition::VECOUT, 1>>().syncs(Origin::queue) == past_vector);
  CHECK(one_round<TQue<TPosition::VECCALC, 1>>().syncs(Origin::queue) == past_vector);
}

TEST_CASE("A TQueBind with named positions carries one buffer through all three pipes") {
  CheckedRig rig;
  const auto data = rig.gm(counting<float>(256));
  const auto run = rig.check([&] {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 2, 256);
    for (uint32_t start = 0; start < 256; start += 64) {
      auto tile = queue.AllocTensor<float>();
      DataCopy(tile, global(data)[start], 64);
      queue.EnQue<TPosition::GM, TPosition::VECIN>(tile);
      tile = queue.DeQue<TPosition::GM, TPosition::VECIN, float>();
      Adds(tile, tile, 5, 64);
      queue.EnQue<TPosition::VECOUT, TPosition::GM>(tile);
      tile = queue.DeQue<TPosition::VECOUT, TPosition::GM, float>();
      DataCopy(global(data)[start], tile, 64);
      queue.FreeTensor(tile);
    }
  });
  CHECK(run.codes() == no_findings);
  CHECK(data.read() == counting<float>(256, 5));
}

TEST_CASE("A queue of depth 0 presets its free flag, and every allocation waits") {
  const auto run = CheckedRig().check([] {
    TPipe pipe;
    TQue<TPosition::VECIN, 0> queue;
    pipe.InitBuffer(queue, 1, 32);
    LocalTensor<float> tensor;
    queue.AllocTensor(tensor);
    queue.EnQue(tensor);
    queue.DeQue(tensor);
    queue.FreeTensor(tensor);
  });
  CHECK(run.syncs(Origin::queue) ==
        Strings{"set V_MTE2 0", "wait V_MTE2 0", "set MTE2_V 0", "wait MTE2_V 0", "set V_MTE2 0"});
  CHECK(run.codes() == no_findings);
}

TEST_CASE("A queue answers for its state, and a tag travels with its buffer") {
  std::vector<int> answers;
  const auto note = [&](const InQueue& queue) {
    answers.insert(answers.end(), {queue.GetTensorCountInQue(), queue.VacantInQue(), queue.HasIdleBuffer()});
  };
  CHECK(queue_codes([&](InQueue& queue) {
          note(queue);
          auto tensor = queue.AllocTensor<float>();
          tensor.SetUserTag(42);
          queue.EnQue(tensor);
          note(queue);
          auto taken = queue.DeQue<half>();
          answers.push_back(taken.GetUserTag());
          queue.FreeTensor(taken);
        }) == no_findings);
  CHECK(answers == std::vector{0, 1, 1, 1, 0, 0, 42});
}

TEST_CASE("A call in the wrong queue state is queue-misuse") {
  const Strings misuse{"queue-misuse"};
  CHECK(queue_codes([](InQueue& queue) { queue.DeQue<float>(); }) == misuse);
  CHECK(queue_codes([](InQueue& queue) { queue.AllocTensor<float>(), queue.AllocTensor<float>(); }) == misuse);
  CHECK(queue_codes([](InQueue& queue) {
          LocalTensor<float> none;
          queue.FreeTensor(none);
        }) == misuse);
  CHECK(queue_codes([](InQueue& /*queue*/) { InQueue().AllocTensor<float>(); }) == misuse);
  CHECK(queue_codes([](InQueue& queue) {
          auto tensor = queue.AllocTensor<float>();
          for (int time = 0; time < 2; ++time) queue.FreeTensor(tensor);
        }) == misuse);
  CHECK(queue_codes(
            [](InQueue& queue) {
              for (int time = 0; time < 2; ++time) queue.EnQue(queue.AllocTensor<float>());
              for (int time = 0; time < 2; ++time) queue.DeQue<float>();
            },
            2) == misuse);
}

TEST_CASE("FetchEventID looks, and AllocEventID takes") {
  std::vector<int> ids;
  const auto codes = codes_of([&] {
    TPipe pipe;
    ids = {pipe.FetchEventID(HardEvent::V_S), GetTPipePtr()->FetchEventID(HardEvent::V_S),
           pipe.AllocEventID<HardEvent::V_S>(), pipe.AllocEventID<HardEvent::V_S>(),
           pipe.AllocEventID<HardEvent::S_V>()};
    pipe.ReleaseEventID<HardEvent::V_S>(0);
    for (int more = 0; more < 8; ++more) ids.push_back(pipe.AllocEventID<HardEvent::V_S>());
  });
  CHECK(ids == std::vector{0, 0, 0, 1, 0, 0, 2, 3, 4, 5, 6, 7, 9});
  CHECK(codes == Strings{"bad-event-id"});
}

TEST_CASE("Flags and barriers that A2 lacks are findings, and the Cube's are refused") {
  CHECK(codes_of([] { SetFlag<HardEvent::MTE2_V>(8); }) == Strings{"bad-event-id"});
  CHECK(codes_of([] { PipeBarrier<PIPE_S>(); }) == Strings{"bad-argument"});
  const auto refusal = [](const std::function<void()>& kernel) {
    return Rig().launch(kernel).result.refusal.value_or("");
  };
  CHECK_THAT(refusal([] { SetFlag<HardEvent::M_V>(0); }), has_text("PIPE_M, a pipe of the Cube core"));
  CHECK_THAT(refusal([] { LocalTensor<half>(TPosition::A1, 0, 16); }), has_text("TPosition::A1"));
  CHECK_THAT(refusal([] { SyncAll<false>(); }), has_text("SyncAll<false>"));
  CHECK_THAT(refusal([] { CrossCoreSetFlag<2, PIPE_MTE3>(0); }), has_text("mode 2"));
  CHECK_THAT(refusal([] {
               KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
               local<float>(0, 8);
             }),
             has_text("starts Cube cores"));
  CHECK(refusal([] {
          KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
          KERNEL_TASK_TYPE(0, KERNEL_TYPE_AIV_ONLY);
          local<float>(0, 8);
        }).empty());
}

TEST_CASE("V_V is a barrier, and TQueSync uses the plain flags") {
  const auto run = CheckedRig().check([] {
    SetFlag<HardEvent::V_V>(0);
    WaitFlag<HardEvent::V_V>(0);
    TQueSync<PIPE_S, PIPE_MTE3>().SetFlag(2);
    wait_flag(PIPE_S, PIPE_MTE3, EVENT_ID2);
  });
  CHECK(run.syncs(Origin::user) == Strings{"barrier V", "set S_MTE3 2", "wait S_MTE3 2"});
  CHECK(run.codes() == no_findings);
}

TEST_CASE("TPipe rounds to blocks, starts again after Reset, and lends the rest of UB") {
  Addresses seen;
  CHECK(codes_of([&] {
          TPipe pipe;
          TBuf<> first, second;
          pipe.InitBuffer(first, 33);
          pipe.InitBuffer(second, 96);
          LocalTensor<uint8_t> rest;
          PopStackBuffer<uint8_t, TPosition::LCM>(rest);
          seen = {first.Get<float>().GetSize(), ub_address(second.GetWithOffset<float>(8, 32)), ub_address(rest),
                  rest.GetSize()};
          pipe.Reset();
          pipe.InitBuffer(second, TOTAL_UB_SIZE);
          seen.push_back(ub_address(second.Get<float>()));
        }) == no_findings);
  CHECK(seen == Addresses{16, 96, 160, 196480 - 160, 0});
}

TEST_CASE("One byte more than UB or than a pool is an overflow") {
  const auto allocating = [](uint32_t pool_bytes, uint32_t buffer_bytes) {
    return codes_of([=] {
      TPipe pipe;
      TBufPool<TPosition::VECCALC> pool;
      TBuf<> buffer;
      pipe.InitBufPool(pool, pool_bytes);
      pool.InitBuffer(buffer, buffer_bytes);
    });
  };
  CHECK(allocating(TOTAL_UB_SIZE, TOTAL_UB_SIZE) == no_findings);
  CHECK(allocating(TOTAL_UB_SIZE + 1, 32) == Strings{"ub-overflow"});
  CHECK(allocating(64, 65) == Strings{"ub-overflow"});
  CHECK(allocating(64, ~0u) == Strings{"ub-overflow"});
}

TEST_CASE("A pool that shares another gives out the same bytes") {
  Addresses seen;
  CHECK(codes_of([&] {
          TPipe pipe;
          TBuf<> before, first, second;
          TBufPool<TPosition::VECCALC> pool, sharing;
          pipe.InitBuffer(before, 64);
          pipe.InitBufPool(pool, 256);
          pipe.InitBufPool(sharing, 256, pool);
          pool.InitBuffer(first, 128);
          pool.Reset();
          sharing.InitBuffer(second, 256);
          seen = {ub_address(first.Get<half>()), ub_address(second.Get<half>())};
        }) == no_findings);
  CHECK(seen == Addresses{64, 64});
}

TEST_CASE("LocalMemAllocator does not round") {
  Addresses seen;
  codes_of([&] {
    LocalMemAllocator<Hardware::UB> allocator;
    seen = {ub_address(allocator.Alloc<half, 5>()), ub_address(allocator.Alloc<TPosition::VECIN, float>(8)),
            allocator.GetCurAddr()};
  });
  CHECK(seen == Addresses{0, 10, 42});
}

TEST_CASE("A tensor survives a trip through the spill buffer") {
  CheckedRig rig;
  const auto spill = rig.gm<float>(64), out = rig.gm<float>(16);
  const auto run = rig.check([&] {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
    pipe.InitSpmBuffer(global(spill), 256);
    const auto tensor = buffer.Get<float>();
    Duplicate(tensor, 4, 16);
    pipe.WriteSpmBuffer(tensor, 16, 32);
    Duplicate(tensor, 0, 16);
    pipe.ReadSpmBuffer(tensor, 16, 32);
    DataCopy(global(out), tensor, 16);
  });
  CHECK(run.codes() == no_findings);
  CHECK(out.read() == std::vector<float>(16, 4));
}

TEST_CASE("A layout maps coordinates to offsets") {
  constexpr auto layout = MakeLayout(MakeShape(MakeShape(2, 3), 4), MakeStride(MakeStride(1, 8), 2));
  CHECK(layout.GetSize() == 24);
  CHECK(layout(MakeCoord(MakeCoord(1, 2), 3)) == 23);
  CHECK(Crd2Idx(MakeCoord(5, 3), layout) == 23);
}
