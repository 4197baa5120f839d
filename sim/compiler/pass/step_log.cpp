#include "sim/compiler/pass/step_log.h"

#include "sim/compiler/pass/device_view.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

using ::aivsim::isa::CodeOp;
using ::aivsim::isa::CodeRegisters;

Value* register_at(size_t offset, Value* registers, IRBuilder<>& builder, Emitter& emitter) {
  return Emitter::typed(builder, builder.CreateGEP(emitter.byte, registers, emitter.number(offset)), emitter.pointer);
}

Constant* ops_table(const std::vector<CodeOp>& ops, Emitter& emitter) {
  // Field by field, so that padding does not make two builds differ.
  std::vector<Constant*> rows;
  const auto field = [&](auto value) {
    return ConstantInt::get(IntegerType::get(emitter.module.getContext(), 8 * sizeof value),
                            static_cast<uint64_t>(value));
  };
  rows.reserve(ops.size());
  for (const CodeOp& op : ops) {
    rows.push_back(Emitter::record({field(op.step), field(op.place), field(op.needs[0]), field(op.needs[1]),
                                    field(op.needs[2]), field(op.repeats), field(op.step_copies), field(op.feeds_back),
                                    field(op.kind), field(op.starts_block), field(op.outlives_block)}));
  }
  return emitter.array(rows);
}

/// Only variables that are made in the first block have fixed places in the frame.
Instruction* after_variables(Function& function) {
  Instruction* first = &*find_if(function.front(), [](Instruction& each) { return !llvm::isa<AllocaInst>(each); });
  for (Instruction& instruction : make_early_inc_range(make_range(first->getIterator(), function.front().end()))) {
    const auto* variable = dyn_cast<AllocaInst>(&instruction);
    if (variable != nullptr && variable->isStaticAlloca()) instruction.moveBefore(first);
  }
  return first;
}

}  // namespace

Prologue add_prologue(Function& function, const OpList& list, const std::vector<Rejected>& rejected, Emitter& emitter) {
  std::vector<Constant*> places, rejections;
  places.reserve(list.places.size());
  rejections.reserve(rejected.size());
  for (const Place& place : list.places) places.push_back(emitter.loc(place));
  for (const Rejected& each : rejected) {
    rejections.push_back(
        Emitter::record({emitter.loc(each.place), emitter.text(each.message), emitter.text(each.help)}));
  }
  ArrayType* steps_type = ArrayType::get(StructType::get(emitter.pointer, emitter.pointer), list.steps.size());
  GlobalVariable* steps = emitter.variable(Constant::getNullValue(steps_type));
  Constant* description = emitter.constant(Emitter::record(
      {ops_table(list.ops, emitter), emitter.number(list.ops.size()), emitter.array(places),
       ConstantExpr::getPointerCast(steps, emitter.pointer), emitter.number(list.steps.size()),
       emitter.array(rejections), emitter.number(rejections.size()), emitter.number(list.calls_noinline ? 1 : 0)}));
  Constant* step = Emitter::record({description, ConstantPointerNull::get(emitter.pointer)});
  steps->setInitializer(ConstantArray::get(steps_type, std::vector(list.steps.size(), step)));

  IRBuilder<> builder(after_variables(function));
  Value* registers = emitter.call(builder, "aivsim_enter", emitter.pointer, {description});
  Value* window =
      builder.CreateLoad(emitter.pointer, register_at(offsetof(CodeRegisters, marks), registers, builder, emitter));
  return {registers, window, steps};
}

void log_steps(Function& function, const OpList& list, const Prologue& prologue, Emitter& emitter) {
  for (Instruction* instruction : instructions_of(function)) {
    const std::optional<uint32_t> number = step_of(*instruction);
    if (!number) continue;
    if (const auto step = list.steps.find(*number); step != list.steps.end()) {
      IRBuilder<> builder(instruction);
      Value* cursor = register_at(offsetof(CodeRegisters, next_step), prologue.registers, builder, emitter);
      Value* entry = builder.CreateLoad(emitter.pointer, cursor);
      Value* address = builder.CreateConstGEP2_64(prologue.steps->getValueType(), prologue.steps, 0, step->second);
      builder.CreateStore(builder.CreatePointerCast(address, emitter.pointer),
                          Emitter::typed(builder, entry, emitter.pointer));
      Value* next = builder.CreateGEP(emitter.byte, entry, emitter.number(sizeof(void*)));
      builder.CreateStore(next, cursor);
      Value* end = builder.CreateLoad(
          emitter.pointer, register_at(offsetof(CodeRegisters, log_end), prologue.registers, builder, emitter));
      IRBuilder<> rare(emitter.rarely(builder, builder.CreateICmpEQ(next, end)));
      emitter.call(rare, "aivsim_log_is_full", nullptr, {prologue.registers});
    }
    instruction->eraseFromParent();
  }
}

}  // namespace aivsim::compiler
