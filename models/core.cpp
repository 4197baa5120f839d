#include "models/core.h"

namespace aivsim::models {

//            +-> mte2_queue ---> mte2 <------- gm_loads
//   scalar --+-> vector_queue -> vector                        all four -> flags, ub, other_cores
//     |      +-> mte3_queue ---> mte3 -------> gm_stores
//     +--------------------------------------> gm_for_scalar
Core::Core(const sc_core::sc_module_name& name, uint32_t id, uint8_t* ub_bytes, Launch& launch, EventLog& log,
           SlotPool& slots)
    : sc_module(name),
      launch_(launch),
      probe_{log, {.core = id}},
      scalar_("scalar", launch, probe_, slots),
      mte2_("mte2", isa::Pipe::mte2, launch, probe_, slots),
      vector_("vector", launch, probe_, slots),
      mte3_("mte3", isa::Pipe::mte3, launch, probe_, slots),
      ub_("ub", ub_bytes) {
  bind_pipe(scalar_.mte2, mte2_queue_, mte2_);
  bind_pipe(scalar_.vector, vector_queue_, vector_);
  bind_pipe(scalar_.mte3, mte3_queue_, mte3_);
  scalar_.vector_registers(vector_);

  const auto bind_shared = [this](auto& unit) {
    unit.clock(clock);
    unit.flags(flags_);
    unit.ub(ub_);
    unit.other_cores(other_cores);
  };
  bind_shared(scalar_);
  bind_shared(mte2_);
  bind_shared(vector_);
  bind_shared(mte3_);

  const auto bind_gm = [this](auto& unit, tlm::tlm_initiator_socket<>& socket) {
    unit.gm(socket);
    unit.gm_contents(gm_contents);
  };
  bind_gm(scalar_, gm_for_scalar);
  bind_gm(mte2_, gm_loads);
  bind_gm(mte3_, gm_stores);
}

void Core::bind_pipe(ScalarUnit::PipePorts& from_scalar, InstructionQueue& queue, Pipe& pipe) {
  from_scalar.queue(queue);
  pipe.queue(queue);
  from_scalar.status(pipe);
}

void Core::power_on() {
  ub_.power_off();
  vector_.power_on();
  scalar_.power_on();
}

void Core::begin_launch() {
  probe_.horizon = 0;
  mte2_queue_.begin_launch(launch_.chip.dma.queue_depth);
  vector_queue_.begin_launch(launch_.chip.vector.queue_depth);
  mte3_queue_.begin_launch(launch_.chip.dma.queue_depth);
  mte2_.begin_launch();
  vector_.begin_launch();
  mte3_.begin_launch();
  scalar_.begin_launch();
}

void Core::list_blocked(std::vector<BlockedPipe>& blocked) const {
  const auto first = static_cast<ptrdiff_t>(blocked.size());
  for (const isa::InstructionHead* wait : {mte2_.stuck_at(), vector_.stuck_at(), mte3_.stuck_at()}) {
    if (wait != nullptr) blocked.push_back({probe_.place, isa::Instruction{*wait}, wait->pipe});
  }
  if (const isa::Instruction* instruction = scalar_.stuck_at()) blocked.push_back({probe_.place, *instruction});
  std::sort(blocked.begin() + first, blocked.end(),
            [](const BlockedPipe& a, const BlockedPipe& b) { return a.instruction.id < b.instruction.id; });
}

void Core::cut_off(Cycle end) {
  mte2_.cut_off(end);
  vector_.cut_off(end);
  mte3_.cut_off(end);
  scalar_.cut_off(end);
}

}  // namespace aivsim::models
