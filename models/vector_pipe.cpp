#include "models/vector_pipe.h"

namespace aivsim::models {

Cycle VectorPipe::schedule(const isa::Instruction& instruction, Timing& timing) {
  const ChipParameters& chip = launch_.chip;
  const auto& vector = *instruction.as<isa::VectorInstruction>();
  const VectorWork work = vector_work(vector, ub->banks_for(vector), chip);
  timing.bank_conflicts = work.lost_to_conflicts;
  timing.occupancy = std::max<Cycle>(work.cycles, chip.vector.interval);
  timing.end = timing.start + chip.vector.costs[static_cast<size_t>(isa::cost_class_of(vector))].latency + work.cycles;
  timing.end = std::max(timing.end, timing.start + timing.occupancy);
  return timing.start + timing.occupancy;
}

void VectorPipe::execute(Slot& slot) {
  isa::Instruction& instruction = slot.instruction;
  std::optional<isa::Diagnostic> fault =
      isa::execute(*instruction.as<isa::VectorInstruction>(), ub->memory(), results_, slot.accesses);
  if (!std::exchange(instruction.exact, true)) {
    instruction.accesses = slot.accesses;
    probe_.log.resolve(probe_.place, instruction);
  }
  if (!fault) {
    if (ub->memory().take_spread()) probe_.unwritten.follow(instruction, ub->memory());
    return;
  }
  fault->site = instruction.site;
  fault->pipe = isa::Pipe::vector;
  probe_.tell_diagnostic(*fault);
  launch_.ending = true;
}

}  // namespace aivsim::models
