// Gives a function its CodeFunction, and makes it log the steps that it runs.
#pragma once

#include "sim/compiler/pass/op_list.h"

namespace aivsim::compiler {

struct Prologue {
  /// The CodeRegisters.
  llvm::Value* registers;
  llvm::Value* mark_window;
  llvm::GlobalVariable* steps;
};

/// Calls aivsim_enter.
Prologue add_prologue(llvm::Function& function, const OpList& list, const std::vector<Rejected>& rejected,
                      Emitter& emitter);

/// Replaces the steps' placeholders.
void log_steps(llvm::Function& function, const OpList& list, const Prologue& prologue, Emitter& emitter);

}  // namespace aivsim::compiler
