// Where the marks of a function's variables are, and how stores, copies and calls change them.
#pragma once

#include <functional>

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// A variable whose address goes nowhere gets a twin for its marks, which the optimiser mostly removes, and only once
/// they are asked for. The marks of the others lie in the core's window, where any pointer finds them.
class MemoryMarks {
 public:
  /// `marks_of` gives a value's marks, or null if it has none. `window` is CodeRegisters::marks.
  MemoryMarks(llvm::Function& function, Emitter& emitter, llvm::Value* window,
              std::function<llvm::Value*(llvm::Value*)> marks_of);

  /// Null if nothing there has marks.
  llvm::Value* address_of_marks(llvm::Value* address, llvm::IRBuilder<>& builder);
  /// Keeps up all marks that were asked for. Call it last.
  void follow_writes();

 private:
  struct Variable {
    bool escapes = false;
    bool is_followed = false;
    /// The operands through which it may change.
    std::vector<llvm::Use*> writes;
  };

  void survey(llvm::Value* address, Variable& variable);
  llvm::Value* twin_of(llvm::Value* address);
  void follow(llvm::AllocaInst& variable);
  void follow(llvm::Use& write);
  void begin_life(llvm::AllocaInst& variable, llvm::Instruction& marker);
  void clear_for_call(llvm::CallBase& call, unsigned argument);
  void clear(llvm::Value* address, llvm::Value* bytes, llvm::Instruction& before);

  Emitter& emitter_;
  llvm::Value* window_;
  std::function<llvm::Value*(llvm::Value*)> marks_of_;
  std::map<llvm::Value*, Variable> variables_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> twins_;
  std::vector<llvm::AllocaInst*> followed_;
  std::vector<llvm::Instruction*> returns_;
  /// Pointers from elsewhere that are handed to code that keeps no marks.
  std::vector<llvm::Use*> raw_arguments_;
};

}  // namespace aivsim::compiler
