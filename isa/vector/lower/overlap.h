// A2's rules for operands that share bytes.
#pragma once

#include "isa/vector/walk.h"

namespace aivsim::vec {

/// For a lane-wise instruction: within a repeat, a source is the destination or lies apart from it, and no repeat
/// reads what an earlier one wrote.
void check_overlap(const isa::VectorInstruction& instruction);

/// The bytes that each repeat of an instruction touches on one side.
struct Sweep {
  uint64_t address, pitch, length;
};

/// For an instruction whose two sides move at different speeds: no repeat reads what an earlier one wrote.
void check_not_overtaken(const Sweep& written, const Sweep& read, uint32_t steps);
void check_not_overtaken(const Sweep& written, const isa::VectorOperand& source, const isa::ActiveLanes& active);
void report_overtaken(uint64_t dst, uint64_t source, uint32_t step);

/// Reports a destination whose blocks fall on one another.
void check_block_stride(const isa::VectorOperand& dst, const isa::ActiveLanes& active);

/// For an instruction that can share nothing between its destination and its sources.
void check_apart(const isa::VectorInstruction& instruction);

}  // namespace aivsim::vec
