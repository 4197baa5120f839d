// A2's rules for operands that share bytes.
#pragma once

#include "isa/vector/instruction.h"

namespace aivsim::vec {

/// For a lane-wise instruction: within a repeat, a source is the destination or lies apart from it, and no repeat
/// reads what an earlier one wrote.
void check_overlap(const isa::VectorInstruction& instruction);

/// For an instruction that can share nothing between its destination and its sources.
void check_apart(const isa::VectorInstruction& instruction);

}  // namespace aivsim::vec
