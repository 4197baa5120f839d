// Blocks that wait for each other by reading GM in a loop. Each kernel runs with either block held back, and under
// jitter, since no verdict may depend on who came first.
#include "tests/frame/checked_rig.h"

namespace aivsim::test {
namespace {

using namespace AscendC;
constexpr uint32_t slice_length = 1024, line_words = 16;

struct Exchange {
  GlobalTensor<int32_t> data, flags;
  LocalTensor<int32_t> tile = local<int32_t>(0, slice_length), words = local<int32_t>(8192, 64);
  uint32_t me = GetBlockIdx(), other = (me + 1) % GetBlockNum();

  void start_data() {
    Duplicate(tile, static_cast<int32_t>(me + 1), slice_length);
    drain();
    DataCopy(data[me * slice_length], tile, slice_length);
  }
  void clean() { DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(flags); }
  void raise_through_cache(int32_t value = 1) {
    flags.SetValue(me * line_words, value);
    clean();
  }
  void raise_by_copy(uint32_t slot, int32_t value = 1) {
    words.SetValue(32, value);
    for (uint32_t word = 33; word < 40; ++word) words.SetValue(word, 0);
    DataCopy(flags[slot * line_words], words[32], 8);
    drain();
  }
  int32_t read_through_cache(uint32_t slot) {
    clean();
    return flags.GetValue(slot * line_words);
  }
  int32_t read_by_copy(uint32_t slot) {
    DataCopy(words, flags[slot * line_words], 8);
    drain();
    return words.GetValue(0);
  }
  int32_t take_data() {
    DataCopy(tile, data[other * slice_length], slice_length);
    drain();
    return tile.GetValue(5);
  }
};

struct ExchangeResult {
  Strings codes;
  bool values_are_right = true;
  bool operator==(const ExchangeResult&) const = default;
};

/// `meet` stands between each block's store of its data and its load of the next block's.
void for_each_timing(uint32_t blocks, const std::function<void(Exchange&)>& meet,
                     const std::function<void(const ExchangeResult&)>& judge) {
  for (uint32_t late = 0; late < blocks + 4; ++late) {
    CAPTURE(late);
    CheckedRig rig(
        {.jitter_seed = late > blocks ? std::optional<uint64_t>(late) : std::nullopt, .max_cycles = 20'000'000});
    const auto data = rig.gm(std::vector<int32_t>(blocks * slice_length)),
               flags = rig.gm(std::vector<int32_t>(2 * blocks * line_words));
    ExchangeResult outcome;
    const auto kernel = [&] {
      Exchange exchange{global(data), global(flags)};
      for (int round = 0; exchange.me == late && round < 100; ++round)
        Duplicate(exchange.tile, 0, slice_length), drain();
      exchange.start_data();
      meet(exchange);
      if (exchange.take_data() != static_cast<int32_t>(exchange.other + 1)) outcome.values_are_right = false;
    };
    outcome.codes = rig.check(kernel, blocks).codes();
    judge(outcome);
  }
}

void is_a_sync(uint32_t blocks, const std::function<void(Exchange&)>& meet) {
  for_each_timing(blocks, meet, [](const ExchangeResult& outcome) {
    CHECK(outcome.codes == no_findings);
    CHECK(outcome.values_are_right);
  });
}

void is_a_race(uint32_t blocks, const std::function<void(Exchange&)>& meet) {
  for_each_timing(blocks, meet, [](const ExchangeResult& outcome) {
    CHECK(std::ranges::count(outcome.codes, "cross-core-race") > 0);
  });
}

}  // namespace

TEST_CASE("A wait for a flag is a sync, however it is spelt") {
  SECTION("a plain loop") {
    is_a_sync(2, [](Exchange& it) {
      drain();
      it.raise_through_cache();
      while (it.read_through_cache(it.other) == 0) continue;
    });
  }
  SECTION("with its first read before the loop, and a bound on its rounds") {
    is_a_sync(3, [](Exchange& it) {
      drain();
      it.raise_through_cache();
      int32_t seen = it.read_through_cache(it.other);
      for (int tries = 0; tries < 1'000'000 && seen == 0; ++tries) seen = it.read_through_cache(it.other);
    });
  }
  SECTION("over all flags in each round") {
    is_a_sync(4, [](Exchange& it) {
      drain();
      it.raise_through_cache();
      for (int32_t sum = 0; sum < 4;) {
        sum = 0;
        for (uint32_t block = 0; block < 4; ++block) sum += it.read_through_cache(block);
      }
    });
  }
  SECTION("over two flags, from a line each") {
    is_a_sync(3, [](Exchange& it) {
      drain();
      it.raise_through_cache();
      while (it.read_through_cache(it.other) == 0 ||  //
             it.read_through_cache((it.me + 2) % 3) == 0) {
      }
    });
  }
  SECTION("past the cache") {
    is_a_sync(2, [](Exchange& it) {
      drain();
      WriteGmByPassDCache(const_cast<int32_t*>(it.flags.GetPhyAddr(it.me * line_words)), 1);
      while (ReadGmByPassDCache(const_cast<int32_t*>(it.flags.GetPhyAddr(it.other * line_words))) == 0) continue;
    });
  }
}

TEST_CASE("A handshake through DataCopy is a sync") {
  SECTION("a flag for each block") {
    is_a_sync(3, [](Exchange& it) {
      drain();
      it.raise_by_copy(it.me);
      while (it.read_by_copy(it.other) == 0) continue;
    });
  }
  SECTION("one counter for all") {
    is_a_sync(6, [](Exchange& it) {
      drain();
      SetAtomicAdd<int32_t>();
      it.raise_by_copy(0);
      SetAtomicNone();
      while (it.read_by_copy(0) < 6) continue;
    });
  }
  SECTION("a mailbox that its reader empties, round after round") {
    is_a_sync(2, [](Exchange& it) {
      drain();
      for (int round = 0; round < 3; ++round) {
        it.raise_by_copy(it.me);
        while (it.read_by_copy(it.other) == 0) continue;
        it.raise_by_copy(it.other, 0);
        while (it.read_by_copy(it.me) != 0) continue;
        SyncAll();
      }
    });
  }
}

TEST_CASE("A value beside a flag arrives with it") {
  is_a_sync(2, [](Exchange& it) {
    drain();
    it.flags.SetValue(it.me * line_words + 1, 42);
    it.raise_through_cache();
    while (it.read_through_cache(it.other) == 0) continue;
    if (it.flags.GetValue(it.other * line_words + 1) != 42) it.other = it.me + 100;
  });
}

TEST_CASE("A read that does not wait is a race") {
  SECTION("once") {
    is_a_race(2, [](Exchange& it) {
      drain();
      it.raise_by_copy(it.me);
      it.read_by_copy(it.other);
    });
  }
  SECTION("a fixed number of times") {
    is_a_race(2, [](Exchange& it) {
      drain();
      it.raise_through_cache();
      for (int round = 0; round < 4; ++round) it.read_through_cache(it.other);
    });
  }
  SECTION("for a value that is there from the start") {
    is_a_race(2, [](Exchange& it) {
      drain();
      it.raise_through_cache();
      while (it.read_through_cache(it.other) < 0) continue;
    });
  }
  SECTION("once, after a proper wait for the same flag") {
    is_a_race(2, [](Exchange& it) {
      drain();
      it.raise_through_cache();
      while (it.read_through_cache(it.other) == 0) continue;
      SyncAll();
      it.raise_through_cache(2);
      it.read_through_cache(it.other);
    });
  }
}

TEST_CASE("A flag vouches only for what had ended when it was stored") {
  is_a_race(2, [](Exchange& it) {
    it.raise_by_copy(it.me);
    while (it.read_by_copy(it.other) == 0) continue;
  });
}

TEST_CASE("A read that a barrier orders never sees an old value") {
  is_a_sync(4, [](Exchange& it) {
    for (int32_t round = 1; round < 8; ++round) {
      it.raise_by_copy(it.me, round);
      SyncAll();
      if (it.read_by_copy(it.other) != round) it.other = it.me + 100;
      SyncAll();
    }
  });
}

TEST_CASE("Blocks may fill the same GM only with the same value") {
  const auto codes_with_step = [](int32_t step) {
    CheckedRig rig;
    const auto z = rig.gm<int32_t>(256);
    const auto kernel = [&] {
      TPipe pipe;
      auto tensor = global(z);
      InitGlobalMemory(tensor, 256, static_cast<int32_t>(7 + step * (GetBlockIdx() / 39)));
    };
    return rig.check(kernel, 40).codes();
  };
  CHECK(codes_with_step(0) == no_findings);
  CHECK(codes_with_step(1) == Strings{"cross-core-race"});
}

}  // namespace aivsim::test
