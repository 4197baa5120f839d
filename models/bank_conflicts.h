// What a vector instruction's addresses cost it in UB's banks.
#pragma once

#include "isa/vector/instruction.h"
#include "models/chip_parameters.h"

namespace aivsim::models {

/// UB has 16 groups of 3 banks. A group gives one 32-byte row a cycle, and takes one.
struct BankUse {
  /// The sum over all repeats of the deepest group. Without conflicts this is the number of repeats.
  uint64_t beats = 0;
  /// Repeats of one beat that read a bank which the repeat before them is still writing.
  uint64_t read_write_conflicts = 0;
};

BankUse bank_use(const isa::VectorInstruction& instruction);

/// The cycles that an instruction's repeats take.
struct VectorWork {
  uint64_t cycles = 0;
  /// The part of them that other addresses could save.
  uint64_t lost_to_conflicts = 0;
};

VectorWork vector_work(const isa::VectorInstruction& instruction, const BankUse& use, const ChipParameters& chip);

}  // namespace aivsim::models
