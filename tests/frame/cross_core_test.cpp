#include "tests/frame/checked_rig.h"

using namespace AscendC;
using namespace aivsim::test;

namespace {

constexpr uint32_t ring_cores = 6;
constexpr uint32_t slot_words = 8;

struct Ring {
  CheckedRig rig;
  GmArray<int32_t> slots = rig.gm(std::vector<int32_t>(ring_cores * slot_words, -1));
  GmArray<int32_t> workspace = rig.gm(std::vector<int32_t>(ring_cores * 128, 0));
  std::vector<int32_t> seen = std::vector<int32_t>(ring_cores);

  static LocalTensor<int32_t> ub_workspace() { return local<int32_t>(1024, 512); }
  static int32_t next() { return static_cast<int32_t>((GetBlockIdx() + 1) % ring_cores); }

  /// Later blocks take longer.
  void publish(int32_t value) const {
    for (int delay = 0; delay <= GetBlockIdx(); ++delay) Duplicate(local<int32_t>(4096, 16384), value, 16384);
    drain();
    DataCopy(global(slots)[GetBlockIdx() * slot_words], local<int32_t>(4096, 16384), slot_words);
  }
  void read(int32_t block) {
    DataCopy(local<int32_t>(0, slot_words), global(slots)[block * slot_words], slot_words);
    seen[GetBlockIdx()] = local<int32_t>(0, slot_words).GetValue(0);
  }

  /// Each block publishes its index, meets the others, and reads its neighbour's.
  Strings exchange(const std::function<void()>& meet) {
    const auto kernel = [&] {
      const TPipe pipe;
      publish(static_cast<int32_t>(GetBlockIdx()));
      meet();
      read(next());
    };
    return rig.check(kernel, ring_cores).codes();
  }
};

const std::vector<int32_t> neighbours{1, 2, 3, 4, 5, 0};

__BLOCK_LOCAL__ int64_t own_total = 100;

}  // namespace

TEST_CASE("Without a barrier, cores race through GM") {
  Ring ring;
  CHECK(ring.exchange([] {}) == Strings{"cross-core-race"});
  CHECK(ring.seen != neighbours);
}

TEST_CASE("Each kind of cross-core sync orders an exchange") {
  Ring ring;
  const auto gm = global(ring.workspace);
  std::function<void()> meet;
  SECTION("hard SyncAll") {
    meet = [] { SyncAll(); };
  }
  SECTION("soft SyncAll, used three times") {
    meet = [&] {
      for (int round = 0; round < 3; ++round) SyncAll(gm, Ring::ub_workspace());
    };
  }
  SECTION("cross-core flags") {
    meet = [] {
      CrossCoreSetFlag<0, PIPE_MTE3>(3);
      CrossCoreWaitFlag(3);
    };
  }
  SECTION("the intrinsics behind them") {
    meet = [] {
      ffts_cross_core_sync(PIPE_MTE3, 0x301);
      wait_flag_dev(3);
    };
  }
  SECTION("IBSet and IBWait, used twice") {
    meet = [&] {
      for (int round = 0; round < 2; ++round) {
        IBSet(gm, Ring::ub_workspace(), static_cast<int32_t>(GetBlockIdx()), 1);
        IBWait(gm, Ring::ub_workspace(), Ring::next(), 1);
      }
    };
  }
  SECTION("GroupBarrier") {
    meet = [&] {
      GroupBarrier<PipeMode::MTE3_MODE> barrier(reinterpret_cast<uint8_t*>(ring.workspace.data), ring_cores,
                                                ring_cores);
      barrier.Arrive(GetBlockIdx());
      barrier.Wait(GetBlockIdx());
    };
  }
  CHECK(ring.exchange(meet) == no_findings);
  CHECK(ring.seen == neighbours);
}

TEST_CASE("Soft SyncAll counts its rounds in the workspace, which must start as zeros") {
  Ring ring;
  const auto meet = [&] { SyncAll(global(ring.workspace), Ring::ub_workspace()); };
  ring.exchange(meet);
  CHECK(ring.exchange(meet) == no_findings);
  CHECK(ring.workspace.data[slot_words] == 2);
  ring.workspace.data[0] = 77;
  CHECK(ring.exchange(meet) == Strings{"bad-argument"});
}

TEST_CASE("WaitPreBlock and NotifyNextBlock give the blocks their turns in order") {
  Ring ring;
  std::vector<int32_t> order;
  const auto run = ring.rig.check(
      [&] {
        const TPipe pipe;
        auto in_gm = global(ring.workspace);
        auto in_ub = Ring::ub_workspace();
        InitDetermineComputeWorkspace(in_gm, in_ub);
        for (int round = 0; round < 2; ++round) {
          WaitPreBlock(in_gm, in_ub);
          order.push_back(static_cast<int32_t>(GetBlockIdx()));
          ring.read(Ring::next());
          ring.publish(round);
          NotifyNextBlock(in_gm, in_ub);
        }
      },
      ring_cores);
  CHECK(run.codes() == no_findings);
  CHECK(order == std::vector{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5});
}

TEST_CASE("A barrier that some block never reaches is a deadlock") {
  const auto all_but_one = [] {
    if (GetBlockIdx() != 2) SyncAll();
  };
  CHECK(codes_of(all_but_one, 4) == Strings{"deadlock"});
  // The 49th block waits for a core.
  CHECK(codes_of([] { SyncAll(); }, 48) == no_findings);
  CHECK(codes_of([] { SyncAll(); }, 49) == Strings{"deadlock"});
}

TEST_CASE("Hard SyncAll needs a kernel type that has cross-core flags") {
  const auto declared = [](KernelMetaType type) {
    return codes_of(
        [=] {
          KERNEL_TASK_TYPE_DEFAULT(type);
          SyncAll();
        },
        2);
  };
  CHECK(declared(KERNEL_TYPE_MIX_AIV_1_0) == no_findings);
  CHECK(declared(KERNEL_TYPE_AIV_ONLY) == Strings{"kernel-type"});
}

TEST_CASE("65535 blocks run in rounds, each exactly once") {
  std::vector<int> visits(65535);
  const auto run = Rig().launch([&] { visits[GetBlockIdx()] += GetBlockNum() == 65535 ? 1 : 0; }, 65535);
  CHECK(run.clean());
  CHECK(run.result.core_cycles.size() == 48);
  CHECK(std::count(visits.begin(), visits.end(), 1) == 65535);
}

TEST_CASE("block_idx, GetTPipePtr and __BLOCK_LOCAL__ variables belong to the block") {
  std::vector<int64_t> totals(100);
  const auto kernel = [&] {
    TPipe pipe;
    own_total += block_idx;
    // Other cores run while this one waits.
    Duplicate(local<float>(0, 8), 1, 8);
    local<float>(0, 8).GetValue(0);
    totals[block_idx] = GetTPipePtr() == &pipe && block_num == 100 ? own_total : -1;
  };
  CHECK(codes_of(kernel, 100) == no_findings);
  CHECK(totals == counting<int64_t>(100, 100));
}

TEST_CASE("The user's workspace starts 16 MiB behind the system's, however often it is asked for") {
  Rig rig;
  uint8_t* const base = rig.gm<uint8_t>(RESERVED_WORKSPACE + 32).data;
  std::vector<ptrdiff_t> offsets;
  rig.launch([&] {
    offsets.push_back(GetUserWorkspace(base) - base);
    SetSysWorkspace(base);
    offsets.push_back(GetUserWorkspace(GetUserWorkspace(base)) - base);
    offsets.push_back(GetSysWorkSpacePtr() - base);
  });
  CHECK(offsets == std::vector<ptrdiff_t>{0, 16 << 20, 0});
}
