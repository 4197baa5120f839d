// A2's rules for operands that share bytes.
#pragma once

#include "isa/vector/walk.h"

namespace aivsim::vec {

/// For a lane-wise instruction: within a repeat, a source is the destination or lies apart from it, and no repeat
/// reads what an earlier one wrote.
void check_overlap(const isa::VectorInstruction& instruction);

/// Reports a destination whose blocks fall on one another.
void check_block_stride(const isa::VectorOperand& dst, const isa::ActiveLanes& active);

/// For an instruction that can share nothing between its destination and its sources.
void check_apart(const isa::VectorInstruction& instruction);

}  // namespace aivsim::vec
