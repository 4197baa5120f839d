// A slow model of numbers, lanes and UB that shares no code with the vector unit.
#pragma once

#include <random>
#include <vector>

#include "aivsim/vector/params.h"
#include "isa/machine.h"

namespace aivsim::test {

using AscendC::RoundMode;
using isa::DType;

/// Holds every value of every element type exactly.
using Exact = long double;

bool is_float(DType type);
Exact decode(DType type, uint64_t bits);
Exact whole(Exact value, RoundMode mode);
/// Floats overflow as IEEE 754 says, unless they saturate. Integers wrap, unless they saturate.
uint64_t encode(DType type, Exact value, RoundMode mode = RoundMode::CAST_RINT, bool saturate = false);
inline Exact rounded(DType type, Exact value, bool saturate = false) {
  return decode(type, encode(type, value, RoundMode::CAST_RINT, saturate));
}

/// The start of UB, and which of its bytes were read and written.
class Memory {
 public:
  static constexpr uint32_t size = 32768;
  /// Tests keep each operand within one region.
  static constexpr uint32_t region = size / 4;

  /// The element that starts at this bit.
  uint64_t bits(DType type, uint64_t bit);
  void set_bits(DType type, uint64_t bit, uint64_t value);
  Exact get(DType type, uint64_t bit) { return decode(type, bits(type, bit)); }

  uint64_t element(DType type, uint32_t address, uint64_t index) { return bits(type, bit_of(type, address, index)); }
  void set_element(DType type, uint32_t address, uint64_t index, uint64_t value) {
    set_bits(type, bit_of(type, address, index), value);
  }
  void set_values(DType type, uint32_t address, const std::vector<Exact>& values);
  std::vector<Exact> values(DType type, uint32_t address, size_t count) const;
  void forget_accesses();

  std::vector<uint8_t> bytes = std::vector<uint8_t>(size);
  std::vector<uint8_t> read = bytes, written = bytes;

 private:
  static uint64_t bit_of(DType type, uint32_t address, uint64_t index) {
    return uint64_t{address} * 8 + index * isa::bits_of(type);
  }
};

struct Strided {
  uint32_t address, block_stride, repeat_stride;

  uint64_t bit(DType type, uint32_t repeat, uint32_t lane) const {
    const uint32_t per_block = 256 / isa::bits_of(type);
    return 8 * uint64_t{address + 32 * (repeat * repeat_stride + lane / per_block * block_stride)} +
           lane % per_block * isa::bits_of(type);
  }
};

/// One of the ways to say which lanes a call covers.
struct Coverage {
  enum class Form { count, lanes, bits, counter };

  bool has(uint32_t repeat, uint32_t lane) const;

  Form form;
  uint32_t per_repeat, repeats;
  /// Elements in all, or lanes in each repeat.
  uint32_t number;
  std::array<uint64_t, 2> words;
};

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t word() { return engine_(); }
  uint32_t between(uint32_t low, uint32_t high) { return low + static_cast<uint32_t>(word() % (high - low + 1)); }
  bool chance(uint32_t one_in) { return word() % one_in == 0; }

  /// Small numbers, ties, extremes, and any bits at all.
  uint64_t element(DType type);
  /// Random bytes throughout.
  static Memory memory();
  void fill(Memory& memory, DType type, uint32_t address, uint32_t bytes);
  Coverage coverage(uint32_t per_repeat, Coverage::Form form);
  Coverage coverage(uint32_t per_repeat) { return coverage(per_repeat, static_cast<Coverage::Form>(between(0, 3))); }
  /// A destination's blocks are distinct. A count makes any operand dense.
  Strided strided(uint32_t region, DType type, const Coverage& coverage, bool is_dst);

  /// No strided operand reaches further into its region.
  static constexpr uint32_t reach = 3072;

 private:
  std::mt19937_64 engine_;
};

}  // namespace aivsim::test
