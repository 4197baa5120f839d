#include "tests/report/kernels.h"

#include <random>

#include "kernel_operator.h"

namespace aivsim::test::kernels {
namespace {

using namespace AscendC;

float* ones(Rig& rig, size_t count) { return rig.gm(std::vector<float>(count, 1.0F)).data; }

GlobalTensor<float> share_of(float* array, size_t count) {
  GlobalTensor<float> tensor;
  tensor.SetGlobalBuffer(array + GetBlockIdx() * count, count);
  return tensor;
}

LocalTensor<float> tile_at(uint32_t index, uint32_t count) {
  return {TPosition::VECCALC, static_cast<uint32_t>(index * count * sizeof(float)), count};
}

template <HardEvent Event>
void set_and_wait() {
  SetFlag<Event>(EVENT_ID0);
  WaitFlag<Event>(EVENT_ID0);
}

}  // namespace

Kernel queued_add(Rig& rig, Tiling tiling) {
  const size_t share = size_t{tiling.tiles} * tiling.tile;
  float* x = ones(rig, tiling.blocks * share);
  float* z = ones(rig, tiling.blocks * share);
  return [=] {
    const GlobalTensor<float> xGm = share_of(x, share);
    const GlobalTensor<float> zGm = share_of(z, share);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> xQueue;
    TQue<TPosition::VECOUT, 1> zQueue;
    pipe.InitBuffer(xQueue, tiling.buffers, tiling.tile * sizeof(float));
    pipe.InitBuffer(zQueue, tiling.buffers, tiling.tile * sizeof(float));
    for (size_t at = 0; at < share; at += tiling.tile) {
      auto xLocal = xQueue.AllocTensor<float>();
      DataCopy(xLocal, xGm[at], tiling.tile);
      xQueue.EnQue(xLocal);
      xLocal = xQueue.DeQue<float>();
      auto zLocal = zQueue.AllocTensor<float>();
      for (uint32_t i = 0; i < tiling.additions; ++i) Add(zLocal, xLocal, xLocal, tiling.tile);
      zQueue.EnQue(zLocal);
      xQueue.FreeTensor(xLocal);
      zLocal = zQueue.DeQue<float>();
      DataCopy(zGm[at], zLocal, tiling.tile);
      zQueue.FreeTensor(zLocal);
    }
  };
}

Kernel serial_add(Rig& rig, Tiling tiling) {
  const size_t share = size_t{tiling.tiles} * tiling.tile;
  float* x = ones(rig, tiling.blocks * share);
  return [=] {
    const GlobalTensor<float> xGm = share_of(x, share);
    const LocalTensor<float> xLocal = tile_at(0, tiling.tile);
    for (size_t at = 0; at < share; at += tiling.tile) {
      DataCopy(xLocal, xGm[at], tiling.tile);
      PipeBarrier<PIPE_ALL>();
      for (uint32_t i = 0; i < tiling.additions; ++i) Add(xLocal, xLocal, xLocal, tiling.tile);
      PipeBarrier<PIPE_ALL>();
      DataCopy(xGm[at], xLocal, tiling.tile);
      PipeBarrier<PIPE_ALL>();
    }
  };
}

Kernel rereading(Rig& rig, Tiling tiling) {
  float* x = ones(rig, size_t{tiling.blocks} * tiling.tile);
  return [=] {
    const GlobalTensor<float> xGm = share_of(x, tiling.tile);
    for (uint32_t i = 0; i < tiling.tiles; ++i) DataCopy(tile_at(i % 2, tiling.tile), xGm, tiling.tile);
  };
}

Kernel racy_add(Rig& rig) {
  float* x = ones(rig, 256);
  return [=] {
    const GlobalTensor<float> xGm = share_of(x, 256);
    const LocalTensor<float> xLocal(TPosition::VECCALC, 0, 256);
    DataCopy(xLocal, xGm, 256);
    Add(tile_at(1, 256), xLocal, xLocal, 256);
  };
}

Kernel scalar_sum(uint32_t elements) {
  return [=] {
    const LocalTensor<float> sum = tile_at(0, 8);
    sum.SetValue(0, 0.0F);
    for (uint32_t i = 0; i < elements; ++i) sum.SetValue(0, sum.GetValue(0) + 1);
  };
}

Kernel addition_chain(uint32_t length) {
  return [=] {
    const LocalTensor<float> sum = tile_at(0, 64);
    Duplicate(sum, 0.0F, 64);
    for (uint32_t i = 0; i < length; ++i) Adds(sum, sum, 1.0F, 64);
  };
}

Kernel meeting(uint32_t rounds) {
  return [=] {
    for (uint32_t round = 0; round < rounds; ++round) {
      Duplicate(tile_at(0, 4096), 0.0F, 64 * static_cast<int32_t>((GetBlockIdx() + round) % 8 + 1));
      SyncAll();
    }
  };
}

Kernel deadlock() {
  return [] {
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    for (uint32_t i = 0; i < 8; ++i) Duplicate(tile_at(i, 64), 0.0F, 64);
  };
}

Kernel random_program(Rig& rig, uint32_t seed, uint32_t length) {
  constexpr uint32_t tile = 2048;
  float* x = ones(rig, size_t{64} * tile);
  return [=] {
    // Every block draws the same kinds, so that their meetings pair up.
    std::mt19937 kinds(seed);
    std::mt19937 sizes(seed + GetBlockIdx());
    const GlobalTensor<float> xGm = share_of(x, tile);
    for (uint32_t i = 0; i < 4; ++i) Duplicate(tile_at(i, tile), 1.0F, tile);
    for (uint32_t i = 0; i < length; ++i) {
      const LocalTensor<float> local = tile_at(sizes() % 4, tile);
      const uint32_t count = 8U << (sizes() % 9);
      const std::array<std::function<void()>, 13> steps{[&] { DataCopy(local, xGm, count); },
                                                        [&] { DataCopy(xGm, local, count); },
                                                        [&] { Adds(local, tile_at(0, tile), 1.0F, count); },
                                                        [&] { local.SetValue(0, 1.0F); },
                                                        [&] { xGm.GetValue(count - 1); },
                                                        set_and_wait<HardEvent::MTE2_V>,
                                                        set_and_wait<HardEvent::V_MTE3>,
                                                        set_and_wait<HardEvent::MTE3_MTE2>,
                                                        set_and_wait<HardEvent::V_S>,
                                                        set_and_wait<HardEvent::S_MTE2>,
                                                        [] { PipeBarrier<PIPE_MTE2>(); },
                                                        [] { PipeBarrier<PIPE_ALL>(); },
                                                        [] {
                                                          if (GetBlockNum() <= 8) SyncAll();
                                                        }};
      // Runs of one kind fill the queues.
      const auto& step = steps[kinds() % steps.size()];
      for (uint32_t repeats = kinds() % 8 == 0 ? 20 : 1; repeats > 0; --repeats) step();
    }
  };
}

}  // namespace aivsim::test::kernels
