#include "sim/compiler/pass/value_marks.h"

#include "isa/scalar/compiled_code.h"
#include "sim/compiler/pass/device_view.h"
#include "sim/compiler/pass/memory_marks.h"
#include "sim/compiler/pass/narrowing.h"
#include "sim/compiler/pass/raw_accesses.h"
#include "sim/compiler/pass/strides.h"
#include "sim/compiler/pass/variable_bounds.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

using ::aivsim::isa::unset_marks;
using ::aivsim::isa::ValueUse;

/// Marks are an integer of the value's size, or null where there can be none. Code for them is added only on demand.
class ValueMarks {
 public:
  ValueMarks(Function& function, Emitter& emitter, Value* window)
      : emitter_(emitter), memory_(function, emitter, window, [this](Value* value) { return marks_of(value); }) {}

  void check(Instruction& instruction) {
    auto* call = dyn_cast<CallBase>(&instruction);
    if (llvm::isa<BranchInst>(instruction) || llvm::isa<SwitchInst>(instruction)) {
      if (instruction.getNumSuccessors() > 1)
        require(marks_of(instruction.getOperand(0)), unset_marks, instruction, ValueUse::branch);
    } else if (llvm::isa<SelectInst>(instruction)) {
      require(marks_of(instruction.getOperand(0)), unset_marks, instruction, ValueUse::branch);
    } else if (instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv) {
      require(marks_of(instruction.getOperand(1)), unset_marks, instruction, ValueUse::divisor);
    } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
      bound_store(*store, emitter_);
    } else if (calls(instruction, "aivsim_load") || calls(instruction, "aivsim_store")) {
      require(marks_of(call->getArgOperand(1)), ~uint64_t{0}, instruction, ValueUse::address);
      Value* marks =
          calls(instruction, "aivsim_store") ? marks_of(call->getArgOperand(stored_marks_operand - 1)) : nullptr;
      if (marks != nullptr) call->setArgOperand(stored_marks_operand, marks);
    } else if (call != nullptr && emitter_.origins.role_of(*call) == Role::api) {
      for (unsigned index = 0; index < call->getCalledFunction()->arg_size(); ++index) check_argument(*call, index);
    }
  }

  void finish() { memory_.follow_writes(); }

 private:
  void check_argument(CallBase& call, unsigned index) {
    const Function& callee = *call.getCalledFunction();
    const StringRef api = callee.getSubprogram()->getName().split('<').first;
    const StringRef parameter = callee.getArg(index)->getName().split('.').first;
    if (parameter == "loc" || parameter == "this" || call.paramHasAttr(index, Attribute::StructRet)) return;
    // Elements and masks may wrap as they like.
    const bool is_data = parameter.contains_insensitive("value") || parameter.contains_insensitive("scalar") ||
                         parameter.contains_insensitive("mask") || parameter == "args";
    const uint64_t wanted = is_data ? unset_marks : ~uint64_t{0};
    const bool is_element = api == "GetValue" || api == "SetValue" || api == "operator()";
    const ValueUse::Kind kind = is_element ? ValueUse::index : ValueUse::argument;

    IRBuilder<> builder(&call);
    const std::optional<Stride> stride = stride_in(call, index, builder);
    Value* marks = nullptr;
    const auto add = [&](Value* part, uint64_t offset) {
      if (part != nullptr && stride && offset >= stride->offset)
        part = builder.CreateSelect(stride->is_used, part, Constant::getNullValue(part->getType()));
      marks = either(builder, marks, part, emitter_.word);
    };
    Value* argument = call.getArgOperand(index);
    const uint64_t bytes = referenced_bytes(call, index);
    if (bytes == 0) {
      Value* whole = marks_of(argument);
      builder.SetInsertPoint(&call);
      add(whole, 0);
    }
    Value* address = is_input_reference(call, index) ? memory_.address_of_marks(argument, builder) : nullptr;
    for (uint64_t at = 0, end = 0; address != nullptr && at < bytes; at = end) {
      end = std::min(at + 8, stride && at < stride->offset ? stride->offset : bytes);
      Type* type = builder.getIntNTy(8 * (end - at));
      Value* part =
          builder.CreateGEP(emitter_.byte, builder.CreatePointerCast(address, emitter_.pointer), emitter_.number(at));
      add(builder.CreateAlignedLoad(type, Emitter::typed(builder, part, type), Align(1)), at);
    }
    require(marks, wanted, call, kind, api, parameter);
  }

  void require(Value* marks, uint64_t wanted, Instruction& user, ValueUse::Kind kind, StringRef api = "",
               StringRef parameter = "") {
    const Place place = emitter_.origins.place_of(user);
    if (marks == nullptr || place.line == 0) return;
    IRBuilder<> builder(&user);
    marks = builder.CreateAnd(builder.CreateZExt(marks, emitter_.word), wanted);
    IRBuilder<> rare(emitter_.rarely(builder, builder.CreateIsNotNull(marks)));
    Constant* use =
        Emitter::record({emitter_.loc(place), emitter_.number(kind), emitter_.text(api), emitter_.text(parameter)});
    CallInst* report = emitter_.call(rare, "aivsim_use_marked", nullptr, {emitter_.constant(use), marks});
    report->setOnlyAccessesInaccessibleMemory();
  }

  IntegerType* type_of_marks(Type* type) const {
    if (!type->isSingleValueType() || !type->isSized() || emitter_.bytes_of(type) > 8) return nullptr;
    return IntegerType::get(type->getContext(), 8 * emitter_.bytes_of(type));
  }

  static Value* either(IRBuilder<>& builder, Value* left, Value* right, Type* type) {
    if (left != nullptr) left = builder.CreateZExtOrTrunc(left, type);
    if (right != nullptr) right = builder.CreateZExtOrTrunc(right, type);
    return left != nullptr && right != nullptr ? builder.CreateOr(left, right) : left != nullptr ? left : right;
  }

  Value* marks_of(Value* value) {
    auto* instruction = dyn_cast<Instruction>(value);
    IntegerType* type = instruction != nullptr ? type_of_marks(value->getType()) : nullptr;
    if (type == nullptr || llvm::isa<AllocaInst>(value)) return nullptr;
    if (const auto known = marks_.find(value); known != marks_.end()) return known->second;
    if (auto* choice = dyn_cast<PHINode>(value)) return marks_of_choice(*choice, type);

    SmallVector<Value*, 4> operands;
    const bool is_opaque =
        llvm::isa<LoadInst>(value) || (llvm::isa<CallBase>(value) && !passes_marks_on(*cast<CallBase>(value)));
    for (Value* operand : instruction->operands()) operands.push_back(is_opaque ? nullptr : marks_of(operand));
    IRBuilder<> builder(instruction->getNextNode());
    builder.SetCurrentDebugLocation(instruction->getDebugLoc());
    Value* marks = derive(*instruction, operands, type, builder);
    if (marks != nullptr && picks_bits(*instruction))
      marks = builder.CreateAnd(marks, builder.CreateTrunc(emitter_.number(unset_marks), type));
    return marks_[value] = either(builder, marks, marks_of_loss(*instruction, builder, emitter_), type);
  }

  bool passes_marks_on(const CallBase& call) {
    return llvm::isa<IntrinsicInst>(call) || emitter_.origins.role_of(call) == Role::conversion ||
           calls(call, "sqrt") || calls(call, "sqrtf");
  }

  Value* marks_of_choice(PHINode& choice, IntegerType* type) {
    PHINode* marks = IRBuilder<>(&choice).CreatePHI(type, choice.getNumIncomingValues());
    marks_[&choice] = marks;
    // Complete at once, since the code for an operand may split the block that it comes from.
    for (BasicBlock* from : choice.blocks()) marks->addIncoming(ConstantInt::get(type, 0), from);
    for (unsigned index = 0; index < choice.getNumIncomingValues(); ++index) {
      if (Value* incoming = marks_of(choice.getIncomingValue(index))) marks->setIncomingValue(index, incoming);
    }
    return marks;
  }

  Value* derive(Instruction& instruction, ArrayRef<Value*> operands, IntegerType* type, IRBuilder<>& builder) {
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
      Value* address = memory_.address_of_marks(load->getPointerOperand(), builder);
      if (address == nullptr) return nullptr;
      Value* marks = builder.CreateAlignedLoad(type, Emitter::typed(builder, address, type), Align(1));
      // Reading past an array harms nothing until the value is used.
      Value* leaves = leaves_variable(*load, builder, emitter_);
      if (leaves == nullptr) return marks;
      return builder.CreateSelect(leaves, builder.CreateTrunc(emitter_.number(unset_marks), type), marks);
    }
    if (auto* loaded =
            llvm::isa<ExtractValueInst>(instruction) ? dyn_cast<Instruction>(instruction.getOperand(0)) : nullptr) {
      return calls(*loaded, "aivsim_load") ? builder.CreateExtractValue(loaded, 1) : nullptr;
    }
    if (all_of(operands, [](Value* marks) { return marks == nullptr; })) return nullptr;
    if (llvm::isa<SelectInst>(instruction)) {
      const auto or_none = [&](Value* marks) { return marks != nullptr ? marks : ConstantInt::get(type, 0); };
      return builder.CreateSelect(instruction.getOperand(0), or_none(operands[1]), or_none(operands[2]));
    }
    const auto* constant = instruction.isBinaryOp() ? dyn_cast<ConstantInt>(instruction.getOperand(1)) : nullptr;
    if (constant != nullptr && instruction.isShift())
      return shifted(instruction, operands[0], constant->getZExtValue(), builder);
    if (constant != nullptr && instruction.getOpcode() == Instruction::And)
      return masked(instruction, operands[0], *constant, builder);

    Value* marks = nullptr;
    for (Value* operand : operands) marks = either(builder, marks, operand, emitter_.word);
    // Only a length that is computed from a narrowed one is narrowed too.
    if (llvm::isa<CmpInst>(instruction)) {
      return builder.CreateZExt(builder.CreateIsNotNull(builder.CreateAnd(marks, unset_marks)), type);
    }
    return builder.CreateZExtOrTrunc(marks, type);
  }

  // Marks go by bytes. A byte that is only partly made of marked ones counts as clean, which keeps bit fields quiet.
  static Value* shifted(Instruction& shift, Value* marks, uint64_t bits, IRBuilder<>& builder) {
    const auto by_bytes = [&](uint64_t bytes) -> Value* {
      if (8 * bytes >= marks->getType()->getIntegerBitWidth()) return Constant::getNullValue(marks->getType());
      return shift.getOpcode() == Instruction::Shl ? builder.CreateShl(marks, 8 * bytes)
                                                   : builder.CreateLShr(marks, 8 * bytes);
    };
    return builder.CreateAnd(by_bytes(bits / 8), by_bytes((bits + 7) / 8));
  }

  static Value* masked(Instruction& mask, Value* marks, const ConstantInt& constant, IRBuilder<>& builder) {
    // Only the old contents of a bit field's word are cleaned: `x & 1` depends on x.
    const bool keeps_partial_bytes = !mask.getName().contains("bf.");
    uint64_t kept = 0;
    for (unsigned bit = 0; bit < 64; bit += 8) {
      const uint64_t byte = constant.getZExtValue() >> bit & 0xFF;
      if (byte == 0xFF || (byte != 0 && keeps_partial_bytes)) kept |= uint64_t{0xFF} << bit;
    }
    return builder.CreateAnd(marks, kept);
  }

  Emitter& emitter_;
  MemoryMarks memory_;
  DenseMap<Value*, Value*> marks_;
};

}  // namespace

void follow_marks(Function& function, Emitter& emitter, Value* window) {
  const std::vector<Instruction*> original = instructions_of(function);
  ValueMarks marks(function, emitter, window);
  for (Instruction* instruction : original) marks.check(*instruction);
  marks.finish();
}

}  // namespace aivsim::compiler
