// One vector core. Its constructor, in core.cpp, is the block diagram.
#pragma once

#include "models/dma_pipe.h"
#include "models/scalar.h"
#include "models/vector_pipe.h"

namespace aivsim::models {

class Core : public sc_core::sc_module {
 public:
  sc_core::sc_port<CycleClock> clock{"clock"};
  sc_core::sc_port<CrossCoreAccess> other_cores{"other_cores"};
  tlm::tlm_initiator_socket<> gm_for_scalar{"gm_for_scalar"}, gm_loads{"gm_loads"}, gm_stores{"gm_stores"};
  sc_core::sc_port<GmContents> gm_contents{"gm_contents"};

  Core(const sc_core::sc_module_name& name, uint32_t id, uint8_t* ub_bytes, Launch& launch, EventLog& log,
       SlotPool& slots);

  void power_on();
  void begin_launch();

  // For when nothing more will happen:
  bool is_unfinished() const { return scalar_.is_in_block(); }
  void list_blocked(std::vector<BlockedPipe>& blocked) const;
  Cycle cycles() const { return std::max(probe_.horizon, scalar_.cycle()); }
  /// Ends its unfinished block; whatever waits has done so until `end`.
  void cut_off(Cycle end);

 private:
  void bind_pipe(ScalarUnit::PipePorts& from_scalar, InstructionQueue& queue, Pipe& pipe);

  const Launch& launch_;
  Probe probe_;

  ScalarUnit scalar_;
  InstructionQueue mte2_queue_{"mte2_queue"}, vector_queue_{"vector_queue"}, mte3_queue_{"mte3_queue"};
  DmaPipe mte2_;
  VectorPipe vector_;
  DmaPipe mte3_;
  EventFlags flags_{"flags"};
  UnifiedBuffer ub_;
};

}  // namespace aivsim::models
