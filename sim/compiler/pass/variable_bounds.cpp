#include "sim/compiler/pass/variable_bounds.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

/// The same address as if the variable lay at 0. The real one would make the variable escape.
Value* rebased(Value* address, IRBuilder<>& builder) {
  if (llvm::isa<AllocaInst>(address)) return Constant::getNullValue(address->getType());
  Instruction* step = cast<Instruction>(address)->clone();
  step->setOperand(0, rebased(step->getOperand(0), builder));
  step->dropPoisonGeneratingFlags();
  return builder.Insert(step);
}

}  // namespace

Value* leaves_variable(Instruction& access, IRBuilder<>& builder, Emitter& emitter) {
  Value* address = getLoadStorePointerOperand(&access);
  const auto* variable = dyn_cast<AllocaInst>(base_of(address));
  const uint64_t whole = variable != nullptr ? emitter.bytes_of(*variable) : 0;
  const uint64_t bytes = emitter.bytes_of(getLoadStoreType(&access));
  if (whole < bytes) return nullptr;
  APInt offset(64, 0);
  const bool is_fixed =
      address->stripAndAccumulateConstantOffsets(emitter.module.getDataLayout(), offset, true) == variable;
  if (is_fixed && offset.ule(whole - bytes)) return nullptr;
  return builder.CreateICmpUGT(builder.CreatePtrToInt(rebased(address, builder), emitter.word),
                               emitter.number(whole - bytes));
}

void bound_store(StoreInst& store, Emitter& emitter) {
  IRBuilder<> builder(&store);
  Value* leaves = leaves_variable(store, builder, emitter);
  if (leaves == nullptr) return;
  Value* address = store.getPointerOperand();
  const auto& variable = *cast<AllocaInst>(base_of(address));
  IRBuilder<> rare(emitter.rarely(builder, leaves));
  emitter
      .call(rare, "aivsim_store_outside", nullptr,
            {emitter.constant(emitter.loc(store)), emitter.number(emitter.bytes_of(variable)),
             rare.CreatePtrToInt(rebased(address, rare), emitter.word)})
      ->setDoesNotReturn();
}

}  // namespace aivsim::compiler
