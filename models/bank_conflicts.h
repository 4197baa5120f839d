// What a vector instruction's addresses cost it in UB's banks.
#pragma once

#include "isa/vector/instruction.h"

namespace aivsim::models {

/// UB has 16 groups of 3 banks. A group gives one 32-byte row a cycle, and takes one.
struct BankUse {
  /// The sum over all repeats of the deepest group. Without conflicts this is the number of repeats.
  uint64_t beats = 0;
  /// Repeats of one beat that read a bank which the repeat before them is still writing.
  uint64_t read_write_conflicts = 0;
};

BankUse bank_use(const isa::VectorInstruction& instruction);

}  // namespace aivsim::models
