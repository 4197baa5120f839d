#pragma once

#include "models/pipe.h"

namespace aivsim::models {

/// Starts the next instruction when the last one's repeats are through; only a sync waits for its latency as well.
class VectorPipe : public Pipe {
 public:
  VectorPipe(const sc_core::sc_module_name& name, CoreContext& core) : Pipe(name, isa::Pipe::vector, core) {}

  isa::VectorResults& results() { return results_; }

 private:
  Cycle schedule(const isa::Instruction& instruction, Timing& timing) override;
  void execute(Slot& slot) override;

  isa::VectorResults results_;
};

}  // namespace aivsim::models
