// Turns each load, store and copy that may reach UB or GM into a call of the simulator.
#pragma once

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// The operand of aivsim_store that takes the value's marks, which is 0 at first.
inline constexpr unsigned stored_marks_operand = 4;

void lower_raw_accesses(llvm::Function& function, Emitter& emitter);

/// Gives each variable that is declared `__gm__` a copy in GM, which device code then uses.
class GmVariables {
 public:
  GmVariables(const std::vector<llvm::GlobalValue*>& variables, Emitter& emitter);

  void redirect(llvm::Function& function);

 private:
  /// Null if the constant names none of them.
  llvm::Value* in_gm(llvm::Constant* constant, llvm::Instruction* before);

  Emitter& emitter_;
  std::map<const llvm::Value*, llvm::GlobalVariable*> records_;
};

}  // namespace aivsim::compiler
