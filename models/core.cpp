#include "models/core.h"

namespace aivsim::models {

Core::Core(const sc_core::sc_module_name& name, uint32_t id, uint8_t* ub_bytes, LaunchContext& launch, GlobalMemory& gm,
           CrossCore& cross_core)
    : sc_module(name), ub_("ub", ub_bytes), context_{launch, gm, cross_core, ub_, flags_, {.core = id}} {}

void Core::power_on() {
  ub_.power_off();
  scalar_.power_on();
}

void Core::begin_launch() {
  const ChipParameters& chip = context_.launch.chip;
  context_.horizon = 0;
  mte2_.begin_launch(chip.dma.queue_depth);
  vector_.begin_launch(chip.vector.queue_depth);
  mte3_.begin_launch(chip.dma.queue_depth);
  scalar_.begin_launch();
}

void Core::list_blocked(std::vector<BlockedPipe>& blocked) const {
  const auto first = static_cast<ptrdiff_t>(blocked.size());
  for (const isa::InstructionHead* wait : {mte2_.stuck_at(), vector_.stuck_at(), mte3_.stuck_at()}) {
    if (wait != nullptr) blocked.push_back({context_.place, isa::Instruction{*wait}, wait->pipe});
  }
  if (const isa::Instruction* instruction = scalar_.stuck_at()) blocked.push_back({context_.place, *instruction});
  std::sort(blocked.begin() + first, blocked.end(),
            [](const BlockedPipe& a, const BlockedPipe& b) { return a.instruction.id < b.instruction.id; });
}

void Core::cut_off() {
  const Cycle end = cycles();
  mte2_.cut_off(end);
  vector_.cut_off(end);
  mte3_.cut_off(end);
  scalar_.cut_off(end);
}

}  // namespace aivsim::models
