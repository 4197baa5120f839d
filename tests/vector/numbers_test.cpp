// The loops and the element types on their own: conversions, accuracy, and the same bits on every host.
#include <cmath>
#include <numeric>

#include "isa/vector/operations.h"
#include "tests/vector/trial.h"

namespace aivsim::test {
namespace {

using isa::Opcode;

/// Both builds of a loop must agree before their result counts.
template <typename Dst, typename Src>
std::vector<Dst> through_loop(Opcode code, DType dst, DType src, const std::vector<Src>& inputs, RoundMode mode = {}) {
  std::array<std::vector<Dst>, 2> results;
  const std::array loops{isa::find_loop(code, dst, src), isa::portable::find_loop(code, dst, src)};
  for (size_t build = 0; build < loops.size(); ++build) {
    results[build].resize(inputs.size());
    loops[build]({.dst = reinterpret_cast<uint8_t*>(results[build].data()),
                  .src0 = reinterpret_cast<const uint8_t*>(inputs.data()),
                  .lanes = static_cast<uint32_t>(inputs.size()),
                  .mode = static_cast<uint8_t>(mode)});
  }
  REQUIRE((results[0] == results[1]));
  return results[0];
}

std::vector<uint16_t> every_short() {
  std::vector<uint16_t> patterns(65536);
  std::iota(patterns.begin(), patterns.end(), 0);
  return patterns;
}

float widened_by_class(DType type, uint16_t bits) {
  return type == DType::f16 ? half::from_bits(bits).ToFloat() : bfloat16_t::from_bits(bits).ToFloat();
}

TEST_CASE("Every half and bfloat16_t widens exactly") {
  const DType type = GENERATE(DType::f16, DType::bf16);
  const std::vector<uint32_t> widened = through_loop<uint32_t>(Opcode::vconv, DType::f32, type, every_short());
  for (const uint16_t bits : every_short()) {
    const uint64_t expected = encode(DType::f32, decode(type, bits));
    if (widened[bits] != expected || encode(DType::f32, widened_by_class(type, bits)) != expected)
      FAIL("bits " << bits);
  }
  CHECK(widened[0x3C00] == (type == DType::f16 ? 0x3F800000 : 0x3C000000));
}

TEST_CASE("Floats on, between and beside every half and bfloat16_t narrow correctly in each mode") {
  const DType type = GENERATE(DType::f16, DType::bf16);
  const uint32_t infinity = encode(type, INFINITY);
  // Each finite value is followed by the next float, then those below, at and above the tie, and the last.
  constexpr uint32_t probes = 6;
  std::vector<uint32_t> inputs;
  for (uint32_t low = 0; low < infinity; ++low) {
    const Exact value = decode(type, low),
                next = low + 1 < infinity ? decode(type, low + 1) : 2 * value - decode(type, low - 1);
    const uint32_t on = encode(DType::f32, value), tie = encode(DType::f32, (value + next) / 2),
                   end = encode(DType::f32, next);
    for (const uint32_t sign : {0U, 0x80000000U}) {
      for (const uint32_t probe : {on, on + 1, tie - 1, tie, tie + 1, end - 1}) inputs.push_back(probe | sign);
    }
  }
  for (const RoundMode mode : {RoundMode::CAST_RINT, RoundMode::CAST_FLOOR, RoundMode::CAST_CEIL, RoundMode::CAST_ROUND,
                               RoundMode::CAST_TRUNC, RoundMode::CAST_ODD}) {
    const std::vector<uint16_t> results = through_loop<uint16_t>(Opcode::vconv, type, DType::f32, inputs, mode);
    for (uint32_t index = 0; index < inputs.size(); ++index) {
      const uint32_t low = index / (2 * probes), probe = index % probes, negative = index / probes % 2;
      bool up = probe > 0 && mode == (negative != 0 ? RoundMode::CAST_FLOOR : RoundMode::CAST_CEIL);
      if (mode == RoundMode::CAST_RINT) up = probe > 3 || (probe == 3 && low % 2 == 1);
      if (mode == RoundMode::CAST_ROUND) up = probe >= 3;
      if (mode == RoundMode::CAST_ODD) up = probe > 0 && low % 2 == 0;
      const uint32_t expected = negative << 15 | (low + (up ? 1 : 0));
      if (results[index] != expected) FAIL("mode " << static_cast<int>(mode) << ", bits " << inputs[index]);
      if (mode != RoundMode::CAST_RINT) continue;
      const float value = isa::float_of_bits(inputs[index]);
      if ((type == DType::f16 ? half(value).bits : bfloat16_t(value).bits) != expected)
        FAIL("class, bits " << inputs[index]);
    }
  }
}

TEST_CASE("Every half becomes the right integer in each mode") {
  for (const RoundMode mode : {RoundMode::CAST_RINT, RoundMode::CAST_FLOOR, RoundMode::CAST_CEIL, RoundMode::CAST_ROUND,
                               RoundMode::CAST_TRUNC}) {
    const auto words = through_loop<int32_t>(Opcode::vconv, DType::s32, DType::f16, every_short(), mode);
    const auto shorts = through_loop<int16_t>(Opcode::vconv, DType::s16, DType::f16, every_short(), mode);
    const auto bytes = through_loop<uint8_t>(Opcode::vconv, DType::u8, DType::f16, every_short(), mode);
    for (const uint16_t bits : every_short()) {
      const auto expected = static_cast<int32_t>(encode(DType::s32, decode(DType::f16, bits), mode, true));
      if (words[bits] != expected || shorts[bits] != std::clamp(expected, -32768, 32767) ||
          bytes[bits] != std::clamp(expected, 0, 255)) {
        FAIL("mode " << static_cast<int>(mode) << ", bits " << bits);
      }
    }
  }
}

TEST_CASE("Exp and Ln of float are within one unit in the last place") {
  std::vector<float> inputs{0.0F, -0.0F, 1.0F, INFINITY, -INFINITY, NAN, 88.72F, -103.9F};
  for (uint64_t bits = 0; bits < uint64_t{1} << 32; bits += 65537) inputs.push_back(isa::float_of_bits(bits));
  for (int step = -32768; step < 32768; ++step) inputs.push_back(static_cast<float>(step) / 331);
  const Opcode code = GENERATE(Opcode::vexp, Opcode::vln);
  const std::vector<uint32_t> results = through_loop<uint32_t>(code, DType::f32, DType::f32, inputs);
  for (size_t index = 0; index < inputs.size(); ++index) {
    const double exact = code == Opcode::vexp ? std::exp(double{inputs[index]}) : std::log(double{inputs[index]});
    if (results[index] != encode(DType::f32, exact, RoundMode::CAST_FLOOR) &&
        results[index] != encode(DType::f32, exact, RoundMode::CAST_CEIL) && !(exact == 0 && results[index] == 0)) {
      FAIL("at " << inputs[index]);
    }
  }
}

TEST_CASE("The estimates of 1 fall just short of it") {
  const std::vector<float> ones(8, 1.0F);
  CHECK(through_loop<float>(Opcode::vrec, DType::f32, DType::f32, ones)[0] == 0.998046875F);
  CHECK(through_loop<float>(Opcode::vrsqrt, DType::f32, DType::f32, ones)[0] == 0.998046875F);
}

TEST_CASE("The host's SIMD gives the bits of the portable loops, for every operation and type") {
  Dice dice(11);
  constexpr uint32_t types = static_cast<uint32_t>(DType::other), lanes = 256;
  std::vector<Memory> inputs(types, Dice::memory());
  for (uint32_t type = 0; type < types; ++type) {
    for (const uint32_t region : {region0, region1, region2})
      dice.fill(inputs[type], static_cast<DType>(type), region, lanes * 4);
  }
  size_t compared = 0;
  for (uint32_t index = 0; index < isa::all_operations().size() * types * types; ++index) {
    const auto code = static_cast<Opcode>(index / types / types);
    const auto dst = static_cast<DType>(index / types % types), src = static_cast<DType>(index % types);
    const std::array loops{isa::find_loop(code, dst, src), isa::portable::find_loop(code, dst, src)};
    REQUIRE((loops[0] == nullptr) == (loops[1] == nullptr));
    if (loops[0] == nullptr) continue;
    const uint8_t* data = inputs[index % types].bytes.data();
    const bool folds = isa::operation(code).behaviour == &isa::reducing;
    for (uint8_t variant = 0; variant < 14; ++variant, ++compared) {
      const bool flags = variant % 2 == 1;
      isa::LaneWork work{nullptr,
                         data + region1,
                         data + region2,
                         data + region3,
                         lanes,
                         2U << variant % 6,
                         dice.chance(2) ? dice.element(src) : variant,
                         static_cast<uint8_t>(variant / 2),
                         flags,
                         flags,
                         !flags};
      std::array<std::vector<uint8_t>, 2> results;
      for (size_t build = 0; build < loops.size(); ++build) {
        results[build].assign(data, data + lanes * 8);
        work.dst = results[build].data();
        loops[build](work);
        if (folds) results[build].resize(isa::repeat_bytes / work.fold);
      }
      if (results[0] != results[1])
        FAIL("opcode " << index / types / types << " from " << isa::name_of(src) << " to " << isa::name_of(dst));
    }
  }
  CHECK(compared > 2000);
}

TEST_CASE("Scalar conversions and bit counts") {
  using namespace AscendC;
  CHECK(Cast<float, int32_t, RoundMode::CAST_ROUND>(-2.5F) == -3);
  CHECK(ScalarCast<float, int32_t, RoundMode::CAST_RINT>(2.5F) == 2);
  CHECK(Cast<float, int32_t, RoundMode::CAST_CEIL>(3e9F) == INT32_MAX);
  CHECK(Cast<float, half, RoundMode::CAST_ODD>(2048.5F).ToFloat() == 2050);
  CHECK(ToFloat(ToBfloat16(257.0F)) == 256);
  CHECK(GetBitCount<0>(0xF0) == 60);
  CHECK(CountLeadingZero(0) == 64);
  CHECK(CountLeadingZero(0xFF) == 56);
  CHECK(GetSFFValue<1>(0x28) == 3);
  CHECK(GetSFFValue<0>(~uint64_t{0}) == -1);
  CHECK(CountBitsCntSameAsSignBit(0x0F00000000000000) == 3);
  CHECK(CountBitsCntSameAsSignBit(-1) == -1);
}

TEST_CASE("Scalar arithmetic on half stays in half unless it meets a float") {
  CHECK((half(2048) + half(1) + half(1)).ToFloat() == 2048);
  CHECK(half(2048) + 1.0F == 2049.0F);
  // Going through float would round this to a tie first.
  CHECK(half(2049.0000001).ToFloat() == 2050);
  CHECK(static_cast<int>(int4b_t(-3)) == -3);
}

}  // namespace
}  // namespace aivsim::test
