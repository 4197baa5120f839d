#include "sim/compiler/pass/emitter.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace aivsim::compiler {
using namespace llvm;

Emitter::Emitter(Module& target)
    : module(target),
      byte(Type::getInt8Ty(target.getContext())),
      word(Type::getInt64Ty(target.getContext())),
      pointer(PointerType::getUnqual(byte)) {}

Constant* Emitter::text(StringRef characters) {
  Constant*& known = texts_[characters];
  if (known == nullptr) known = constant(ConstantDataArray::getString(module.getContext(), characters));
  return known;
}

Constant* Emitter::loc(const Place& place) {
  return record({text(place.file), ConstantInt::get(Type::getInt32Ty(module.getContext()), place.line)});
}

GlobalVariable* Emitter::variable(Constant* value) {
  auto* global = new GlobalVariable(module, value->getType(), false, GlobalValue::PrivateLinkage, value, "aivsim");
  global->setAlignment(Align(8));
  return global;
}

Constant* Emitter::constant(Constant* value) {
  GlobalVariable* global = variable(value);
  global->setConstant(true);
  return ConstantExpr::getPointerCast(global, pointer);
}

Constant* Emitter::array(ArrayRef<Constant*> elements) {
  if (elements.empty()) return ConstantPointerNull::get(pointer);
  return constant(ConstantArray::get(ArrayType::get(elements[0]->getType(), elements.size()), elements));
}

CallInst* Emitter::call(IRBuilder<>& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  SmallVector<Value*> values;
  SmallVector<Type*> types;
  for (Value* argument : arguments) {
    const bool is_pointer = argument->getType()->isPointerTy();
    values.push_back(is_pointer ? builder.CreatePointerCast(argument, pointer)
                                : builder.CreateZExtOrTrunc(argument, word));
    types.push_back(values.back()->getType());
  }
  FunctionType* type = FunctionType::get(result != nullptr ? result : builder.getVoidTy(), types, false);
  FunctionCallee callee = module.getOrInsertFunction(name, type);
  cast<Function>(callee.getCallee())->addFnAttr(Attribute::NonLazyBind);
  CallInst* made = builder.CreateCall(callee, values);
  made->setDoesNotThrow();
  return made;
}

Instruction* Emitter::rarely(IRBuilder<>& builder, Value* condition) {
  Instruction* next = &*builder.GetInsertPoint();
  MDNode* weights = MDBuilder(module.getContext()).createBranchWeights(1, 2000);
  Instruction* end = SplitBlockAndInsertIfThen(condition, next, false, weights);
  builder.SetInsertPoint(next);
  return end;
}

uint64_t Emitter::bytes_of(const AllocaInst& variable) const {
  return variable.isStaticAlloca() && !variable.isArrayAllocation() ? bytes_of(variable.getAllocatedType()) : 0;
}

AllocaInst* Emitter::temporary(Function& function, Type* type) {
  AllocaInst* variable = IRBuilder<>(&function.front(), function.front().begin()).CreateAlloca(type);
  variable->setAlignment(Align(16));
  return variable;
}

}  // namespace aivsim::compiler
