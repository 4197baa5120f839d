#include "sim/compiler/pass/origins.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

namespace aivsim::compiler {
using namespace llvm;
namespace {

bool names_any(StringRef name, std::initializer_list<const char*> parts) {
  return any_of(parts, [&](const char* part) { return name.contains(part); });
}

/// Their members compute addresses for the calls that follow, whose cost includes that.
bool is_member_of_handle(const DISubprogram& function) {
  const auto* type = dyn_cast_or_null<DICompositeType>(function.getScope());
  return type != nullptr && names_any(type->getName().split('<').first, {"Tensor", "TQue", "TBuf", "TPipe"});
}

const DIType* without_aliases(const DIType* type) {
  while (type != nullptr && type->getTag() == dwarf::DW_TAG_typedef) type = cast<DIDerivedType>(type)->getBaseType();
  return type;
}

}  // namespace

// Debug information splits an absolute name where it leaves the compiler's folder.
const std::string& Origins::name_of(const DIFile* file) {
  const auto [known, added] = names_.try_emplace(file);
  if (added && file != nullptr) {
    const std::string whole = (file->getDirectory() + "/" + file->getFilename()).str();
    known->second = unit_facts.files.count(whole) != 0 ? whole : file->getFilename().str();
  }
  return known->second;
}

Owner Origins::owner_of(const Function& function) {
  const DISubprogram* info = function.getSubprogram();
  return info != nullptr ? owner_of_file(name_of(info->getFile())) : Owner::standard;
}

Place Origins::place_of(const Instruction& instruction) {
  for (const DILocation* at = instruction.getDebugLoc().get(); at != nullptr; at = at->getInlinedAt()) {
    const std::string& file = name_of(at->getFile());
    if (at->getLine() != 0 && owner_of_file(file) == Owner::user) return {file, at->getLine()};
  }
  return {};
}

bool Origins::reaches_library(const Function& function) {
  return any_of(instructions(function), [&](const Instruction& instruction) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    return call != nullptr && (role_of(*call) == Role::library || role_of(*call) == Role::api);
  });
}

Role Origins::role_of(const Function* function) {
  if (function == nullptr) return Role::unknown;
  const auto [known, added] = roles_.try_emplace(function, Role::code);
  if (!added) return known->second;
  const StringRef name = function->getName();
  if (function->isDeclaration()) {
    return known->second = names_any(name.take_front(12), {"aivsim", "7AscendC"}) ? Role::library : Role::unknown;
  }
  if (owner_of(*function) != Owner::api) return Role::code;
  const DISubprogram& info = *function->getSubprogram();
  if (names_any(info.getName(),
                {"half_to_float", "float_to_half", "bfloat16_to_float", "float_to_bfloat16", "rounded_to_odd"}) &&
      !info.getName().contains('<')) {
    return known->second = Role::conversion;
  }
  return known->second = is_member_of_handle(info) || reaches_library(*function) ? Role::api : Role::code;
}

bool is_api_type(const Type* type) {
  while (type->isArrayTy()) type = type->getArrayElementType();
  const auto* record = dyn_cast<StructType>(type);
  if (record == nullptr || !record->hasName()) return false;
  const StringRef scope = record->getName().split('.').second.split("::").first;
  return scope == "AscendC" || scope == "aivsim";
}

uint64_t referenced_bytes(const CallBase& call, unsigned argument) {
  return std::max(call.getParamDereferenceableBytes(argument), call.getParamDereferenceableOrNullBytes(argument));
}

const DIType* input_type(const CallBase& call, unsigned argument) {
  // Tensors are larger.
  constexpr uint64_t most_bytes = 64;
  const Function& callee = *call.getCalledFunction();
  const auto is_reference = [&](unsigned index) {
    return referenced_bytes(call, index) != 0 && callee.getArg(index)->getName() != "this";
  };
  if (callee.getSubprogram() == nullptr || !is_reference(argument) || referenced_bytes(call, argument) > most_bytes) {
    return nullptr;
  }
  // Only debug information knows `const`. Its parameters differ from the native ones, but references keep their order.
  unsigned earlier = 0;
  for (unsigned index = 0; index < argument; ++index) earlier += is_reference(index) ? 1 : 0;
  const DITypeRefArray types = callee.getSubprogram()->getType()->getTypeArray();
  for (unsigned index = 1; index < types.size(); ++index) {
    const DIType* type = without_aliases(types[index]);
    const unsigned tag = type != nullptr ? type->getTag() : 0;
    if ((tag != dwarf::DW_TAG_reference_type && tag != dwarf::DW_TAG_rvalue_reference_type) || earlier-- != 0) continue;
    const DIType* target = without_aliases(cast<DIDerivedType>(type)->getBaseType());
    const bool is_const = target != nullptr && target->getTag() == dwarf::DW_TAG_const_type;
    return is_const ? cast<DIDerivedType>(target)->getBaseType() : nullptr;
  }
  return nullptr;
}

Value* base_of(Value* address) {
  while (llvm::isa<GEPOperator>(address) || llvm::isa<BitCastOperator>(address))
    address = cast<User>(address)->getOperand(0);
  return address;
}

bool is_raw(Value* address) {
  const Value* base = base_of(address);
  const auto* intrinsic = dyn_cast<IntrinsicInst>(base);
  const bool is_thread_local =
      intrinsic != nullptr && intrinsic->getCalledFunction()->getName().contains("threadlocal");
  return !llvm::isa<AllocaInst>(base) && !llvm::isa<GlobalValue>(base) && !is_thread_local;
}

std::vector<Instruction*> instructions_of(Function& function) {
  std::vector<Instruction*> all;
  for (Instruction& instruction : instructions(function)) all.push_back(&instruction);
  return all;
}

}  // namespace aivsim::compiler
