#include <random>

#include "tests/frame/checked_rig.h"

using namespace AscendC;
using namespace aivsim::test;

namespace {

using Bytes = std::vector<uint8_t>;
constexpr uint32_t side_bytes = 1024;
constexpr uint8_t untouched = 0xEE;

Bytes source_bytes() {
  Bytes bytes(side_bytes);
  std::generate(bytes.begin(), bytes.end(), std::minstd_rand(1));
  return bytes;
}

/// What a copy should leave at its destination. Ranges are half open.
struct Picture {
  Bytes source = source_bytes();
  Bytes bytes = Bytes(side_bytes, untouched);

  Picture& moved(size_t from, size_t end, size_t to) {
    std::copy_n(&source[from], end - from, &bytes[to]);
    return *this;
  }
  Picture& filled(size_t from, size_t end, const void* element, size_t size) {
    for (size_t at = from; at < end; at += size) std::memcpy(&bytes[at], element, size);
    return *this;
  }
  Picture& repeated(size_t from, size_t end, size_t element_at, size_t size) {
    return filled(from, end, &source[element_at], size);
  }
};

struct Copied {
  CheckedRun run;
  Bytes bytes;
};

template <typename T>
struct Sides {
  GlobalTensor<T> gm_source, gm_target;
  LocalTensor<T> ub_source, ub_target;
};

/// Runs one copy from a source that holds `source_bytes()` to the target in GM or in UB.
template <typename T>
Copied copied(bool to_gm, const std::function<void(const Sides<T>&)>& copy) {
  CheckedRig rig;
  const auto source = rig.gm(source_bytes());
  const auto target = rig.gm(Bytes(side_bytes, untouched));
  CheckedRun run = rig.check([&] {
    const auto ub = local<uint8_t>(0, 2 * side_bytes);
    DataCopy(ub, global(source), side_bytes);
    DataCopy(ub[side_bytes], global(target), side_bytes);
    drain();
    Sides<T> sides{{}, {}, ub.ReinterpretCast<T>(), ub[side_bytes].ReinterpretCast<T>()};
    sides.gm_source.SetGlobalBuffer(reinterpret_cast<T*>(source.data));
    sides.gm_target.SetGlobalBuffer(reinterpret_cast<T*>(target.data));
    copy(sides);
    drain();
    if (!to_gm) DataCopy(global(target), ub[side_bytes], side_bytes);
  });
  return {std::move(run), target.read()};
}

constexpr bool into_ub = false, into_gm = true;

}  // namespace

TEST_CASE("DataCopy rounds a count down to whole blocks, and warns") {
  const auto twenty = copied<half>(into_ub, [](auto& s) { DataCopy(s.ub_target, s.gm_source, 20); });
  CHECK(twenty.bytes == Picture().moved(0, 32, 0).bytes);
  CHECK(twenty.run.codes() == Strings{"truncated-copy"});
  CHECK(copied<half>(into_ub, [](auto& s) { DataCopy(s.ub_target, s.gm_source, 15); }).bytes == Picture().bytes);
}

TEST_CASE("DataCopy's strides are gaps, on every path") {
  const Bytes expected = Picture().moved(0, 96, 0).moved(128, 224, 160).bytes;
  CHECK(copied<half>(into_ub, [](auto& s) { DataCopy(s.ub_target, s.gm_source, {2, 3, 1, 2}); }).bytes == expected);
  CHECK(copied<half>(into_gm, [](auto& s) { DataCopy(s.gm_target, s.ub_source, {2, 3, 1, 2}); }).bytes == expected);
  const auto within = copied<half>(into_ub, [](auto& s) { DataCopy(s.ub_target, s.ub_source, {2, 3, 1, 2}); });
  CHECK(within.bytes == expected);
  CHECK(within.run.named("copy_ubuf_to_ubuf").at(0).instruction.pipe == aivsim::isa::Pipe::vector);
}

TEST_CASE("A copy of no bursts or no bytes is legal and moves nothing") {
  const auto result = copied<float>(into_ub, [](auto& s) {
    DataCopy(s.ub_target, s.gm_source, {0, 4, 0, 0});
    DataCopy(s.ub_target, s.gm_source, {4, 0, 0, 0});
    DataCopyPad(s.ub_target, s.gm_source, DataCopyExtParams{1, 0, 0, 0, 0}, {});
  });
  CHECK(result.bytes == Picture().bytes);
  CHECK(result.run.codes() == no_findings);
}

TEST_CASE("DataCopyPad without padding fills each row with the burst's first element") {
  CHECK(copied<uint8_t>(into_ub, [](auto& s) {
          DataCopyPad(s.ub_target, s.gm_source, {2, 47, 1, 1, 0}, {false, 0, 0, 0});
        }).bytes == Picture().moved(0, 47, 0).moved(48, 95, 96).repeated(47, 64, 0, 1).repeated(143, 160, 48, 1).bytes);
  // Even isPad does not bring the value in.
  CHECK(copied<float>(into_ub, [](auto& s) {
          DataCopyPad(s.ub_target, s.gm_source, {2, 20, 0, 0, 0}, {true, 0, 0, 7.0f});
        }).bytes == Picture().moved(0, 20, 0).moved(20, 40, 32).repeated(20, 32, 0, 4).repeated(52, 64, 20, 4).bytes);
}

TEST_CASE("DataCopyPad with padding fills both sides, up to the block's end") {
  const half value = 1.5;
  const Bytes expected = Picture().filled(0, 64, &value, 2).moved(0, 40, 4).bytes;
  CHECK(copied<half>(into_ub, [&](auto& s) {
          DataCopyPad(s.ub_target, s.gm_source, {1, 40, 0, 0, 0}, {true, 2, 3, value});
        }).bytes == expected);
  CHECK(copied<half>(into_ub, [&](auto& s) {
          DataCopyPad(s.ub_target, s.gm_source, {1, 40, 0, 0}, {true, 2, 3, GetScalarBitcodeValue(value)});
        }).bytes == expected);
  CHECK(copied<half>(into_ub, [&](auto& s) {
          SetPadValue(value);
          DataCopyPad(s.ub_target, s.gm_source, {1, 40, 0, 0, 0}, {false, 2, 3, 0});
        }).bytes == expected);
}

TEST_CASE("DataCopyPad to GM writes exactly blockLen bytes") {
  const auto result = copied<uint8_t>(into_gm, [](auto& s) {
    DataCopyPad(s.gm_target, s.ub_source, {2, 47, 1, 1, 0});
  });
  CHECK(result.bytes == Picture().moved(0, 47, 0).moved(96, 143, 48).bytes);
  CHECK(result.run.codes() == no_findings);
}

TEST_CASE("Random DataCopyPad calls agree with the formulas") {
  std::minstd_rand random(7);
  for (int round = 0; round < 60; ++round) {
    const auto pick = [&](uint32_t most) { return static_cast<uint32_t>(random() % (most + 1)); };
    const uint16_t bursts = 1 + pick(3);
    const uint32_t length = 2 + 2 * pick(40), gm_gap = pick(50), ub_gap = pick(2);
    const uint8_t left = pick(16), right = 1 + pick(15);
    const int16_t value = -2;
    CAPTURE(bursts, length, gm_gap, ub_gap, left, right);
    const uint32_t row = AlignUp(2 * left + length + 2 * right, 32);
    Picture in, out;
    for (uint32_t burst = 0; burst < bursts; ++burst) {
      const uint32_t gm = burst * (length + gm_gap), padded = burst * (row + 32 * ub_gap);
      const uint32_t plain = burst * (AlignUp(length, 32) + 32 * ub_gap);
      in.filled(padded, padded + row, &value, 2).moved(gm, gm + length, padded + 2 * left);
      out.moved(plain, plain + length, gm);
    }
    CHECK(copied<int16_t>(into_ub, [&](auto& s) {
            DataCopyPad(s.ub_target, s.gm_source, {bursts, length, gm_gap, ub_gap, 0}, {true, left, right, value});
          }).bytes == in.bytes);
    CHECK(copied<int16_t>(into_gm, [&](auto& s) {
            DataCopyPad(s.gm_target, s.ub_source, {bursts, length, ub_gap, gm_gap, 0});
          }).bytes == out.bytes);
  }
}

TEST_CASE("Copy's strides run from start to start") {
  CHECK(copied<int32_t>(into_ub, [](auto& s) {
          Copy(s.ub_target, s.ub_source, 8, 3, {1, 1, 1, 8});
        }).bytes == Picture().moved(0, 32, 0).moved(256, 288, 32).moved(512, 544, 64).bytes);
}

TEST_CASE("A slice takes whole bursts from each chosen row") {
  const SliceInfo sparse[] = {{16, 70, 7, 3, 87}, {0, 2, 1, 1, 3}};
  const SliceInfo dense[] = {{0, 47, 0, 3, 48}, {0, 1, 0, 1, 2}};
  CHECK(copied<float>(into_ub, [&](auto& s) { DataCopy(s.ub_target, s.gm_source, dense, sparse, 2); }).bytes ==
        Picture().moved(64, 160, 0).moved(188, 284, 96).moved(760, 856, 192).moved(884, 980, 288).bytes);
  CHECK(copied<float>(into_gm, [&](auto& s) { DataCopy(s.gm_target, s.ub_source, sparse, dense, 2); }).bytes ==
        Picture().moved(0, 96, 64).moved(96, 192, 188).moved(192, 288, 760).moved(288, 384, 884).bytes);
}

TEST_CASE("ND to NZ gathers strips of 32 bytes, and NZ to ND undoes it") {
  constexpr uint16_t rows = 4, columns = 48;
  Picture strips, matrix;
  for (size_t row = 0; row < rows; ++row) {
    for (size_t strip = 0; strip < 3; ++strip) {
      const size_t nd = 2 * columns * row + 32 * strip, nz = 32 * (rows * strip + row);
      strips.moved(nd, nd + 32, nz);
      matrix.moved(nz, nz + 32, nd);
    }
  }
  const auto in = copied<half>(into_ub, [&](auto& s) {
    DataCopy(s.ub_target, s.gm_source, Nd2NzParams{1, rows, columns, 0, columns, rows, 1, 0});
  });
  CHECK(in.bytes == strips.bytes);
  CHECK(in.run.codes() == no_findings);
  CHECK(copied<half>(into_gm, [&](auto& s) {
          DataCopy(s.gm_target, s.ub_source, Nz2NdParamsFull{1, rows, columns, 1, rows, columns, 1});
        }).bytes == matrix.bytes);
}

TEST_CASE("A copy that A2 forbids is a finding") {
  const auto codes = [](const std::function<void(const Sides<float>&)>& copy) {
    return copied(into_ub, copy).run.codes();
  };
  const Strings bad_argument{"bad-argument"};
  CHECK(codes([](auto& s) { DataCopy(s.ub_target[3], s.gm_source, 8); }) == Strings{"misaligned"});
  CHECK(codes([](auto& s) { DataCopy(s.ub_target[3], s.ub_source, 8); }) == Strings{"misaligned"});
  CHECK(codes([](auto& s) { DataCopy(s.ub_target, s.gm_source[3], 8); }) == no_findings);
  CHECK(codes([](auto& s) { DataCopy(s.ub_target, s.gm_source, -8); }) == Strings{"out-of-bounds"});
  CHECK(codes([](auto& s) { DataCopy(LocalTensor<float>(), s.gm_source, 8); }) == bad_argument);
  CHECK(codes([](auto& s) { DataCopy(s.ub_target, s.gm_source, {4096, 0, 0, 0}); }) == bad_argument);
  CHECK(codes([](auto& s) { DataCopyPad(s.gm_target, s.ub_source, {1, 6, 0, 0, 0}); }) == bad_argument);
  CHECK(codes([](auto& s) {
          DataCopyPad(s.ub_target, s.gm_source, {1, 4, 0, 0, 0}, {true, 9, 0, 0});
        }) == bad_argument);
  CHECK(codes([](auto& s) {
          DataCopy(s.ub_target, s.gm_source, Nd2NzParams{2, 1, 16, 16, 16, 1, 2, 16});
        }) == bad_argument);
  CHECK(codes([](auto& s) {
          DataCopy(s.ub_target, s.gm_source, Nd2NzParams{65535, 512, 512, 0, 512, 8, 2, 0});
        }) == bad_argument);
  CHECK(codes([](auto& s) {
          DataCopy(s.gm_target, s.ub_source, Nz2NdParamsFull{65535, 512, 512, 0, 8, 512, 0});
        }) == bad_argument);
  const SliceInfo ragged[] = {{0, 10, 0, 1, 16}};
  CHECK(codes([&](auto& s) { DataCopy(s.ub_target, s.gm_source, ragged, ragged); }) == bad_argument);
}

TEMPLATE_TEST_CASE("Atomic copies from many cores combine in GM", "", int8_t, int16_t, int32_t, half, bfloat16_t,
                   float) {
  CheckedRig rig;
  const auto values = rig.gm(counting<TestType>(64));
  const auto sums = rig.gm(std::vector<TestType>(96, 3));
  const auto run = rig.check(
      [&] {
        const auto tile = local<TestType>(0, 32);
        DataCopy(tile, global(values)[GetBlockIdx()], 32);
        drain();
        SetAtomicAdd<TestType>();
        DataCopy(global(sums), tile, 32);
        SetAtomicMax<TestType>();
        DataCopy(global(sums)[32], tile, 32);
        SetAtomicMin<TestType>();
        DataCopy(global(sums)[64], tile, 32);
        SetAtomicNone();
      },
      3);
  CHECK(run.codes() == no_findings);
  for (int lane = 0; lane < 32; ++lane) {
    CHECK(static_cast<int>(sums.data[lane]) == 3 * lane + 6);
    CHECK(static_cast<int>(sums.data[32 + lane]) == std::max(3, lane + 2));
    CHECK(static_cast<int>(sums.data[64 + lane]) == std::min(3, lane));
  }
}

TEST_CASE("The atomic mode outlives its kernel, until a TPipe resets it") {
  CheckedRig rig;
  const auto sums = rig.gm(std::vector<float>(8, 1));
  const auto store_twos = [&] {
    Duplicate(local<float>(0, 8), 2, 8);
    drain();
    DataCopy(global(sums), local<float>(0, 8), 8);
  };
  CHECK(rig.check([] { SetAtomicAdd<float>(); }).codes() == Strings{"atomic-left-on"});
  rig.check(store_twos);
  CHECK(sums.data[0] == 3);
  rig.check([&] {
    const TPipe pipe;
    store_twos();
  });
  CHECK(sums.data[0] == 2);
}

TEST_CASE("Fill writes exactly its elements, over several tiles") {
  CheckedRig rig;
  const auto first = rig.gm(std::vector<float>(40002, 1));
  const auto second = rig.gm(std::vector<int16_t>(9000, 1));
  const auto run = rig.check([&] {
    const TPipe pipe;
    auto rest = global(first)[1];
    Fill(rest, 40000, 0.0f);
    InitOutput(global(second), 8999);
  });
  CHECK(run.codes() == no_findings);
  CHECK(std::count(first.data + 1, first.data + 40001, 0) == 40000);
  CHECK(first.data[0] + first.data[40001] == 2);
  CHECK(std::count(second.data, second.data + 9000, 0) == 8999);
}

TEST_CASE("Two fills with different values race for their tile, as on the device") {
  CheckedRig rig;
  const auto out = rig.gm<float>(128);
  CHECK(rig.check([&] {
             const TPipe pipe;
             InitGlobalMemory(global(out), 64, 1.0f);
             InitGlobalMemory(global(out)[64], 64, 2.0f);
           })
            .codes() == Strings{"write-after-read"});
}
