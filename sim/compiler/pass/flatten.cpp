#include "sim/compiler/pass/flatten.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace aivsim::compiler {
using namespace llvm;
namespace {

/// Beyond this, calls stay calls.
constexpr size_t most_inlined_instructions = 400000;

struct PendingCall {
  CallBase* call;
  /// The functions that were inlined on the way here.
  std::vector<const Function*> callers;
};

/// An entry's parameters and a struct that is passed by value become variables like any other.
void copy_parameters_in(Function& function, Emitter& emitter, bool is_entry) {
  for (Argument& parameter : function.args()) {
    const uint64_t closure_bytes =
        std::max(parameter.getDereferenceableBytes(), parameter.getDereferenceableOrNullBytes());
    const uint64_t bytes = parameter.hasByValAttr() ? emitter.bytes_of(parameter.getParamByValType())
                           : is_entry               ? closure_bytes
                                                    : 0;
    if (bytes == 0) continue;
    AllocaInst* copy = Emitter::temporary(function, ArrayType::get(emitter.byte, bytes));
    IRBuilder<> builder(copy->getNextNode());
    parameter.replaceAllUsesWith(builder.CreatePointerCast(copy, parameter.getType()));
    // Without a line it costs nothing, and is no raw access.
    builder.CreateMemCpy(copy, Align(1), &parameter, Align(1), bytes)->setDebugLoc({});
  }
}

/// The only store to a variable that is otherwise only loaded.
StoreInst* only_store_to(AllocaInst& variable) {
  StoreInst* found = nullptr;
  for (User* user : variable.users()) {
    if (auto* store = dyn_cast<StoreInst>(user); store != nullptr && store->getValueOperand() != &variable) {
      if (found != nullptr) return nullptr;
      found = store;
    } else if (!llvm::isa<LoadInst>(user) && !cast<Instruction>(user)->isLifetimeStartOrEnd() &&
               !(llvm::isa<BitCastInst>(user) && onlyUsedByLifetimeMarkers(user))) {
      return nullptr;
    }
  }
  return found;
}

/// `this`, references and most pointers are stored once. The store stays, for the debugger.
void forward_pointers(Function& function) {
  const DominatorTree dominators(function);
  for (Instruction* instruction : instructions_of(function)) {
    auto* variable = dyn_cast<AllocaInst>(instruction);
    StoreInst* store =
        variable != nullptr && variable->getAllocatedType()->isPointerTy() ? only_store_to(*variable) : nullptr;
    if (store == nullptr) continue;
    for (User* user : variable->users()) {
      auto* load = dyn_cast<LoadInst>(user);
      if (load != nullptr && load->getType() == store->getValueOperand()->getType() &&
          dominators.dominates(store, load)) {
        load->replaceAllUsesWith(store->getValueOperand());
      }
    }
  }
  for (Instruction* instruction : instructions_of(function)) {
    auto* load = dyn_cast<LoadInst>(instruction);
    if (load != nullptr && load->use_empty() && llvm::isa<AllocaInst>(load->getPointerOperand()))
      load->eraseFromParent();
  }
}

/// `a < b ? a : b` chooses an address and then loads. This makes it choose a value.
void load_before_choosing(Function& function) {
  for (BasicBlock& block : reverse(function)) {
    auto* address = dyn_cast<PHINode>(&block.front());
    auto* load = address != nullptr && address->hasOneUse() ? dyn_cast<LoadInst>(address->getNextNode()) : nullptr;
    const auto leads_only_here = [](BasicBlock* from) { return from->getSingleSuccessor() != nullptr; };
    if (load == nullptr || load->getPointerOperand() != address || !all_of(address->blocks(), leads_only_here))
      continue;
    PHINode* value = IRBuilder<>(address).CreatePHI(load->getType(), address->getNumIncomingValues());
    for (BasicBlock* from : address->blocks()) {
      Instruction* early = load->clone();
      early->setOperand(0, address->getIncomingValueForBlock(from));
      early->insertBefore(from->getTerminator());
      value->addIncoming(early, from);
    }
    load->replaceAllUsesWith(value);
    load->eraseFromParent();
    address->eraseFromParent();
  }
}

/// An API's own code is neither watched nor timed, so the kernel reads `p[i]` for it in `SetValue(0, p[i])`.
void read_references_for_apis(Function& function, Emitter& emitter) {
  for (Instruction* instruction : instructions_of(function)) {
    auto* call = dyn_cast<CallBase>(instruction);
    if (call == nullptr || emitter.origins.role_of(*call) != Role::api) continue;
    for (unsigned index = 0; index < call->arg_size(); ++index) {
      Value* argument = call->getArgOperand(index);
      if (!argument->getType()->isPointerTy() || llvm::isa<AllocaInst>(argument)) continue;
      if (!is_input_reference(*call, index) || (!is_raw(argument) && referenced_bytes(*call, index) > 8)) continue;
      IRBuilder<> builder(call);
      const uint64_t bytes = referenced_bytes(*call, index);
      AllocaInst* copy = Emitter::temporary(function, ArrayType::get(emitter.byte, bytes));
      builder.CreateMemCpy(copy, Align(1), argument, Align(1), bytes);
      call->setArgOperand(index, builder.CreatePointerCast(copy, argument->getType()));
    }
  }
}

/// The device has no lock around the first use of a static local: each core that finds it unset sets it. Here a core
/// that waited while it held the lock would hang the others.
void drop_static_locks(Function& function) {
  for (Instruction* instruction : instructions_of(function)) {
    auto* call = dyn_cast<CallBase>(instruction);
    const StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
    if (name != "__cxa_guard_acquire" && name != "__cxa_guard_release") continue;
    IRBuilder<> builder(call);
    if (name == "__cxa_guard_acquire") {
      call->replaceAllUsesWith(ConstantInt::get(call->getType(), 1));
    } else {
      builder.CreateStore(builder.getInt8(1), Emitter::typed(builder, call->getArgOperand(0), builder.getInt8Ty()));
    }
    call->eraseFromParent();
  }
}

/// A small copy, as of a `half`, becomes a load and a store.
void split_small_copies(Function& function) {
  for (Instruction* instruction : instructions_of(function)) {
    auto* copy = dyn_cast<MemTransferInst>(instruction);
    const auto* length = copy != nullptr ? dyn_cast<ConstantInt>(copy->getLength()) : nullptr;
    if (length == nullptr || length->getZExtValue() > 8 || !length->getValue().isPowerOf2()) continue;
    if (!copy->getDebugLoc() || (!is_raw(copy->getRawDest()) && !is_raw(copy->getRawSource()))) continue;
    IRBuilder<> builder(copy);
    Type* type = builder.getIntNTy(8 * length->getZExtValue());
    Value* value = builder.CreateAlignedLoad(type, Emitter::typed(builder, copy->getRawSource(), type), Align(1));
    builder.CreateAlignedStore(value, Emitter::typed(builder, copy->getRawDest(), type), Align(1));
    copy->eraseFromParent();
  }
}

}  // namespace

void remove_exception_paths(Function& function) {
  for (BasicBlock& block : function) {
    if (auto* invoke = dyn_cast<InvokeInst>(block.getTerminator())) changeToCall(invoke);
  }
  removeUnreachableBlocks(function);
}

void flatten(Function& function, Emitter& emitter) {
  remove_exception_paths(function);
  std::vector<PendingCall> pending;
  for (Instruction* instruction : instructions_of(function)) {
    if (auto* call = dyn_cast<CallBase>(instruction)) pending.push_back({call, {&function}});
  }
  size_t inlined = 0;
  for (size_t next = 0; next < pending.size() && inlined < most_inlined_instructions; ++next) {
    auto [call, callers] = std::move(pending[next]);
    Function* callee = call->getCalledFunction();
    if (emitter.origins.role_of(callee) != Role::code || is_contained(callers, callee) ||
        callee->hasFnAttribute(Attribute::NoInline) || callee->isVarArg()) {
      continue;
    }
    if (auto* invoke = dyn_cast<InvokeInst>(call)) call = changeToCall(invoke);
    InlineFunctionInfo info;
    if (!InlineFunction(*call, info).isSuccess()) continue;
    inlined += callee->getInstructionCount();
    callers.push_back(callee);
    for (CallBase* inner : info.InlinedCallSites) {
      if (!inner->getParent()->isLandingPad()) pending.push_back({inner, callers});
    }
  }
  remove_exception_paths(function);
  drop_static_locks(function);
}

void expose_addresses(Function& function, Emitter& emitter, bool is_entry) {
  copy_parameters_in(function, emitter, is_entry);
  forward_pointers(function);
  load_before_choosing(function);
  read_references_for_apis(function, emitter);
  split_small_copies(function);
}

}  // namespace aivsim::compiler
