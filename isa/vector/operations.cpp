#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

constexpr VectorOp vector_ops[] = {
#define AIVSIM_INSTRUCTION(mnemonic, cost, behaviour, dst_use, ...) \
  {Opcode::mnemonic, #mnemonic, CostClass::cost, &(behaviour), DstUse::dst_use},
#include "aivsim/vector/instruction_table.h"
};

}  // namespace

std::span<const VectorOp> all_operations() { return vector_ops; }

const VectorOp& operation(Opcode code) { return vector_ops[static_cast<size_t>(code)]; }

std::string_view name_of(const VectorInstruction& instruction) {
  return instruction.op->code == Opcode::vcopy_rows ? "vcopy" : instruction.op->name;
}

CostClass cost_class_of(const VectorInstruction& instruction) { return instruction.op->cost; }

bool add_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  return instruction.repeats == 0 || instruction.op->behaviour->add_accesses(instruction, accesses);
}

std::optional<Diagnostic> execute(const VectorInstruction& instruction, UbMemory& ub, VectorResults& results,
                                  std::vector<Access>& accesses) {
  VectorState state{ub, results, accesses};
  instruction.op->behaviour->execute(instruction, state);
  return std::move(state.fault);
}

}  // namespace aivsim::isa
