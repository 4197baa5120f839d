#include "sim/compiler/pass/raw_accesses.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "isa/scalar/compiled_code.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

using ::aivsim::isa::DType;

/// Names the load that gives a `__gm__` variable's address.
constexpr const char* gm_variable_name = "aivsim.gm_variable";

/// Native code does not say whether an integer has a sign, nor whether 16 bits are a half.
DType dtype_of(const Type* type) {
  if (type->isFloatingPointTy()) return type->isFloatTy() ? DType::f32 : DType::f64;
  if (type->isIntegerTy(8)) return DType::u8;
  if (type->isIntegerTy(16)) return DType::u16;
  return type->isIntegerTy(32) ? DType::s32 : type->isIntegerTy(64) ? DType::s64 : DType::other;
}

/// A pointer that was loaded passes through an integer here, which is no cast of the kernel's.
constexpr const char* loaded_name = "aivsim.loaded";

class RawLowering {
 public:
  RawLowering(Instruction& access, Emitter& emitter) : access_(access), emitter_(emitter), builder_(&access) {}

  void load(Value* from) {
    Type* type = access_.getType();
    if (!fits_word(type)) {
      AllocaInst* buffer = Emitter::temporary(*access_.getFunction(), type);
      copy(buffer, from, emitter_.number(emitter_.bytes_of(type)));
      return access_.replaceAllUsesWith(builder_.CreateLoad(type, buffer));
    }
    Value* loaded = emitter_.call(builder_, "aivsim_load", StructType::get(emitter_.word, emitter_.word),
                                  {description(type, from), from, base_of(from)});
    Value* bits = builder_.CreateTrunc(builder_.CreateExtractValue(loaded, 0), bits_of(type));
    access_.replaceAllUsesWith(builder_.CreateBitOrPointerCast(bits, type, loaded_name));
  }

  void store(Value* value, Value* to) {
    Type* type = value->getType();
    if (!fits_word(type)) {
      AllocaInst* buffer = Emitter::temporary(*access_.getFunction(), type);
      builder_.CreateStore(value, buffer);
      return copy(to, buffer, emitter_.number(emitter_.bytes_of(type)));
    }
    Value* bits = builder_.CreateBitOrPointerCast(value, bits_of(type));
    emitter_.call(builder_, "aivsim_store", nullptr,
                  {description(type, to), to, base_of(to), bits, emitter_.number(0)});
  }

  void copy(Value* to, Value* from, Value* bytes) {
    emitter_.call(builder_, "aivsim_copy", nullptr,
                  {description(emitter_.byte, is_raw(to) ? to : from), to, base_of(to), from, base_of(from), bytes});
  }

  void fill(Value* to, Value* byte, Value* bytes) {
    emitter_.call(builder_, "aivsim_fill", nullptr, {description(emitter_.byte, to), to, base_of(to), byte, bytes});
  }

 private:
  bool fits_word(Type* type) const { return type->isSingleValueType() && emitter_.bytes_of(type) <= 8; }
  Type* bits_of(Type* type) { return builder_.getIntNTy(emitter_.module.getDataLayout().getTypeSizeInBits(type)); }
  Constant* description(Type* type, Value* address) {
    const bool was_number = Operator::getOpcode(base_of(address)) == Instruction::IntToPtr &&
                            !base_of(address)->getName().contains(loaded_name);
    const bool bypasses_cache = access_.isVolatile() && base_of(address)->getName().contains(gm_variable_name);
    return emitter_.constant(
        Emitter::record({emitter_.loc(access_), emitter_.number(emitter_.bytes_of(type)),
                         emitter_.number(static_cast<uint64_t>(dtype_of(type))), emitter_.number(was_number ? 1 : 0),
                         emitter_.number(bypasses_cache ? 1 : 0)}));
  }

  Instruction& access_;
  Emitter& emitter_;
  IRBuilder<> builder_;
};

/// The device's compiler rejects these, and the run goes on.
bool uses_host_memory(const CallBase& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration()) return false;
  const StringRef name = callee->getName();
  const bool is_standard = name.find("_ZSt") == 0 || name.find("_ZNSt") == 0 || name.find("_ZNKSt") == 0;
  return is_standard || call.returnDoesNotAlias() || name.find("_Zn") == 0 || name == "realloc" ||
         name == "posix_memalign";
}

}  // namespace

void lower_raw_accesses(Function& function, Emitter& emitter) {
  for (Instruction* instruction : instructions_of(function)) {
    RawLowering lowering(*instruction, emitter);
    Value* address = getLoadStorePointerOperand(instruction);
    auto* copy = dyn_cast<MemTransferInst>(instruction);
    auto* fill = dyn_cast<MemSetInst>(instruction);
    if (address != nullptr && is_raw(address)) {
      llvm::isa<LoadInst>(instruction) ? lowering.load(address) : lowering.store(instruction->getOperand(0), address);
    } else if (copy != nullptr && copy->getDebugLoc() && (is_raw(copy->getRawDest()) || is_raw(copy->getRawSource()))) {
      lowering.copy(copy->getRawDest(), copy->getRawSource(), copy->getLength());
    } else if (fill != nullptr && is_raw(fill->getRawDest())) {
      lowering.fill(fill->getRawDest(), fill->getValue(), fill->getLength());
    } else {
      if (const auto* call = dyn_cast<CallBase>(instruction); call != nullptr && uses_host_memory(*call)) {
        IRBuilder<> builder(instruction);
        emitter.call(builder, "aivsim_use_host_memory", nullptr, {});
      }
      continue;
    }
    instruction->eraseFromParent();
  }
}

GmVariables::GmVariables(const std::vector<GlobalValue*>& variables, Emitter& emitter) : emitter_(emitter) {
  if (variables.empty()) return;
  LLVMContext& context = emitter.module.getContext();
  Function* announce = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                        GlobalValue::InternalLinkage, "aivsim.gm_variables", emitter.module);
  IRBuilder<> builder(BasicBlock::Create(context, "", announce));
  for (GlobalValue* variable : variables) {
    if (records_.count(variable) != 0) continue;
    const std::string name = demangle(variable->getName().str());
    GlobalVariable* record = records_[variable] = emitter.variable(Emitter::record(
        {emitter.text(name.substr(name.rfind(':') + 1)), ConstantExpr::getPointerCast(variable, emitter.pointer),
         emitter.number(emitter.bytes_of(variable->getValueType())), ConstantPointerNull::get(emitter.pointer)}));
    emitter.call(builder, "aivsim_add_gm_variable", nullptr, {record});
  }
  builder.CreateRetVoid();
  // Before the program's own constructors, which may already launch.
  appendToGlobalCtors(emitter.module, announce, 102);
}

Value* GmVariables::in_gm(Constant* constant, Instruction* before) {
  if (const auto record = records_.find(constant); record != records_.end()) {
    IRBuilder<> builder(before);
    builder.SetCurrentDebugLocation({});
    Value* field = builder.CreateStructGEP(record->second->getValueType(), record->second, 3);
    return builder.CreatePointerCast(builder.CreateLoad(emitter_.pointer, field, gm_variable_name),
                                     constant->getType());
  }
  auto* expression = dyn_cast<ConstantExpr>(constant);
  Instruction* computed = nullptr;
  for (unsigned index = 0; expression != nullptr && index < expression->getNumOperands(); ++index) {
    Value* operand = in_gm(expression->getOperand(index), before);
    if (operand == nullptr) continue;
    if (computed == nullptr) computed = expression->getAsInstruction();
    computed->setOperand(index, operand);
  }
  if (computed != nullptr) computed->insertBefore(before);
  return computed;
}

void GmVariables::redirect(Function& function) {
  if (records_.empty()) return;
  for (Instruction* instruction : instructions_of(function)) {
    for (Use& operand : instruction->operands()) {
      auto* choice = dyn_cast<PHINode>(instruction);
      Instruction* before = choice != nullptr ? choice->getIncomingBlock(operand)->getTerminator() : instruction;
      if (Value* address = llvm::isa<Constant>(operand) ? in_gm(cast<Constant>(operand), before) : nullptr)
        operand = address;
    }
  }
}

}  // namespace aivsim::compiler
