// Worked examples, the sticky registers, what A2 forbids, and how undefined bytes travel.
#include <cmath>

#include "aivsim/copy.h"
#include "aivsim/vector_intrinsics.h"
#include "tests/vector/trial.h"

namespace aivsim::test {
namespace {

using namespace AscendC;
using Values = std::vector<Exact>;
using MaskWords = std::array<uint64_t, 2>;

const MaskWords full_mask{~uint64_t{0}, ~uint64_t{0}};

Memory ramp(DType type, size_t count) {
  Values values(count);
  for (size_t index = 0; index < count; ++index) values[index] = index;
  Memory memory;
  memory.set_values(type, region1, values);
  return memory;
}

TEST_CASE("Strides lead from start to start, and the mask stays as the call left it") {
  const Trial trial = attempt([] { Adds(at<half>(0), at<half>(region1), half(1), 20, 2, {2, 1, 16, 8}); });
  CHECK(trial.read_ranges() == "[8192,8232) [8448,8488)");
  CHECK(trial.written_ranges() == "[0,32) [64,72) [512,544) [576,584)");
  CHECK(trial.control.mask == MaskWords{0xFFFFF, 0});
}

TEST_CASE("In counter mode the bits of a contiguous mask are read as a count") {
  const Trial trial = attempt([] {
    SetMaskCount();
    Add(at<half>(0), at<half>(region1), at<half>(region2), 5, 9, {});
  });
  CHECK(trial.written_ranges() == "[0,62)");
  CHECK(trial.control.counter_mode);
}

TEST_CASE("A count is one instruction, and leaves normal mode and a full mask") {
  const Trial trial = attempt([] {
    SetMaskCount();
    Add(at<float>(0), at<float>(region1), at<float>(region2), 130);
  });
  CHECK(trial.sequence() == "vadd");
  CHECK(trial.run.named("vadd").at(0).instruction.as<isa::VectorInstruction>()->repeats == 3);
  CHECK(trial.written_ranges() == "[0,520)");
  CHECK(!trial.control.counter_mode);
  CHECK(trial.control.mask == full_mask);
}

TEST_CASE("Without isSetMask a count is ignored") {
  const Trial trial = attempt([] {
    SetVectorMask<half>(1, 0b110);
    Muls<half, false>(at<half>(0), at<half>(region1), half(2), 1000);
  });
  CHECK(trial.written_ranges() == "[2,6) [128,130)");
  CHECK(trial.control.mask == MaskWords{0b110, 1});
}

TEST_CASE("No elements, repeats or lanes write nothing, and still take an instruction") {
  const Trial trial = attempt([] {
    Abs(at<float>(0), at<float>(region1), 0);
    Abs(at<float>(0), at<float>(region1), 64, 0, {});
    Abs(at<float>(0), at<float>(region1), 0, 3, {});
  });
  CHECK(trial.run.clean());
  CHECK(trial.sequence() == "vabs vabs vabs");
  CHECK(trial.written_ranges().empty());
}

TEST_CASE("Casts round ties by their mode, clamp, and turn NaN into 0") {
  Memory before;
  before.set_values(DType::f32, region1, {2.5, -2.5, 3e9, NAN});
  before.set_values(DType::f32, region2, {2049, 2051});
  const auto integers = [&](RoundMode mode) {
    return attempt(before, [&] { Cast(at<int32_t>(0), at<float>(region1), mode, 4); }).after.values(DType::s32, 0, 4);
  };
  CHECK(integers(RoundMode::CAST_RINT) == Values{2, -2, INT32_MAX, 0});
  CHECK(integers(RoundMode::CAST_ROUND) == Values{3, -3, INT32_MAX, 0});
  CHECK(integers(RoundMode::CAST_FLOOR) == Values{2, -3, INT32_MAX, 0});
  CHECK(integers(RoundMode::CAST_CEIL) == Values{3, -2, INT32_MAX, 0});
  CHECK(integers(RoundMode::CAST_TRUNC) == Values{2, -2, INT32_MAX, 0});
  const auto halves = [&](RoundMode mode) {
    return attempt(before, [&] { Cast(at<half>(0), at<float>(region2), mode, 2); }).after.values(DType::f16, 0, 2);
  };
  CHECK(halves(RoundMode::CAST_RINT) == Values{2048, 2052});
  CHECK(halves(RoundMode::CAST_ROUND) == Values{2050, 2052});
  CHECK(halves(RoundMode::CAST_ODD) == Values{2050, 2050});
}

TEST_CASE("A comparison drops the rest of its count, and a NaN is not even unequal") {
  Memory before = ramp(DType::f32, 100);
  before.set_element(DType::f32, region1, 1, encode(DType::f32, NAN));
  const Trial trial = attempt(before, [] { Compares(at<uint8_t>(0), at<float>(region1), 3.0F, CMPMODE::NE, 100); });
  CHECK(trial.after.values(DType::u8, 0, 9) == Values{0xF5, 255, 255, 255, 255, 255, 255, 255, 0});
  CHECK(trial.finding() == "bad-argument: Compares takes whole repeats of 64 elements, so it compares 64 of these 100");
}

TEST_CASE("Select reuses the same bits in mode 0, and overwrites the reserved tail in mode 2") {
  Memory before;
  before.set_values(DType::f32, region1, Values(128, 1));
  before.set_values(DType::u64, region3, {0x0101010101010101, 0x0202020202020202});
  const SELMODE mode = GENERATE(SELMODE::VSEL_CMPMASK_SPR, SELMODE::VSEL_TENSOR_TENSOR_MODE);
  const Trial trial = attempt(
      before, [&] { Select(at<float>(0), at<uint8_t>(region3), at<float>(region1), at<float>(region2), mode, 128); });
  Values expected(128);
  for (size_t index = 0; index < 128; index += 8)
    expected[index + (index >= 64 && mode != SELMODE::VSEL_CMPMASK_SPR ? 1 : 0)] = 1;
  CHECK(trial.after.values(DType::f32, 0, 128) == expected);
  if (mode == SELMODE::VSEL_CMPMASK_SPR) return;
  const auto filled = trial.run.named("vector_dup").at(0).instruction;
  REQUIRE(filled.accesses.size() == 1);
  CHECK(filled.accesses[0].bytes == isa::Footprint::of(188416, 128));
}

TEST_CASE("A sum is rounded at each node of its tree") {
  Memory before;
  before.set_values(DType::f16, region1, {2048, 1, 1, 1});
  before.set_values(DType::f16, region2, {60000, 60000, -30000, 100});
  const Trial trial = attempt(before, [] {
    WholeReduceSum(at<half>(0), at<half>(region1), 4, 1, 1, 1, 8);
    SetCtrlSpr<48, 48>(0);
    WholeReduceSum(at<half>(2), at<half>(region2), 4, 1, 1, 1, 8);
  });
  CHECK(trial.after.values(DType::f16, 0, 2) == Values{2050, 35584});
}

TEST_CASE("The maximum of a repeat comes with the raw bits of its first index") {
  Memory before;
  before.set_values(DType::f16, region1, {1, 9, 9, 2});
  before.set_values(DType::f16, region1 + 256, {7, 3, 8, 8});
  const Trial trial = attempt(before, [] {
    WholeReduceMax(at<half>(0), at<half>(region1), 4, 2, 1, 1, 8);
    WholeReduceMax(at<half>(32), at<half>(region1), 4, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_INDEX);
  });
  CHECK(trial.written_ranges() == "[0,8) [32,40)");
  CHECK(trial.after.values(DType::u16, 0, 4) == Values{0x4880, 1, 0x4800, 2});
  CHECK(trial.after.values(DType::u32, 32, 2) == Values{1, 2});
}

TEST_CASE("A block with no enabled lane gets no sum") {
  Memory before;
  before.set_values(DType::f32, region1, Values(128, 1));
  before.set_values(DType::f16, region2, Values(256, 1));
  const Trial trial = attempt(before, [] {
    BlockReduceSum(at<float>(0), at<float>(region1), 2, 20, 1, 1, 8);
    BlockReduceSum(at<half>(64), at<half>(region2), 2, 20, 1, 1, 8);
  });
  CHECK(trial.written_ranges() == "[0,12) [32,44) [64,68) [80,84)");
  CHECK(trial.after.values(DType::f32, 32, 3) == Values{8, 8, 4});
  CHECK(trial.after.values(DType::f16, 80, 2) == Values{16, 4});
}

TEST_CASE("GatherMask leaves its count behind as a mask of bits") {
  uint64_t kept = 0;
  const Trial trial = attempt(ramp(DType::f32, 128), [&] {
    GatherMask(at<float>(0), at<float>(region1), 2, true, 6, {1, 2, 8, 0}, kept);
    Duplicate<float, false>(at<float>(64), 1.0F, MASK_PLACEHOLDER, 1, 1, 8);
  });
  CHECK(trial.after.values(DType::f32, 0, 6) == Values{1, 3, 5, 65, 67, 69});
  CHECK(kept == 6);
  CHECK(trial.written_ranges() == "[0,24) [68,76)");
}

TEST_CASE("TransDataTo5HD adds its strides before a single repeat") {
  const auto transposed = [](uint8_t repeats) {
    uint64_t dst[16], src[16];
    for (uint64_t row = 0; row < 16; ++row) src[row] = region1 + (dst[row] = 32 * row);
    return attempt([&] { TransDataTo5HD<half>(dst, src, {false, false, repeats, 32, 16}); });
  };
  CHECK(transposed(1).read_ranges() == "[8704,9216)");
  CHECK(transposed(1).written_ranges() == "[1024,1536)");
  CHECK(transposed(2).read_ranges() == "[8192,9216)");
  CHECK(transposed(2).written_ranges() == "[0,512) [1024,1536)");
}

TEST_CASE("Evenly spaced lanes need one footprint, however many repeats there are") {
  const uint64_t even[2] = {0x5555555555555555, 0x5555555555555555};
  const Trial trial = attempt([&] { Duplicate(at<half>(0), half(1), even, 20, 1, 8); });
  CHECK(trial.run.named("vector_dup").at(0).instruction.accesses.size() == 1);
}

TEST_CASE("Operands may share bytes in the ways that A2 allows") {
  const Memory before = ramp(DType::f32, 1024);
  const auto x = at<float>(region1);
  const auto values = [&](DType type, const std::function<void()>& calls) {
    const Trial trial = attempt(before, calls);
    CHECK(trial.finding().empty());
    return trial.after.values(type, region1, 2);
  };
  CHECK(values(DType::f32, [&] { Add(x, x, x[512], 512); }) == Values{512, 514});
  CHECK(values(DType::f32, [&] { Add(x, x, x[32], 32, 8, {}); }) == Values{32, 34});
  CHECK(values(DType::f32, [&] { Add(x, x[64], x, 64, 3, {1, 1, 1, 0, 8, 0}); }) == Values{384, 388});
  CHECK(values(DType::f32, [&] { Adds(x, x[64], 0.0F, 640); }) == Values{64, 65});
  CHECK(values(DType::f16, [&] { Cast(at<half>(region1), x, RoundMode::CAST_NONE, 1024); }) == Values{0, 1});
  CHECK(values(DType::f32, [&] {
          Cast(at<half>(region1 + 2048), x[8], RoundMode::CAST_NONE, 8);
          Cast(x, at<half>(region1 + 2048), RoundMode::CAST_NONE, 1024);
        }) == Values{8, 9});
  CHECK(values(DType::f32, [&] { WholeReduceSum(x, x, 2, 16, 1, 1, 8); }) == Values{1, 129});
}

#define CHECK_FINDING(call, text) CHECK(attempt([&] { call; }).finding() == text)

TEST_CASE("Operands that share bytes in other ways are reported") {
  const auto x = at<float>(0), y = at<float>(region1);
  CHECK_FINDING(Adds(x[8], x, 1.0F, 64),
                "bad-argument: the destination of Adds at 0x20 overlaps its source at 0x0 only in part, which leaves "
                "the result undefined");
  CHECK_FINDING(Abs(x[64], x, 128),
                "bad-argument: the destination of Abs at 0x100 overlaps its source at 0x0, so repeat 1 reads what an "
                "earlier one wrote");
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] {
             Add(x, x, y, 64, 2, {1, 1, 1, 0, 0, 8});
           },
           [&] {
             Div(x, y, x, 64, 2, {1, 1, 1, 0, 8, 0});
           },
           [&] { Cast(x, at<half>(0), RoundMode::CAST_NONE, 128); }, [&] { Axpy(x, at<half>(0), half(2), 8); },
           [&] { Brcb(x, x, 1, {}); }, [&] { Gather(x, x, at<uint32_t>(region1), 0, 8); },
           [&] {
             Abs(x, y, 16, 1, {0, 1, 8, 8});
           },
           [&] {
             Transpose(x, x, at<uint8_t>(region1), {1, 2, 1, 8, TransposeType::TRANSPOSE_NCHW2NHWC});
           },
           [&] {
             const uint16_t lengths[4] = {4, 4};
             MrgSort(x, {y, x[8], {}, {}}, {lengths, false, 3, 1});
           }}) {
    const Trial trial = attempt(call);
    INFO(trial.sequence());
    CHECK(trial.run.raised(isa::Code::bad_argument));
    CHECK(trial.run.result.completed);
  }
}

TEST_CASE("An argument outside its range is reported by name, and the launch goes on") {
  const auto x = at<float>(0), y = at<float>(region1);
  const auto integers = at<int32_t>(region2);
  const auto bits = at<uint8_t>(region3);
  const uint16_t lengths[4] = {4, 4, 4, 4};
  uint64_t kept = 0;
  CHECK_FINDING(Abs(x, y, 65, 1, {}), "bad-argument: the mask of Abs is 65, and one repeat has only 64 lanes");
  CHECK_FINDING(Abs(x, y, 64, 260, {}), "bad-argument: Abs takes 0 to 255 repeats, so the device runs these 260 as 4");
  CHECK_FINDING(Abs(x, y, -8), "bad-argument: the count of Abs is -8");
  CHECK_FINDING(SetVectorMask<half>(200), "bad-argument: the length is 200, and SetVectorMask takes at most 128");
  CHECK_FINDING(ShiftLeft(integers, integers, -1, 8),
                "bad-argument: ShiftLeft shifts int32_t by 0 to 32 bits, not by -1");
  CHECK_FINDING(Cast(integers, x, RoundMode::CAST_NONE, 8),
                "bad-argument: A2 has no Cast from float to int32_t with CAST_NONE, so the call does nothing");
  CHECK_FINDING(Cast(at<int4b_t>(0), at<half>(region1), RoundMode::CAST_NONE, 7),
                "bad-argument: this Cast takes only one of two int4b_t elements that share a byte");
  CHECK_FINDING(SetDeqScale(1.0F, 256, true), "bad-argument: the offset of SetDeqScale is 256, outside -256 to 255");
  CHECK_FINDING(Compare(bits, integers, integers, CMPMODE::LT, 64),
                "bad-argument: for int32_t, Compare tests for equality whatever its mode says");
  CHECK_FINDING(Select(x, bits, y, 1.0F, SELMODE::VSEL_CMPMASK_SPR, 8),
                "bad-argument: the mode of Select does not fit its second choice, which is a scalar");
  CHECK_FINDING(GatherMask(x, y, 8, false, 0, {1, 1, 8, 8}, kept),
                "bad-argument: the pattern of GatherMask is 8; the built-in ones are 1 to 7");
  CHECK_FINDING(MrgSort(x, {y, y, y, y}, {lengths, false, 1, 1}),
                "bad-argument: validBit is 1, and MrgSort takes 3, 7 or 15");
  CHECK_FINDING(MrgSort(x, {y, y, y, y}, {lengths, false, 15, 2}),
                "bad-argument: MrgSort repeats only over four adjacent lists of one length, without suspension");
  CHECK_FINDING(Transpose(x, y, at<uint8_t>(region3, 512), {1, 2, 1, 8, TransposeType::TRANSPOSE_NCHW2NHWC}),
                "bad-argument: the temporary tensor of this Transpose has 512 bytes, and the device needs 2048");
  CHECK_FINDING(Scatter(x, y, at<uint32_t>(region2), 0, 8),
                "bad-argument: Scatter compiles for A2 and does nothing there");
}

TEST_CASE("A bad address ends the launch") {
  const auto x = at<float>(0), y = at<float>(region1);
  const auto offsets = at<uint32_t>(region2);
  const auto gather_from = [&](uint32_t offset) {
    offsets.SetValue(2, offset);
    Gather(x, y, offsets, 0, 8);
  };
  uint64_t kept = 0;
  CHECK_FINDING(Add(x, y, y[4], 8),
                "misaligned: the second source of Add starts at UB address 0x2010, 16 bytes past a 32-byte boundary");
  CHECK_FINDING(
      WholeReduceMax(x[1], y, 8, 1, 1, 1, 8),
      "misaligned: the destination of WholeReduceMax starts at UB address 0x4, 4 bytes past a 8-byte boundary");
  CHECK_FINDING(gather_from(6),
                "misaligned: offset 2 of this gather is 6, which leads to UB address 0x2006, not a multiple of 4");
  CHECK_FINDING(gather_from(1 << 20), "out-of-bounds: offset 2 of this gather is 1048576, which leads outside UB");
  CHECK_FINDING(Abs(LocalTensor<float>(), y, 8),
                "bad-argument: the destination of Abs is a LocalTensor that was never given memory");
  CHECK_FINDING(Abs(x, y, 1 << 30), "out-of-bounds: Abs is given 1073741824 elements, far more than UB holds");
  CHECK_FINDING(
      SetMaskCount();
      Abs(x, y, 64, 1, {}),
      "bad-argument: Abs runs in counter mode, and so takes the mask 0xffffffffffffffff for a number of elements");
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] {
             Abs(x, y, 64, 255, {1, 1, 255, 8});
           },
           [&] { Cast(at<half>(0), y, RoundMode::CAST_NONE, 0xFFFFFFF8); },
           [&] { Compares(at<uint8_t>(0), y, 1.0F, CMPMODE::EQ, 0xFFFFFF00); },
           [&] { ReduceMax(x, y, at<float>(region2), INT32_MAX); },
           [&] { ReduceSum(x, y, at<float>(region2), 64, INT32_MAX, 0); }, [&] { CreateVecIndex(x, 0, 0xFFFFFFFF); },
           [&] {
             GatherMask(x, y, 7, false, 0, {1, 65535, 0, 0}, kept);
           },
           [&] {
             GatherMask(x, y, 7, true, 0xFFFFFFFF, {1, 1, 8, 0}, kept);
           },
           [&] {
             DataCopy(x, y, DataCopyParams{4000, 65535, 65535, 0});
           },
           [&] { Sort32(at<float>(196608 - 128), y, offsets, 1); }}) {
    const Trial trial = attempt(call);
    INFO(trial.finding());
    CHECK(trial.run.raised(isa::Code::out_of_bounds));
    CHECK(!trial.run.result.completed);
  }
}

TEST_CASE("Undefined bytes follow the lanes that they are in") {
  // Ten of its elements are defined: 0 to 9.
  const auto ragged = at<float>(unwritten);
  const auto x = at<float>(0), zeros = at<float>(region2);
  const auto bits = at<uint8_t>(unwritten + 1024);
  Memory before = ramp(DType::f32, 10);
  before.set_values(DType::u32, region3, {36, 40, 0});
  const auto undefined_after = [&](const std::function<void()>& calls) {
    const Trial trial = attempt(before, [&] {
      Adds(ragged, at<float>(region1), 0.0F, 10);
      calls();
    });
    CHECK(trial.finding().empty());
    return trial.undefined_ranges();
  };
  uint64_t kept = 0;
  CHECK(undefined_after([&] { Add(x, zeros, ragged, 200); }) == "[40,800)");
  CHECK(undefined_after([&] { Add(x, zeros, ragged, 200), Duplicate(x[8], 0.0F, 64); }) == "[288,800)");
  const auto with_second_stretch = [&] { Duplicate(ragged[24], 0.0F, 3); };
  CHECK(undefined_after([&] { with_second_stretch(), Abs(x, ragged, 32); }) == "[40,96) [108,128)");
  CHECK(undefined_after([&] { with_second_stretch(), DataCopy(x, ragged, 32); }) == "[40,96) [108,128)");
  CHECK(undefined_after([&] { Cast(at<half>(0), ragged, RoundMode::CAST_NONE, 16); }) == "[20,32)");
  CHECK(undefined_after([&] { Axpy(ragged, zeros, 1.0F, 16), DataCopy(x, ragged, 16); }) == "[40,64)");
  CHECK(undefined_after([&] { BlockReduceSum(x, ragged, 1, 24, 1, 1, 8); }) == "[4,12)");
  CHECK(undefined_after([&] { ReduceSum(x, ragged, zeros, 10), ReduceSum(x[1], ragged, zeros, 11); }) == "[4,8)");
  CHECK(undefined_after([&] { ReduceMax(x, ragged, at<float>(unwritten + 2048), 200, true); }) == "[0,8)");
  CHECK(undefined_after([&] { Brcb(x, ragged, 2, {}); }) == "[320,512)");
  CHECK(undefined_after([&] { Gather(x, ragged, at<uint32_t>(region3), 0, 3); }) == "[4,8)");
  CHECK(undefined_after([&] { Gather(x, zeros, at<uint32_t>(unwritten + 64), 0, 3); }) == "[0,12)");
  CHECK(undefined_after([&] { GatherMask(x, ragged, 1, true, 16, {1, 1, 8, 0}, kept); }) == "[20,32)");
  CHECK(undefined_after([&] { Sort32(x, zeros, at<uint32_t>(unwritten), 1), Duplicate(x[24], 0.0F, 40); }) ==
        "[84,88) [92,96)");
  CHECK(undefined_after([&] { Transpose(at<half>(0), at<half>(unwritten)), Duplicate(x[40], 0.0F, 88); }) ==
        "[4,32) [36,64) [68,96) [100,128) [130,160)");
  const auto integers = ragged.ReinterpretCast<int32_t>();
  CHECK(undefined_after([&] {
          Sub(at<int32_t>(0), integers, integers, 99), Muls(at<int32_t>(512), integers, 0, 99);
        }).empty());
  CHECK(undefined_after([&] { Muls(x, ragged, 0.0F, 16); }) == "[40,64)");
  CHECK(undefined_after([&] {
          bits.SetValue(0, 1), Or(at<uint16_t>(0), bits.ReinterpretCast<uint16_t>(), at<uint16_t>(region2), 2);
        }) == "[1,4)");
  CHECK(undefined_after([&] { And(at<uint16_t>(0), at<uint16_t>(unwritten), at<uint16_t>(region2), 99); }).empty());
  // A byte of bits counts as defined if one of its lanes is, and a lane that is not chosen does no harm.
  const auto select_below = [&](float limit) {
    Compares(bits, ragged, limit, CMPMODE::LT, 64);
    Select(x, bits, ragged, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, 24);
  };
  CHECK(undefined_after([&] { select_below(-INFINITY); }) == "[64,96)");
}

TEST_CASE("The built-in instructions work under the mask that the kernel has set") {
  int64_t sum = 0;
  Memory before = ramp(DType::f32, 128);
  before.set_values(DType::u32, region3, {20, 12, 4});
  const Trial trial = attempt(before, [&] {
    auto* ub = reinterpret_cast<uint8_t*>(at<uint8_t>(0).GetPhyAddr());
    auto* x = reinterpret_cast<float*>(ub + region1);
    set_vector_mask(0, 0b111);
    vbrcb(reinterpret_cast<uint32_t*>(ub + region2), reinterpret_cast<uint32_t*>(x), 1, 8, 1);
    vgather(reinterpret_cast<uint32_t*>(ub), reinterpret_cast<uint32_t*>(ub + region3), region1, 8, 1);
    vconv_f322s64r(reinterpret_cast<int64_t*>(ub + 64), x, 1, 1, 1, 8, 4);
    vcadd(x, x, 2, 1, 1, 8, true);
    sum = get_acc_val();
  });
  CHECK(trial.finding().empty());
  CHECK(trial.written_ranges() == "[0,12) [64,88) [16384,16640)");
  CHECK(trial.after.values(DType::f32, 0, 3) == Values{5, 3, 1});
  CHECK(trial.after.values(DType::s64, 64, 3) == Values{0, 1, 2});
  CHECK(isa::float_of_bits(sum) == 198);
}

TEST_CASE("The built-in instructions sort, transpose, scale and gather blocks") {
  int64_t extreme = 0;
  Memory before = ramp(DType::f16, 256);
  before.set_values(DType::u32, region3, {64, 32});
  const Trial trial = attempt(before, [&] {
    auto* ub = reinterpret_cast<uint8_t*>(at<uint8_t>(0).GetPhyAddr());
    const auto halves = [&](uint32_t address) { return reinterpret_cast<half*>(ub + address); };
    const auto shorts = [&](uint32_t address) { return reinterpret_cast<uint16_t*>(ub + address); };
    auto* words = reinterpret_cast<uint32_t*>(ub + region3);
    set_vector_mask(0, 0b11);
    vtranspose(shorts(0), shorts(region1));
    vbitsort(halves(512), halves(region1), words, 1);
    vgatherb(shorts(1024), words, region1, 8, 1, 1);
    set_deqscale(half(0.5F));
    vconv_deq(halves(1280), reinterpret_cast<int32_t*>(words), 1, 1, 1, 4, 8);
    vsubrelu(halves(1312), halves(1024), halves(1280), 1, 1, 1, 1, 8, 8, 8);
    vcmax(halves(1344), halves(region1), 2, 1, 1, 8, Order_t::ONLY_VALUE);
    extreme = get_max_min_cnt();
  });
  CHECK(trial.finding().empty());
  CHECK(trial.after.values(DType::f16, 0, 2) == Values{0, 16});
  CHECK(trial.after.values(DType::f16, 512, 5) == Values{31, 0, 0, 0, 30});
  CHECK(trial.after.values(DType::f16, 1024 + 30, 2) == Values{47, 16});
  CHECK(trial.after.values(DType::f16, 1280, 2) == Values{32, 16});
  CHECK(trial.after.values(DType::f16, 1312, 2) == Values{0, 17});
  CHECK(extreme == (int64_t{129} << 32 | half(129).bits));
}

}  // namespace
}  // namespace aivsim::test
