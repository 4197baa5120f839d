// The sum by which an operand's counts and strides lead to its last byte.
#pragma once

#include <string>

#include "isa/instruction.h"

namespace aivsim::checker {

/// For a footprint of several pieces.
std::string extent_of_pieces(const isa::Footprint& bytes, isa::Pipe pipe);

/// For an access to UB. Empty where the count alone says it.
std::string extent_in_ub(const isa::Instruction& instruction, const isa::Access& access);

}  // namespace aivsim::checker
