// In a long launch the checker forgets accesses that later ones repeat. That must cost no finding, and add none.
#include <malloc.h>

#include "tests/frame/checked_rig.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

void count_at_random(GlobalTensor<int32_t> bins, int rounds) {
  uint32_t state = 1;
  for (int round = 0; round < rounds; ++round) {
    state = state * 1664525 + 1013904223;
    bins.SetValue(state >> 24, bins.GetValue(state >> 24) + 1);
  }
}

struct LongRig : Rig {
  GmArray<int32_t> bins = gm(std::vector<int32_t>(512));

  Strings codes_of(const std::function<void()>& kernel, uint32_t blocks) {
    Checker checker(chip(), false);
    chip().launch({.kernel = "long", .settings = {.block_dim = blocks}}, kernel, checker.observers());
    return CheckedRun{{}, checker.take_findings()}.codes();
  }

  /// By how much the heap grows while block 0 runs `part` for the second to the tenth time.
  int64_t growth(const std::function<void()>& part, uint32_t blocks) {
    const auto in_use = [] { return static_cast<int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    int64_t grown = 0;
    const auto kernel = [&] {
      part();
      if (GetBlockIdx() == 0) grown -= in_use();
      for (int times = 1; times < 10; ++times) part();
      if (GetBlockIdx() == 0) grown += in_use();
    };
    CHECK(codes_of(kernel, blocks) == no_findings);
    return grown;
  }
};

}  // namespace

TEST_CASE("The checker's memory follows bytes, and not rounds") {
  constexpr int64_t a_few_megabytes = 6 << 20;
  LongRig rig;
  CHECK(rig.growth([&] { count_at_random(global(rig.bins), 20'000); }, 1) < a_few_megabytes);
  const auto meet = [] {
    for (int round = 0; round < 400; ++round) SyncAll();
  };
  CHECK(rig.growth(meet, 48) < a_few_megabytes);
}

TEST_CASE("A race is found across any amount of other work") {
  const bool synced = GENERATE(false, true);
  LongRig rig;
  const auto word = rig.gm(std::vector<int32_t>(8));
  const auto kernel = [&] {
    const auto tile = local<int32_t>(0, 8);
    if (GetBlockIdx() == 0) {
      Duplicate(tile, 1, 8);
      drain();
      DataCopy(global(word), tile, 8);
    }
    if (synced) SyncAll();
    count_at_random(global(rig.bins)[256 * GetBlockIdx()], 20'000);
    if (GetBlockIdx() == 1) DataCopy(tile, global(word), 8);
  };
  CHECK(rig.codes_of(kernel, 2) == (synced ? no_findings : Strings{"cross-core-race"}));
}

TEST_CASE("Thousands of barriers order what lies between them, and one that is left out is missed") {
  const int skipped = GENERATE(-1, 3, 2500);
  LongRig rig;
  const auto kernel = [&] {
    const auto tile = local<int32_t>(0, 8), seen = local<int32_t>(32, 8);
    auto slots = global(rig.bins);
    Duplicate(tile, 1, 8);
    drain();
    for (int round = 0; round < 3000; ++round) {
      DataCopy(slots[16 * GetBlockIdx()], tile, 8);
      if (round != skipped) SyncAll();
      DataCopy(seen, slots[16 * ((GetBlockIdx() + 1) % 4)], 8);
      SyncAll();
    }
  };
  CHECK(rig.codes_of(kernel, 4) == (skipped < 0 ? no_findings : Strings{"cross-core-race"}));
}

}  // namespace aivsim::test
