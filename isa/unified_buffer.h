// The contents of one core's UB, and which bytes derive from memory that nobody wrote.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "isa/machine.h"

namespace aivsim::isa {

/// Callers keep every range inside `ub_capacity`.
class UbMemory {
 public:
  /// `home` has room for `ub_capacity` bytes, and outlives this.
  explicit UbMemory(uint8_t* home);
  ~UbMemory();
  UbMemory(const UbMemory&) = delete;
  UbMemory& operator=(const UbMemory&) = delete;

  uint8_t* at(uint64_t address) { return bytes_ + address; }
  const uint8_t* at(uint64_t address) const { return bytes_ + address; }
  /// For a kernel: the low 32 bits of this pointer are its UB address, as kernels that narrow GetPhyAddr expect.
  /// The first call moves the bytes, so earlier results of `at` go stale. They do not start out there because UBs
  /// that all lie alike push each other out of the host's TLB.
  uint8_t* exposed(uint64_t address);

  bool is_defined(uint64_t address) const { return (undefined_[address / 64] >> address % 64 & 1) == 0; }
  bool all_defined(uint64_t address, uint64_t length) const;
  void set_defined(uint64_t address, uint64_t length, bool defined = true);
  /// The first address in [begin, end) that is defined, or undefined; else `end`.
  uint64_t find(bool defined, uint64_t begin, uint64_t end) const;
  /// Whether any byte was set undefined since the last call.
  bool take_spread() { return has_spread_ && std::exchange(has_spread_, false); }

  /// A new block finds the last one's bytes, and may rely on none of them.
  void forget();
  void poison();

 private:
  static constexpr size_t word_count = ub_capacity / 64;

  /// Whether the words of `undefined_` around these bytes are all known to be 0.
  bool is_clean(uint64_t address, uint64_t length) const;

  uint8_t* bytes_;
  bool is_exposed_ = false;
  bool has_spread_ = false;
  /// A bit for each word of `undefined_`, set unless that word is 0. It spares a long range most of its words.
  std::array<uint64_t, word_count / 64> unclean_;
  /// A bit for each byte.
  std::array<uint64_t, word_count> undefined_;
};

}  // namespace aivsim::isa
