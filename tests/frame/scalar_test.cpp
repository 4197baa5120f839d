// Scalar's own accesses: elements, the data cache, raw pointers and tensor lists.
#include "tests/frame/checked_rig.h"

using namespace AscendC;
using namespace aivsim::test;

TEST_CASE("GetValue sees the copy before it, through auto-sync only") {
  const bool auto_sync = GENERATE(true, false);
  CheckedRig rig({.auto_sync = auto_sync});
  const auto input = rig.gm(counting<float>(8));
  float seen = 0;
  const auto run = rig.check([&] {
    DataCopy(local<float>(0, 8), global(input), 8);
    seen = local<float>(0, 8).GetValue(5);
  });
  CHECK((seen == 5) == auto_sync);
  CHECK(run.codes().empty() == auto_sync);
}

TEST_CASE("Reading an unwritten element warns") {
  CHECK(codes_of([] { local<float>(0, 8).GetValue(0); }) == Strings{"uninitialized"});
}

TEST_CASE("A tensor that was only declared has no elements") {
  CHECK(codes_of([] { LocalTensor<float>().SetValue(0, 1); }) == Strings{"bad-argument"});
  CHECK(codes_of([] { LocalTensor<float>().GetValue(0); }) == Strings{"bad-argument"});
}

TEST_CASE("DumpTensor rejects a shape that is far larger than its elements") {
  const uint32_t extents[] = {1u << 31, 1u << 31};
  CHECK(codes_of([&] { DumpTensor(local<float>(0, 8), 0, 8, ShapeInfo(2, extents)); }) == Strings{"bad-argument"});
}

TEST_CASE("Two int4b_t share a byte") {
  CheckedRig rig;
  const auto bytes = rig.gm<int4b_t>(2);
  std::vector<int> seen, seen_in_gm;
  rig.check([&] {
    global(bytes).SetValue(2, -3);
    global(bytes).SetValue(3, 7);
    seen_in_gm = {global(bytes).GetValue(2), global(bytes).GetValue(3)};
    const auto tensor = local<int4b_t>(0, 64);
    tensor.SetValue(2, -3);
    tensor.SetValue(3, 7);
    seen = {tensor.GetValue(2), tensor.GetValue(3), tensor.ReinterpretCast<uint8_t>().GetValue(1)};
  });
  CHECK(seen == std::vector{-3, 7, 0x7D});
  CHECK(seen_in_gm == std::vector{-3, 7});
  CHECK(bytes.read()[1].storage == 0x7D);
}

TEST_CASE("SetAddrWithOffset moves the start and keeps the size") {
  LocalTensor<float> whole(aivsim::isa::UbRef{64, 256});
  LocalTensor<float> moved;
  moved.SetAddrWithOffset(whole, 8);
  CHECK(moved.Ref().address == 96);
  CHECK(moved.GetSize() == 64);
}

TEST_CASE("A scalar store to GM reaches a copy only after the cache is cleaned") {
  const bool cleans = GENERATE(true, false);
  CheckedRig rig;
  const auto data = rig.gm(std::vector<int32_t>(16, 1));
  int32_t copied = 0;
  const auto run = rig.check([&] {
    global(data).SetValue(0, 9);
    if (cleans) DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(global(data));
    DataCopy(local<int32_t>(0, 8), global(data), 8);
    copied = local<int32_t>(0, 8).GetValue(0);
  });
  CHECK(copied == (cleans ? 9 : 1));
  CHECK(run.codes() == (cleans ? no_findings : Strings{"stale-cache"}));
  CHECK(data.data[0] == 9);
}

TEST_CASE("Cores that store into one cache line undo each other, unless they bypass the cache") {
  const bool bypasses = GENERATE(true, false);
  CheckedRig rig;
  const auto data = rig.gm(std::vector<int32_t>(16, 0));
  const auto run = rig.check(
      [&] {
        if (bypasses) {
          int32_t* own = data.data + GetBlockIdx();
          WriteGmByPassDCache(own, ReadGmByPassDCache(own) + 1);
        } else {
          global(data).SetValue(GetBlockIdx(), 1);
        }
      },
      2);
  CHECK(data.data[0] + data.data[1] == (bypasses ? 2 : 1));
  CHECK(run.codes() == (bypasses ? no_findings : Strings{"cache-line-conflict"}));
}

TEST_CASE("A tensor list gives each tensor's shape and data") {
  CheckedRig rig;
  const auto first = rig.gm(counting<float>(6)), second = rig.gm(counting<float>(20, 100));
  const auto address = [](const GmArray<float>& array) { return reinterpret_cast<uint64_t>(array.data); };
  // A header holds the rank, and either the list's length in the first one or each tensor's index.
  const uint64_t first_header = GENERATE(2, 2 | uint64_t{2} << 32);
  const auto list = rig.gm(
      std::vector<uint64_t>{56, first_header, 2, 3, 2 | uint64_t{1} << 32, 4, 5, address(first), address(second)});
  std::vector<uint64_t> seen;
  const auto run = rig.check([&] {
    const ListTensorDesc tensors(list.data);
    uint64_t extents[2];
    TensorDesc<float> desc;
    desc.SetShapeAddr(extents);
    tensors.GetDesc(desc, 1);
    seen = {tensors.GetSize(),
            desc.GetDim(),
            desc.GetShape(0),
            desc.GetShape(1),
            static_cast<uint64_t>(desc.GetDataObj().GetValue(7)),
            static_cast<uint64_t>(tensors.GetDataPtr<float>(0)[5])};
  });
  CHECK(run.codes() == no_findings);
  CHECK(seen == std::vector<uint64_t>{2, 2, 4, 5, 107, 5});
}

TEST_CASE("GetSystemCycle counts 50 ticks in a microsecond") {
  CheckedRig rig;
  int64_t ticks = 0;
  const auto run = rig.check([&] {
    ticks = -GetSystemCycle();
    for (int round = 0; round < 100; ++round) Duplicate(local<float>(0, 16384), 1, 16384);
    drain();
    ticks += GetSystemCycle();
  });
  constexpr double cycles_per_tick = 1800.0 / 50;
  CHECK(static_cast<double>(ticks) == Approx(static_cast<double>(run.cycles()) / cycles_per_tick).epsilon(0.03));
}

TEST_CASE("The built-in min, max, abs and sqrt keep their arguments' types") {
  CHECK(abs(-1.5f) == 1.5f);
  CHECK(abs(half(-1.5)) == 1.5f);
  CHECK(min(int64_t{1} << 40, int64_t{1} << 41) == int64_t{1} << 40);
  CHECK(max(2, 2.5f) == 2.5f);
  CHECK(sqrt(2.25f) == 1.5f);
  CHECK(CeilDivision(5, 0) == 0);
  CHECK(DivCeil(33, 32) == 2);
  CHECK(GetScalarBitcodeValue<float, uint32_t>(1.0f) == 0x3F800000);
}
