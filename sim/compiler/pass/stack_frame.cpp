#include "sim/compiler/pass/stack_frame.h"

#include <llvm/ADT/PostOrderIterator.h>

#include "sim/compiler/pass/device_view.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

constexpr uint64_t most_frame_bytes = 32768;

/// Each variable in scope, with where its life began.
using LiveVariables = std::map<const AllocaInst*, const Instruction*>;

/// The API's objects are smaller on the device, so they are left out.
uint64_t bytes_without_apis(Type* type, Emitter& emitter) {
  if (is_api_type(type)) return 0;
  if (type->isArrayTy()) return type->getArrayNumElements() * bytes_without_apis(type->getArrayElementType(), emitter);
  if (!type->isStructTy()) return emitter.bytes_of(type);
  uint64_t bytes = 0;
  for (Type* member : type->subtypes()) bytes += bytes_without_apis(member, emitter);
  return bytes;
}

/// A small variable may live in registers, or be a piece of an API's object that the optimiser split.
uint64_t frame_bytes_of(const AllocaInst& variable, Emitter& emitter) {
  constexpr uint64_t most_small_bytes = 128;
  const uint64_t bytes = bytes_without_apis(variable.getAllocatedType(), emitter);
  return bytes > most_small_bytes ? bytes : 0;
}

/// A variable that nothing reads needs no room.
std::set<const Value*> variables_that_count(Function& view, Emitter& emitter) {
  std::set<const Value*> read, constant;
  for (Instruction* instruction : instructions_of(view)) {
    if (copies_constant(*instruction)) constant.insert(base_of(instruction->getOperand(0)));
    if (instruction->isLifetimeStartOrEnd() || llvm::isa<GetElementPtrInst>(instruction) ||
        llvm::isa<BitCastInst>(instruction))
      continue;
    for (const Use& operand : instruction->operands()) {
      const auto* variable = dyn_cast<AllocaInst>(base_of(operand));
      const unsigned number = operand.getOperandNo();
      const bool only_writes =
          (llvm::isa<StoreInst>(instruction) && number == 1) || (llvm::isa<MemIntrinsic>(instruction) && number == 0);
      if (variable != nullptr && !only_writes && frame_bytes_of(*variable, emitter) != 0) read.insert(variable);
    }
  }
  for (const Value* table : constant) read.erase(table);
  return read;
}

}  // namespace

std::optional<Rejected> check_stack_frame(Function& view, Emitter& emitter) {
  const std::set<const Value*> counted = variables_that_count(view, emitter);
  std::map<const BasicBlock*, LiveVariables> at_start;
  uint64_t most = 0;
  const Instruction* largest = nullptr;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&view)) {
    LiveVariables live = at_start[block];
    for (Instruction& marker : *block) {
      auto* variable = marker.isLifetimeStartOrEnd() ? dyn_cast<AllocaInst>(base_of(marked_address(marker))) : nullptr;
      if (counted.count(variable) == 0) continue;
      live[variable] = &marker;
      if (!starts_life(marker)) live.erase(variable);
      uint64_t total = 0;
      for (const auto& each : live) total += frame_bytes_of(*each.first, emitter);
      if (total <= most) continue;
      most = total;
      largest = std::max_element(live.begin(), live.end(), [&](const auto& a, const auto& b) {
                  return frame_bytes_of(*a.first, emitter) < frame_bytes_of(*b.first, emitter);
                })->second;
    }
    for (const BasicBlock* next : successors(block)) at_start.try_emplace(next, live);
  }
  if (most <= most_frame_bytes) return std::nullopt;
  return Rejected{emitter.origins.place_of(*largest),
                  "the local variables here take " + std::to_string(most) +
                      " bytes, and the device's stack frame holds " + std::to_string(most_frame_bytes),
                  "keep large arrays in UB, in a TBuf, or in the workspace"};
}

}  // namespace aivsim::compiler
