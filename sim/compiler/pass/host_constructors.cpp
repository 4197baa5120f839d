#include "sim/compiler/pass/host_constructors.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <set>

namespace aivsim::compiler {
namespace {

using Constants = std::set<const llvm::Constant*>;

/// With `goes_on`, also what the functions and globals that it names lead to.
void add_named(const llvm::User& user, bool goes_on, Constants& found);

void add_named_in_body(const llvm::Function& function, bool goes_on, Constants& found) {
  for (const llvm::Instruction& instruction : llvm::instructions(function)) add_named(instruction, goes_on, found);
}

void add_named(const llvm::User& user, bool goes_on, Constants& found) {
  for (const llvm::Value* operand : user.operand_values()) {
    const auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand);
    if (constant == nullptr || !found.insert(constant).second) continue;
    if (!goes_on && llvm::isa<llvm::GlobalValue>(constant)) continue;
    add_named(*constant, goes_on, found);
    if (const auto* function = llvm::dyn_cast<llvm::Function>(constant)) add_named_in_body(*function, true, found);
  }
}

bool sets_one_of(const llvm::Function& initializer, const Constants& needed) {
  Constants named;
  add_named_in_body(initializer, false, named);
  return llvm::any_of(named, [&](const llvm::Constant* constant) {
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(constant);
    return variable != nullptr && variable->hasInitializer() && !variable->isConstant() && needed.count(variable) != 0;
  });
}

}  // namespace

void drop_host_constructors(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> device_code) {
  Constants needed;
  for (const llvm::GlobalValue* value : device_code) {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(value)) add_named_in_body(*function, true, needed);
  }
  // Clang gives each global an initializer, and calls them in order from this function. One may need earlier globals.
  for (llvm::Function& function : module) {
    if (function.getName().find("_GLOBAL__sub_I_") != 0) continue;
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::reverse(function.getEntryBlock()))) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      const llvm::Function* initializer = call != nullptr ? call->getCalledFunction() : nullptr;
      if (initializer == nullptr) continue;
      if (sets_one_of(*initializer, needed)) {
        add_named_in_body(*initializer, true, needed);
      } else {
        instruction.eraseFromParent();
      }
    }
  }
}

}  // namespace aivsim::compiler
