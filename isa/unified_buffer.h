// The contents of one core's UB, and which bytes derive from memory that nobody wrote.
#pragma once

#include <array>
#include <cstdint>

#include "isa/machine.h"

namespace aivsim::isa {

/// Callers keep every range inside `ub_capacity`.
class UbMemory {
 public:
  UbMemory();
  ~UbMemory();
  UbMemory(const UbMemory&) = delete;
  UbMemory& operator=(const UbMemory&) = delete;

  /// The low 32 bits of a pointer into UB are its UB address, as kernels that narrow GetPhyAddr expect.
  uint8_t* at(uint64_t address) { return bytes_ + address; }
  const uint8_t* at(uint64_t address) const { return bytes_ + address; }

  bool is_defined(uint64_t address) const { return (undefined_[address / 64] >> address % 64 & 1) == 0; }
  bool all_defined(uint64_t address, uint64_t length) const;
  void set_defined(uint64_t address, uint64_t length, bool defined = true);

  /// A new block finds the last one's bytes, and may rely on none of them.
  void forget();
  void poison();

 private:
  uint8_t* bytes_;
  std::array<uint64_t, ub_capacity / 64> undefined_;
};

}  // namespace aivsim::isa
