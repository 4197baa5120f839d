// One vector core.
#pragma once

#include "models/scalar.h"

namespace aivsim::models {

class Core : public sc_core::sc_module {
 public:
  Core(const sc_core::sc_module_name& name, uint32_t id, uint8_t* ub_bytes, LaunchContext& launch, GlobalMemory& gm,
       CrossCore& cross_core);

  void power_on();
  void begin_launch();

  // For when nothing more will happen:
  bool is_unfinished() const { return scalar_.is_in_block(); }
  void list_blocked(std::vector<BlockedPipe>& blocked) const;
  Cycle cycles() const { return std::max(context_.horizon, scalar_.clock()); }
  /// Ends its unfinished block.
  void cut_off();

 private:
  UnifiedBuffer ub_;
  EventFlags flags_{"flags"};
  CoreContext context_;
  DmaPipe mte2_{"mte2", isa::Pipe::mte2, context_};
  VectorPipe vector_{"vector", context_};
  DmaPipe mte3_{"mte3", isa::Pipe::mte3, context_};
  ScalarUnit scalar_{"scalar", context_, mte2_, vector_, mte3_};
};

}  // namespace aivsim::models
