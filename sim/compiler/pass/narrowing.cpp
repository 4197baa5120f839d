#include "sim/compiler/pass/narrowing.h"

#include <optional>

#include "isa/scalar/compiled_code.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

using ::aivsim::isa::Narrowing;

/// Unsigned numbers this close to 2^32 stand for negative ones, whose arithmetic wraps on purpose.
constexpr int64_t most_negative_step = 1 << 24;

struct Loss {
  Narrowing::Kind kind;
  bool is_signed;
  Value* whole;
  Value* happened;
};

Value* lies_outside(IRBuilder<>& builder, Value* value, int64_t first, int64_t end) {
  return builder.CreateICmpUGE(builder.CreateSub(value, builder.getInt64(first)), builder.getInt64(end - first));
}

/// A value that fits with or without a sign has lost nothing.
std::optional<Loss> loss_in_conversion(Instruction& conversion, IRBuilder<>& builder) {
  const unsigned bits = conversion.getType()->getIntegerBitWidth();
  Value* source = conversion.getOperand(0);
  // The low half of a word may be one field of it, and that of a UB pointer is its address.
  const bool is_field =
      llvm::isa<ExtractValueInst>(source) || llvm::isa<PtrToIntInst>(source) || conversion.getName().contains("coerce");
  const auto* call = dyn_cast<CallBase>(source);
  const bool is_address = call != nullptr && call->getCalledOperand()->getName().contains("GetPhyAddr");
  if ((bits != 8 && bits != 16 && bits != 32) || source->getType()->getIntegerBitWidth() > 64 || is_field ||
      is_address) {
    return std::nullopt;
  }
  Value* whole = builder.CreateSExt(source, builder.getInt64Ty());
  return Loss{Narrowing::conversion, true, whole,
              lies_outside(builder, whole, -(int64_t{1} << (bits - 1)), int64_t{1} << bits)};
}

std::optional<Loss> loss_in_arithmetic(Instruction& operation, IRBuilder<>& builder) {
  const auto opcode = static_cast<Instruction::BinaryOps>(operation.getOpcode());
  const auto* constant = dyn_cast<ConstantInt>(operation.getOperand(1));
  const bool is_small_step =
      opcode == Instruction::Add && constant != nullptr && constant->getValue().abs().ult(most_negative_step);
  if (!operation.getType()->isIntegerTy(32) || is_small_step) return std::nullopt;
  const bool is_signed = operation.hasNoSignedWrap();
  // The optimiser must not conclude that it cannot happen.
  operation.dropPoisonGeneratingFlags();
  Value* left = builder.CreateIntCast(operation.getOperand(0), builder.getInt64Ty(), is_signed);
  Value* right = builder.CreateIntCast(operation.getOperand(1), builder.getInt64Ty(), is_signed);
  Value* whole = builder.CreateBinOp(opcode, left, opcode == Instruction::Shl ? builder.CreateAnd(right, 31) : right);
  Value* happened = is_signed ? lies_outside(builder, whole, INT32_MIN, int64_t{INT32_MAX} + 1)
                              : lies_outside(builder, whole, 0, int64_t{1} << 32);
  for (Value* operand : {left, right}) {
    if (is_signed) break;
    happened = builder.CreateAnd(
        happened, builder.CreateICmpULT(operand, builder.getInt64((int64_t{1} << 32) - most_negative_step)));
  }
  return Loss{opcode == Instruction::Add ? Narrowing::sum : Narrowing::product, is_signed, whole, happened};
}

}  // namespace

Value* marks_of_loss(Instruction& instruction, IRBuilder<>& builder, Emitter& emitter) {
  const unsigned opcode = instruction.getOpcode();
  if (!instruction.getType()->isIntegerTy()) return nullptr;
  const bool grows = opcode == Instruction::Add || opcode == Instruction::Mul || opcode == Instruction::Shl;
  const std::optional<Loss> loss = opcode == Instruction::Trunc ? loss_in_conversion(instruction, builder)
                                   : grows                      ? loss_in_arithmetic(instruction, builder)
                                                                : std::nullopt;
  if (!loss) return nullptr;

  Constant* description = emitter.constant(Emitter::record({emitter.loc(instruction), emitter.number(loss->kind),
                                                            emitter.number(instruction.getType()->getIntegerBitWidth()),
                                                            emitter.number(loss->is_signed ? 1 : 0)}));
  BasicBlock* usual = builder.GetInsertBlock();
  IRBuilder<> rare(emitter.rarely(builder, loss->happened));
  CallInst* noted = emitter.call(rare, "aivsim_narrow", emitter.word, {description, loss->whole});
  // So the optimiser drops the whole test where the value reaches no API.
  noted->setDoesNotAccessMemory();
  noted->addFnAttr(Attribute::WillReturn);
  Value* marked = rare.CreateTrunc(rare.CreateAnd(noted, ~::aivsim::isa::unset_marks), instruction.getType());
  PHINode* marks = builder.CreatePHI(instruction.getType(), 2);
  marks->addIncoming(Constant::getNullValue(instruction.getType()), usual);
  marks->addIncoming(marked, rare.GetInsertBlock());
  return marks;
}

bool picks_bits(const Instruction& instruction) {
  const unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::Xor || opcode == Instruction::URem || opcode == Instruction::SRem) return true;
  const auto* constant = instruction.isBinaryOp() ? dyn_cast<ConstantInt>(instruction.getOperand(1)) : nullptr;
  // Rounding down with `& ~31` keeps a length a length, and so does a short shift.
  if (opcode == Instruction::And) return constant == nullptr || !constant->isNegative();
  return opcode == Instruction::LShr && (constant == nullptr || constant->getValue().uge(16));
}

}  // namespace aivsim::compiler
