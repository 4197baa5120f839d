#include "tests/models/kernel_parts.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

constexpr uint32_t tile_floats = 8192;
constexpr size_t floats_per_mib = 1 << 18;

/// Each core loads or stores its own `floats`, `passes` times.
Run stream(Rig& rig, const GmArray<float>& array, uint32_t cores, uint32_t passes = 1, bool store = false,
           bool bypass = false) {
  const size_t share = array.count / cores;
  return rig.launch(
      [&] {
        auto tensor = tensor_of(array, GetBlockIdx() * share);
        if (bypass) tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
        for (size_t at = 0; at < passes * share; at += tile_floats) {
          if (store) {
            DataCopy(tensor[at % share], ub_at(0, tile_floats), tile_floats);
          } else {
            DataCopy(ub_at(0, tile_floats), tensor[at % share], tile_floats);
          }
        }
      },
      cores);
}

double gb_per_s(Rig& rig, const Run& run, size_t floats) {
  return floats * sizeof(float) / rig.chip().parameters().microseconds(run.cycles()) / 1000;
}

TEST_CASE("A load that hits L2 takes the latency and then 128 bytes a cycle; a miss takes longer") {
  Rig rig;
  const auto x = rig.gm<float>(4096);
  const auto loads = loads_of(rig.launch([&] {
    for (int round = 0; round < 2; ++round) {
      DataCopy(ub_at(0, 4096), tensor_of(x), 4096);
      PipeBarrier<PIPE_MTE2>();
    }
  }));
  const auto& chip = rig.chip().parameters();
  CHECK(length_of(loads.at(0)) >= chip.hbm.latency + 128);
  CHECK(length_of(loads.at(1)) == chip.dma.latency + chip.l2.read_latency + 128);
}

TEST_CASE("One core is bound by its port, and 48 by the HBM that they share") {
  Rig rig;
  const auto x = rig.gm<float>(48 * floats_per_mib);
  const double peak = rig.chip().parameters().hbm.gb_per_s;
  CHECK(gb_per_s(rig, stream(rig, x, 1), x.count) < 128 * 1.8);
  const double shared = gb_per_s(rig, stream(rig, x, 48), x.count);
  CHECK(shared < peak);
  CHECK(shared > 0.8 * peak);
}

TEST_CASE("Copies queue for HBM when many cores share it; on one core they only wait for its latency") {
  Rig rig;
  const auto x = rig.gm<float>(48 * floats_per_mib / 4);
  const auto queued_share = [&](uint32_t cores) {
    double queued = 0, all = 0;
    for (const auto& load : loads_of(stream(rig, x, cores))) {
      queued += static_cast<double>(load.timing.hbm_wait);
      all += static_cast<double>(length_of(load));
    }
    return queued / all;
  };
  CHECK(queued_share(1) < 0.1);
  CHECK(queued_share(48) > 0.5);
}

TEST_CASE("L2 gives out and takes in bytes at rates of their own") {
  Rig rig({.warm_l2 = true});
  const auto x = rig.gm<float>(48 * floats_per_mib);
  const auto& l2 = rig.chip().parameters().l2;
  CHECK(gb_per_s(rig, stream(rig, x, 48, 1, true), x.count) == Approx(l2.write_gb_per_s).epsilon(0.05));
  CHECK(gb_per_s(rig, stream(rig, x, 48), x.count) == Approx(l2.read_gb_per_s).epsilon(0.05));
}

TEST_CASE("A second pass hits L2 only if the data fits and does not bypass it") {
  Rig rig({}, "910B2", {"l2.mib=2"});
  const auto fits = rig.gm<float>(floats_per_mib), too_large = rig.gm<float>(3 * floats_per_mib);
  CHECK(stream(rig, fits, 1, 2).result.hbm_read_bytes == 1 << 20);
  CHECK(stream(rig, too_large, 1, 2).result.hbm_read_bytes == 6 << 20);
  CHECK(stream(rig, fits, 1, 2, false, true).result.hbm_read_bytes == 2 << 20);
}

TEST_CASE("Stores reach HBM only once they are old, and stay in L2 after that") {
  Rig rig({.warm_l2 = true}, "910B2", {"l2.mib=4", "l2.dirty_share=0.5"});
  CHECK(stream(rig, rig.gm<float>(floats_per_mib), 1, 1, true).result.hbm_written_bytes == 0);
  const auto x = rig.gm<float>(3 * floats_per_mib);
  CHECK(stream(rig, x, 1, 1, true).result.hbm_written_bytes == 2 << 20);
  CHECK(stream(rig, x, 1).result.hbm_read_bytes == 0);
}

TEST_CASE("A warm L2 keeps what the host and earlier launches left, and a cold one does not") {
  const bool warm = GENERATE(true, false);
  Rig rig({.warm_l2 = warm});
  const auto copied = rig.gm<float>(floats_per_mib), read_before = rig.gm<float>(floats_per_mib);
  rig.chip().note_host_write(copied.data, 1 << 20);
  stream(rig, read_before, 1);
  for (const auto& array : {copied, read_before})
    CHECK(stream(rig, array, 1).result.hbm_read_bytes == (warm ? 0 : 1 << 20));
}

/// When 48 cores have each loaded 256 bursts, a kilobyte apart, past L2.
Cycle strided_cycles(uint32_t burst_bytes, uint32_t offset_floats, bool same_lines) {
  Rig rig;
  const auto x = rig.gm<float>(13 * floats_per_mib);
  return rig
      .launch(
          [&] {
            auto tensor = tensor_of(x, offset_floats + (same_lines ? 0 : GetBlockIdx() * 65536));
            tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
            DataCopyPad(ub_at(0, 32768), tensor, DataCopyExtParams{256, burst_bytes, 1024 - burst_bytes, 0, 0},
                        DataCopyPadExtParams<float>{});
          },
          48)
      .cycles();
}

TEST_CASE("Short bursts, misaligned bursts and cores on the same lines all waste HBM") {
  const Cycle aligned = strided_cycles(512, 0, false);
  CHECK(strided_cycles(32, 0, false) > aligned / 4);
  CHECK(strided_cycles(512, 1, false) > aligned * 5 / 4);
  CHECK(strided_cycles(512, 0, true) > aligned * 5 / 4);
}

TEST_CASE("Scalar pays for a line of GM once") {
  Rig rig;
  const auto x = rig.gm(std::vector(32, 1.0f));
  const auto reads = rig.launch([&] {
                          for (const int element : {0, 15, 16}) tensor_of(x).GetValue(element);
                        })
                         .named("load");
  const auto& chip = rig.chip().parameters();
  CHECK(reads.at(1).timing.start == reads.at(0).timing.end);
  CHECK(reads.at(2).timing.start - reads.at(1).timing.end == chip.l2.read_latency + chip.scalar.miss_latency);
}

TEST_CASE("Cores that store into one cache line undo each other's stores") {
  const uint32_t spacing = GENERATE(1, 16);
  Rig rig;
  const auto slots = rig.gm(std::vector<int32_t>(32, 0));
  rig.launch([&] { tensor_of(slots).SetValue(GetBlockIdx() * spacing, 1); }, 2);
  CHECK(slots.data[0] + slots.data[spacing] == (spacing == 1 ? 1 : 2));
}

TEST_CASE("A cached read stays stale after a copy, until its line is cleaned") {
  Rig rig;
  const auto x = rig.gm(std::vector(16, 1.0f));
  std::array<float, 2> seen{};
  rig.launch([&] {
    auto tensor = tensor_of(x);
    tensor.GetValue(0);
    Duplicate(ub_at(0, 8), 2.0f, 8);
    hand_over<HardEvent::V_MTE3>();
    DataCopy(tensor, ub_at(0, 8), 8);
    seen[0] = tensor.GetValue(0);
    DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(tensor);
    seen[1] = tensor.GetValue(0);
  });
  CHECK(seen == std::array{1.0f, 2.0f});
}

TEST_CASE("A store by raw pointer survives the write-back of its line") {
  Rig rig;
  const auto x = rig.gm(std::vector<int32_t>(16, 0));
  rig.launch([&] {
    tensor_of(x).SetValue(0, 1);
    x.data[1] = 2;
  });
  CHECK(x.data[0] == 1);
  CHECK(x.data[1] == 2);
}

}  // namespace
}  // namespace aivsim::test
