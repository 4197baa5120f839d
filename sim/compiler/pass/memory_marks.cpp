#include "sim/compiler/pass/memory_marks.h"

#include <llvm/Analysis/ValueTracking.h>

#include "isa/scalar/compiled_code.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

using ::aivsim::isa::mark_window;

/// Marks the bytes that a declaration leaves unset. Padding counts as set, and so do the API's own objects.
void mark_unset(Type* type, const DataLayout& layout, MutableArrayRef<uint8_t> marks) {
  if (auto* record = dyn_cast<StructType>(type)) {
    const bool may_be_empty = record->getNumElements() == 1 && record->getElementType(0)->isIntegerTy(8);
    if (may_be_empty || (is_api_type(record) && !record->getName().contains("ShortFloat"))) return;
    for (unsigned index = 0; index < record->getNumElements(); ++index) {
      Type* member = record->getElementType(index);
      // Clang spells out the padding of a struct that it packs, such as a base class.
      if (record->isPacked() && member->isArrayTy() && member->getArrayElementType()->isIntegerTy(8)) continue;
      mark_unset(member, layout, marks.drop_front(layout.getStructLayout(record)->getElementOffset(index)));
    }
  } else if (type->isArrayTy()) {
    const uint64_t stride = layout.getTypeAllocSize(type->getArrayElementType());
    for (uint64_t index = 0; index < type->getArrayNumElements(); ++index) {
      mark_unset(type->getArrayElementType(), layout, marks.drop_front(index * stride));
    }
  } else {
    std::fill_n(marks.begin(), uint64_t{layout.getTypeStoreSize(type)}, 1);
  }
}

/// Whether the callee's stores keep the marks themselves.
bool keeps_marks(const CallBase& call, Origins& origins) {
  return origins.role_of(call) == Role::code || call.getCalledOperand()->getName().find("aivsim_") == 0;
}

}  // namespace

MemoryMarks::MemoryMarks(Function& function, Emitter& emitter, Value* window, std::function<Value*(Value*)> marks_of)
    : emitter_(emitter), window_(window), marks_of_(std::move(marks_of)) {
  for (Instruction* instruction : instructions_of(function)) {
    if (llvm::isa<ReturnInst>(instruction)) returns_.push_back(instruction);
    if (auto* call = dyn_cast<CallBase>(instruction); call != nullptr && !llvm::isa<IntrinsicInst>(call)) {
      for (Use& argument : call->args()) {
        if (argument->getType()->isPointerTy() && !llvm::isa<Constant>(argument) && is_raw(argument))
          raw_arguments_.push_back(&argument);
      }
    }
    auto* variable = dyn_cast<AllocaInst>(instruction);
    if (variable == nullptr || emitter.bytes_of(*variable) == 0 || emitter.bytes_of(*variable) > mark_window) continue;
    Variable& known = variables_[variable];
    survey(variable, known);
    known.is_followed = known.escapes;
    if (!known.escapes) continue;
    followed_.push_back(variable);
    // Side by side they share no marks, even in an unoptimised frame that is larger than the window.
    if (Instruction* first = &function.front().front(); first != variable) variable->moveBefore(first);
  }
}

void MemoryMarks::survey(Value* address, Variable& variable) {
  for (Use& use : address->uses()) {
    User* user = use.getUser();
    if (llvm::isa<GetElementPtrInst>(user) || llvm::isa<BitCastInst>(user)) {
      survey(user, variable);
    } else if (auto* store = dyn_cast<StoreInst>(user); store != nullptr && use.getOperandNo() == 0) {
      // A copy of `this` that only the debugger reads does not count.
      auto* copy = dyn_cast<AllocaInst>(store->getPointerOperand());
      variable.escapes |= copy == nullptr || !all_of(copy->users(), [&](User* other) {
                            return other == store || cast<Instruction>(other)->isLifetimeStartOrEnd() ||
                                   (llvm::isa<BitCastInst>(other) && onlyUsedByLifetimeMarkers(other));
                          });
    } else if (auto* call = dyn_cast<CallBase>(user); call != nullptr || store != nullptr) {
      variable.writes.push_back(&use);
      const Role role =
          call != nullptr && !llvm::isa<IntrinsicInst>(call) ? emitter_.origins.role_of(*call) : Role::api;
      variable.escapes |=
          role == Role::code || role == Role::unknown || (call != nullptr && keeps_marks(*call, emitter_.origins));
    } else if (!llvm::isa<LoadInst>(user) && !llvm::isa<ICmpInst>(user)) {
      variable.escapes = true;
    }
  }
}

Value* MemoryMarks::twin_of(Value* address) {
  if (Value* known = twins_.lookup(address)) return known;
  auto* original = cast<Instruction>(address);
  Instruction* twin = original->clone();
  if (!llvm::isa<AllocaInst>(original)) twin->setOperand(0, twin_of(original->getOperand(0)));
  twin->insertAfter(original);
  return twins_[address] = twin;
}

Value* MemoryMarks::address_of_marks(Value* address, IRBuilder<>& builder) {
  const auto known = variables_.find(base_of(address));
  if (known == variables_.end()) return nullptr;
  if (!std::exchange(known->second.is_followed, true)) followed_.push_back(cast<AllocaInst>(known->first));
  if (!known->second.escapes) return twin_of(address);
  Value* offset = builder.CreateAnd(builder.CreatePtrToInt(address, emitter_.word), mark_window - 1);
  return builder.CreateGEP(emitter_.byte, window_, offset);
}

void MemoryMarks::follow_writes() {
  for (Use* argument : raw_arguments_) clear_for_call(*cast<CallBase>(argument->getUser()), argument->getOperandNo());
  // Following one variable can ask for another.
  for (size_t next = 0; next < followed_.size(); ++next) follow(*followed_[next]);
}

void MemoryMarks::follow(AllocaInst& variable) {
  const Variable& known = variables_[&variable];
  bool has_markers = false;
  for (Use* write : known.writes) {
    auto& instruction = *cast<Instruction>(write->getUser());
    if (!instruction.isLifetimeStartOrEnd()) {
      follow(*write);
      continue;
    }
    has_markers = true;
    if (starts_life(instruction)) {
      begin_life(variable, instruction);
    } else if (known.escapes) {
      clear(&variable, emitter_.number(emitter_.bytes_of(variable)), instruction);
    }
  }
  if (has_markers) return;
  // The window is clear wherever no variable lives.
  Value* bytes = emitter_.number(emitter_.bytes_of(variable));
  if (!known.escapes) return clear(&variable, bytes, *cast<Instruction>(twin_of(&variable))->getNextNode());
  for (Instruction* end : returns_) clear(&variable, bytes, *end);
}

void MemoryMarks::begin_life(AllocaInst& variable, Instruction& marker) {
  std::vector<uint8_t> marks(emitter_.bytes_of(variable));
  mark_unset(variable.getAllocatedType(), emitter_.module.getDataLayout(), marks);
  IRBuilder<> builder(marker.getNextNode());
  builder.SetCurrentDebugLocation(marker.getDebugLoc());
  Value* to = address_of_marks(&variable, builder);
  if (all_of(marks, [&](uint8_t mark) { return mark == marks[0]; })) {
    builder.CreateMemSet(to, builder.getInt8(marks[0]), marks.size(), Align(1));
  } else {
    Constant* from = emitter_.constant(ConstantDataArray::get(builder.getContext(), marks));
    builder.CreateMemCpy(to, Align(1), from, Align(1), marks.size());
  }
  // A run that goes on must do the same each time.
  if (is_contained(marks, 1)) builder.CreateMemSet(&variable, builder.getInt8(0), marks.size(), variable.getAlign());
}

void MemoryMarks::follow(Use& write) {
  auto& instruction = *cast<Instruction>(write.getUser());
  if (auto* store = dyn_cast<StoreInst>(&instruction)) {
    Value* marks = marks_of_(store->getValueOperand());
    const uint64_t bytes = emitter_.bytes_of(store->getValueOperand()->getType());
    if (marks == nullptr) return clear(write, emitter_.number(bytes), instruction);
    IRBuilder<> builder(store);
    builder.CreateAlignedStore(marks, Emitter::typed(builder, address_of_marks(write, builder), marks->getType()),
                               Align(1));
  } else if (auto* bulk = dyn_cast<MemIntrinsic>(&instruction)) {
    if (write.getOperandNo() != 0) return;
    IRBuilder<> builder(bulk);
    Value* from = llvm::isa<MemTransferInst>(bulk) ? address_of_marks(bulk->getArgOperand(1), builder) : nullptr;
    if (from == nullptr) return clear(write, bulk->getLength(), instruction);
    builder.CreateMemMove(address_of_marks(write, builder), Align(1), from, Align(1), bulk->getLength());
  } else {
    clear_for_call(cast<CallBase>(instruction), write.getOperandNo());
  }
}

void MemoryMarks::clear_for_call(CallBase& call, unsigned argument) {
  // How far a callee may write through a plain pointer whose variable is not known.
  constexpr uint64_t assumed_bytes = 4096;
  if (argument >= call.arg_size() || keeps_marks(call, emitter_.origins) || call.isByValArgument(argument)) return;
  if (emitter_.origins.role_of(call) == Role::api) {
    const StringRef name = call.getCalledFunction()->getArg(argument)->getName();
    if (name == "this" || name.contains(".coerce") || is_input_reference(call, argument)) return;
  }
  Value* address = call.getArgOperand(argument);
  uint64_t bytes = referenced_bytes(call, argument);
  if (Type* result = call.getAttributes().getParamStructRetType(argument)) bytes = emitter_.bytes_of(result);
  if (auto* variable = dyn_cast<AllocaInst>(base_of(address)); variable != nullptr && bytes == 0) {
    APInt offset(64, 0);
    const bool is_fixed =
        address->stripAndAccumulateConstantOffsets(emitter_.module.getDataLayout(), offset, true) == variable;
    const uint64_t whole = emitter_.bytes_of(*variable);
    bytes = whole - (is_fixed ? std::min(offset.getZExtValue(), whole) : 0);
    if (!is_fixed) address = variable;
  }
  if (!is_raw(address)) return clear(address, emitter_.number(bytes), *call.getNextNode());
  IRBuilder<> builder(&call);
  emitter_.call(builder, "aivsim_clear_marks", nullptr, {address, emitter_.number(bytes != 0 ? bytes : assumed_bytes)});
}

void MemoryMarks::clear(Value* address, Value* bytes, Instruction& before) {
  IRBuilder<> builder(&before);
  builder.CreateMemSet(address_of_marks(address, builder), builder.getInt8(0), bytes, Align(1));
}

}  // namespace aivsim::compiler
