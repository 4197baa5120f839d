#include "tests/vector/trial.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

bool satisfies(CMPMODE mode, Exact a, Exact b) {
  const std::array by_mode{(a < b), (a > b), a == b, a <= b, a >= b, (a < b) || (a > b)};
  return by_mode[static_cast<size_t>(mode)];
}

Memory two_sources(Dice& dice, DType type) {
  Memory memory = Dice::memory();
  for (const uint32_t region : {region1, region2}) dice.fill(memory, type, region, Dice::reach);
  memory.forget_accesses();
  return memory;
}

BinaryRepeatParams strides_of(const Strided& dst, const Strided& a, const Strided& b) {
  return BinaryRepeatParams(dst.block_stride, a.block_stride, b.block_stride, dst.repeat_stride, a.repeat_stride,
                            b.repeat_stride);
}

TEMPLATE_TEST_CASE("A comparison packs a bit for every lane, whatever the mask says", "", half, float, int32_t) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  constexpr uint32_t lanes = 256 / sizeof(T);
  Dice dice(6);
  const Memory before = two_sources(dice, type);
  for (int round = 0; round < 48; ++round) {
    const CMPMODE mode = type == DType::s32 ? CMPMODE::EQ : static_cast<CMPMODE>(round % 6);
    const bool with_scalar = round / 6 % 2 == 0, by_count = round / 12 % 2 == 0;
    const Coverage coverage = dice.coverage(lanes, by_count ? Coverage::Form::count : Coverage::Form::lanes);
    const Strided a = dice.strided(1, type, coverage, false), b = dice.strided(2, type, coverage, false);
    const uint64_t scalar = encode(type, dice.between(0, 3));
    CAPTURE(round);
    Memory expected = before;
    for (uint32_t byte = 0; byte < coverage.repeats * lanes / 8; ++byte) {
      uint64_t bits = 0;
      for (uint32_t index = byte * 8; index < byte * 8 + 8; ++index) {
        const auto lane_of = [&](const Strided& src) {
          return expected.get(type, src.bit(type, index / lanes, index % lanes));
        };
        bits |= uint64_t{satisfies(mode, lane_of(a), with_scalar ? decode(type, scalar) : lane_of(b))} << index % 8;
      }
      expected.set_element(DType::u8, 0, byte, bits);
    }
    require_same(attempt(before,
                         [&] {
                           const auto dst = at<uint8_t>(0);
                           const auto x = at<T>(a.address), y = at<T>(b.address);
                           const T value = vec::scalar_of_bits<T>(scalar);
                           if (by_count) {
                             const uint32_t count = coverage.repeats * lanes;
                             return with_scalar ? CompareScalar(dst, x, value, mode, count)
                                                : Compare(dst, x, y, mode, count);
                           }
                           if (!with_scalar)
                             return Compare(dst, x, y, mode, coverage.number, coverage.repeats, strides_of(a, a, b));
                           Compares(dst, x, value, mode, coverage.number, coverage.repeats,
                                    UnaryRepeatParams(1, a.block_stride, 8, a.repeat_stride));
                         }),
                 expected);
  }
}

TEST_CASE("A long comparison goes in parts of 252 repeats") {
  const Trial trial = attempt([] { Compares(at<uint8_t>(0), at<float>(region1), 0.0F, CMPMODE::EQ, 300 * 64); });
  CHECK(trial.sequence() == "vcmpvs vcmpvs");
  CHECK(trial.written_ranges() == "[0,2400)");
}

TEMPLATE_TEST_CASE("Select takes its bits from the register or from UB, as its mode says", "", half, float) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  constexpr uint32_t lanes = 256 / sizeof(T);
  Dice dice(7);
  Memory before = two_sources(dice, type);
  for (int round = 0; round < 36; ++round) {
    const auto mode = static_cast<SELMODE>(round % 3);
    const bool with_scalar = mode == SELMODE::VSEL_TENSOR_SCALAR_MODE;
    const Coverage coverage = dice.coverage(lanes, static_cast<Coverage::Form>(round % 4));
    const Strided dst = dice.strided(0, type, coverage, true), a = dice.strided(1, type, coverage, false),
                  b = dice.strided(2, type, coverage, false);
    const uint64_t scalar = dice.element(type);
    CAPTURE(round);
    Memory expected = before;
    for (uint32_t index = 0; index < coverage.repeats * lanes; ++index) {
      const uint32_t repeat = index / lanes, lane = index % lanes,
                     bit = mode == SELMODE::VSEL_CMPMASK_SPR ? lane : index;
      if (!coverage.has(repeat, lane)) continue;
      const uint64_t other = with_scalar ? scalar : expected.bits(type, b.bit(type, repeat, lane));
      const bool first = (before.bytes[region3 + bit / 8] >> bit % 8 & 1) != 0;
      expected.set_bits(type, dst.bit(type, repeat, lane),
                        first ? expected.bits(type, a.bit(type, repeat, lane)) : other);
    }
    const auto select = [&](const auto& second) {
      if (coverage.form == Coverage::Form::count)
        return Select(at<T>(dst.address), at<uint8_t>(region3), at<T>(a.address), second, mode, coverage.number);
      Select(at<T>(dst.address), at<uint64_t>(region3), at<T>(a.address), second, mode, mask_for(coverage),
             coverage.repeats, strides_of(dst, a, b));
    };
    const Trial trial =
        attempt(before, [&] { with_scalar ? select(vec::scalar_of_bits<T>(scalar)) : select(at<T>(b.address)); });
    require_values(trial, expected);
    const bool ends_with_barrier = coverage.form == Coverage::Form::count && !with_scalar;
    CHECK(trial.sequence() == std::string(mode == SELMODE::VSEL_CMPMASK_SPR ? "" : "vector_dup bar ") +
                                  "set_cmpmask bar vsel" + (ends_with_barrier ? " bar" : ""));
  }
}

TEST_CASE("A comparison into the register keeps the bits of disabled lanes, and Select can use it at once") {
  Memory before;
  before.set_values(DType::f32, region1, {1, 5, 1, 5});
  before.set_values(DType::f32, region2, {3, 3, 3, 3, 3, 3, 3, 3});
  before.set_values(DType::u8, region3, {0b10101100, 7});
  const Trial trial = attempt(before, [] {
    SetCmpMask(at<uint8_t>(region3));
    Compare(at<float>(region1), at<float>(region2), CMPMODE::LT, 4, {});
    GetCmpMask(at<uint8_t>(48));
    Select<float, SELMODE::VSEL_CMPMASK_SPR>(at<float>(0), at<float>(region1), at<float>(region2), 1, {});
  });
  CHECK(trial.after.values(DType::u8, 48, 2) == std::vector<Exact>{0b10100101, 7});
  CHECK(trial.after.values(DType::f32, 0, 5) == std::vector<Exact>{1, 3, 1, 3, 0});
}

TEST_CASE("Select without a mask finds its scalar, or the address of its bits, in the register") {
  Memory before;
  before.set_values(DType::f32, region1, {1, 2, 3});
  before.set_values(DType::f32, region2, {7, 8, 9});
  before.set_values(DType::u8, region3, {0b101});
  before.set_values(DType::u32, region3 + 32, {region3});
  const Trial trial = attempt(before, [] {
    SetVectorMask<float>(3);
    SetCmpMask(at<float>(region2));
    Select(at<float>(0), at<uint8_t>(region3), at<float>(region1), 1, {});
    SetCmpMask(at<uint32_t>(region3 + 32));
    Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(at<float>(32), at<float>(region1), at<float>(region2), 1, {});
  });
  CHECK(trial.after.values(DType::f32, 0, 3) == std::vector<Exact>{1, 7, 3});
  CHECK(trial.after.values(DType::f32, 32, 3) == std::vector<Exact>{1, 8, 3});
  CHECK(trial.read_ranges() == "[8192,8204) [16384,16400) [24576,24577) [24608,24624)");
}

}  // namespace
}  // namespace aivsim::test
