// Whose a function or an instruction is.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

#include "sim/compiler/unit_facts.h"

namespace aivsim::compiler {

enum class Role {
  /// Part of the Scalar unit's program: the user's, the C++ library's, and the API's plain arithmetic.
  code,
  /// An API in the headers, which has a cost of its own.
  api,
  /// In libaivsim.
  library,
  /// To or from a 16-bit float: one instruction on the device.
  conversion,
  /// Declared only, or called through a pointer.
  unknown,
};

class Origins {
 public:
  Role role_of(const llvm::Function* function);
  Role role_of(const llvm::CallBase& call) { return role_of(call.getCalledFunction()); }
  Owner owner_of(const llvm::Function& function);
  /// The innermost line of the user's through which it was inlined; line 0 if there is none.
  Place place_of(const llvm::Instruction& instruction);

 private:
  const std::string& name_of(const llvm::DIFile* file);
  bool reaches_library(const llvm::Function& function);

  std::map<const llvm::Function*, Role> roles_;
  std::map<const llvm::DIFile*, std::string> names_;
};

/// A struct of the API or of the simulator.
bool is_api_type(const llvm::Type* type);

/// The bytes behind a reference or `this`; 0 for any other argument.
uint64_t referenced_bytes(const llvm::CallBase& call, unsigned argument);
/// What this argument refers to, if the API only reads that and it is a number or a struct of parameters; else null.
const llvm::DIType* input_type(const llvm::CallBase& call, unsigned argument);
inline bool is_input_reference(const llvm::CallBase& call, unsigned argument) {
  return input_type(call, argument) != nullptr;
}

/// The variable, global or pointer from which an address is computed.
llvm::Value* base_of(llvm::Value* address);
/// Whether it may point into UB or GM.
bool is_raw(llvm::Value* address);

/// For a marker of the start or the end of a variable's life.
inline llvm::Value* marked_address(llvm::Instruction& marker) {
  auto& call = llvm::cast<llvm::CallBase>(marker);
  return call.getArgOperand(call.arg_size() - 1);
}
inline bool starts_life(llvm::Instruction& marker) {
  return llvm::cast<llvm::IntrinsicInst>(marker).getIntrinsicID() == llvm::Intrinsic::lifetime_start;
}

/// They stay valid while instructions are added.
std::vector<llvm::Instruction*> instructions_of(llvm::Function& function);

}  // namespace aivsim::compiler
