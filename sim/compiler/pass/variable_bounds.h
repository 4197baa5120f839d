// An index that leaves a local variable. Here that would reach the simulator's own stack.
#pragma once

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// Whether a load or store lies outside the variable that its address comes from; null if it cannot.
llvm::Value* leaves_variable(llvm::Instruction& access, llvm::IRBuilder<>& builder, Emitter& emitter);

/// Makes such a store end the launch instead.
void bound_store(llvm::StoreInst& store, Emitter& emitter);

}  // namespace aivsim::compiler
