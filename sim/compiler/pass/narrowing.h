// The instructions by which a length or an offset loses bits.
#pragma once

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// Adds code before the builder's place that gives the marks of a loss in `instruction`. Null if it can lose nothing.
llvm::Value* marks_of_loss(llvm::Instruction& instruction, llvm::IRBuilder<>& builder, Emitter& emitter);

/// Whether it picks bits, as a hash does, so that its operands were meant to wrap.
bool picks_bits(const llvm::Instruction& instruction);

}  // namespace aivsim::compiler
