#include "tests/vector/reference.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace aivsim::test {
namespace {

struct FloatFormat {
  explicit FloatFormat(DType type)
      : fraction_bits(type == DType::f32   ? 23
                      : type == DType::f16 ? 10
                                           : 7),
        bias(type == DType::f16 ? 15 : 127),
        sign(uint64_t{1} << (isa::bits_of(type) - 1)),
        infinity(static_cast<uint64_t>(2 * bias + 1) << fraction_bits) {}

  int fraction_bits, bias;
  uint64_t sign, infinity;
};

bool is_signed(DType type) {
  return type != DType::u8 && type != DType::u16 && type != DType::u32 && type != DType::u64;
}

uint64_t all_bits(DType type) { return ~uint64_t{0} >> (64 - isa::bits_of(type)); }

uint64_t encode_float(DType type, Exact value, RoundMode mode, bool saturate) {
  const FloatFormat format(type);
  saturate = saturate && type != DType::f32;
  if (std::isnan(value)) return saturate ? 0 : format.sign - 1;
  const uint64_t sign = std::signbit(value) ? format.sign : 0;
  if (std::isinf(value)) return sign | (format.infinity - (saturate ? 1 : 0));
  const int exponent = value == 0 ? 1 - format.bias : std::max(std::ilogb(value), 1 - format.bias);
  const auto steps = static_cast<uint64_t>(std::abs(whole(std::ldexp(value, format.fraction_bits - exponent), mode)));
  const uint64_t size = (static_cast<uint64_t>(exponent + format.bias - 1) << format.fraction_bits) + steps;
  const bool stays_finite = saturate || mode == RoundMode::CAST_TRUNC || mode == RoundMode::CAST_ODD ||
                            mode == (sign != 0 ? RoundMode::CAST_CEIL : RoundMode::CAST_FLOOR);
  return sign | std::min(size, format.infinity - (stays_finite ? 1 : 0));
}

}  // namespace

bool is_float(DType type) { return type == DType::f16 || type == DType::bf16 || type == DType::f32; }

Exact decode(DType type, uint64_t bits) {
  bits &= all_bits(type);
  if (!is_float(type)) {
    const bool negative = is_signed(type) && bits >> (isa::bits_of(type) - 1) != 0;
    return negative ? -static_cast<Exact>(all_bits(type) - bits) - 1 : static_cast<Exact>(bits);
  }
  const FloatFormat format(type);
  const uint64_t size = bits & (format.sign - 1), one = uint64_t{1} << format.fraction_bits;
  if (size > format.infinity) return NAN;
  const int exponent = static_cast<int>(size / one);
  const Exact magnitude = size == format.infinity
                              ? INFINITY
                              : std::ldexp(static_cast<Exact>(size % one + (exponent != 0 ? one : 0)),
                                           std::max(exponent, 1) - format.bias - format.fraction_bits);
  return size == bits ? magnitude : -magnitude;
}

Exact whole(Exact value, RoundMode mode) {
  switch (mode) {
    case RoundMode::CAST_FLOOR:
      return std::floor(value);
    case RoundMode::CAST_CEIL:
      return std::ceil(value);
    case RoundMode::CAST_ROUND:
      return std::round(value);
    case RoundMode::CAST_TRUNC:
      return std::trunc(value);
    case RoundMode::CAST_ODD:
      return std::trunc(value) == value ? value : 2 * std::floor(value / 2) + 1;
    default:
      return std::rint(value);
  }
}

uint64_t encode(DType type, Exact value, RoundMode mode, bool saturate) {
  if (is_float(type)) return encode_float(type, value, mode, saturate);
  if (std::isnan(value) || (std::isinf(value) && !saturate)) return 0;
  const auto range = static_cast<Exact>(all_bits(type)) + 1;
  const Exact least = is_signed(type) ? -range / 2 : 0;
  value = saturate ? std::clamp(whole(value, mode), least, least + range - 1) : std::fmod(whole(value, mode), range);
  return static_cast<uint64_t>(value < 0 ? value + range : value);
}

uint64_t Memory::bits(DType type, uint64_t bit) {
  uint64_t value = 0;
  std::memcpy(&value, &bytes.at(bit / 8), isa::bytes_of(type));
  std::memset(&read[bit / 8], 1, isa::bytes_of(type));
  return value >> bit % 8 & all_bits(type);
}

void Memory::set_bits(DType type, uint64_t bit, uint64_t value) {
  if (type == DType::s4) value = (bytes[bit / 8] & 0xF0 >> bit % 8) | (value & 15) << bit % 8;
  std::memcpy(&bytes.at(bit / 8), &value, isa::bytes_of(type));
  std::memset(&written[bit / 8], 1, isa::bytes_of(type));
}

void Memory::set_values(DType type, uint32_t address, const std::vector<Exact>& values) {
  for (size_t index = 0; index < values.size(); ++index) set_element(type, address, index, encode(type, values[index]));
}

std::vector<Exact> Memory::values(DType type, uint32_t address, size_t count) const {
  Memory copy = *this;
  std::vector<Exact> found(count);
  for (size_t index = 0; index < count; ++index) found[index] = decode(type, copy.element(type, address, index));
  return found;
}

void Memory::forget_accesses() {
  std::memset(read.data(), 0, size);
  std::memset(written.data(), 0, size);
}

bool Coverage::has(uint32_t repeat, uint32_t lane) const {
  if (form == Form::bits) return (words[lane / 64] >> lane % 64 & 1) != 0;
  return (form == Form::lanes ? lane : repeat * per_repeat + lane) < number;
}

uint64_t Dice::element(DType type) {
  const uint32_t kind = between(0, 15);
  if (kind < 4) return word() & all_bits(type);
  if (kind == 4) {
    constexpr std::array<Exact, 8> extremes{0.0L, -0.0L, INFINITY, -INFINITY, NAN, 65504, 0x1p31L, 0x1p-24L};
    return encode(type, extremes[between(0, 7)], RoundMode::CAST_RINT, !is_float(type));
  }
  const Exact steps = static_cast<Exact>(between(0, 4000)) - 2000;
  return encode(type, kind < 8 ? std::trunc(steps / 200) / 2 : kind < 12 ? steps / 300 : steps * 1.5L);
}

Memory Dice::memory() {
  static const Memory noise = [] {
    Memory made;
    Dice dice(1);
    for (uint8_t& byte : made.bytes) byte = static_cast<uint8_t>(dice.word());
    return made;
  }();
  return noise;
}

void Dice::fill(Memory& memory, DType type, uint32_t address, uint32_t bytes) {
  for (uint32_t index = 0; index < bytes * 8 / isa::bits_of(type); ++index) {
    memory.set_element(type, address, index, element(type));
  }
}

Coverage Dice::coverage(uint32_t per_repeat, Coverage::Form form) {
  Coverage made{form, per_repeat, between(1, 3), 0, {word(), per_repeat > 64 ? word() : 0}};
  made.number = chance(3) ? per_repeat : between(1, per_repeat);
  if (form == Coverage::Form::count || form == Coverage::Form::counter) made.number += (made.repeats - 1) * per_repeat;
  if (chance(3)) made.words = {made.words[0] & word() & word() & word(), made.words[1] & 0xFF00};
  if (chance(6)) made.words = {0x5555555555555555, per_repeat > 64 ? 0x5555555555555555U : 0};
  return made;
}

Strided Dice::strided(uint32_t region, DType type, const Coverage& coverage, bool is_dst) {
  const uint32_t address = region * Memory::region + 32 * between(0, 7);
  const uint32_t blocks = coverage.per_repeat * isa::bits_of(type) / 256;
  if (coverage.form == Coverage::Form::count || chance(3)) return {address, 1, blocks};
  if (!is_dst) return {address, between(0, 3), between(0, 24)};
  if (chance(4)) return {address, coverage.repeats, 1};
  const uint32_t block_stride = between(1, 3);
  return {address, block_stride, blocks * block_stride + between(0, 2)};
}

}  // namespace aivsim::test
