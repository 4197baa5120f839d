#pragma once

#include "models/pipe.h"

namespace aivsim::models {

/// The registers in which Vector leaves results for Scalar.
class VectorRegisters : public virtual sc_core::sc_interface {
 public:
  virtual const isa::VectorResults& results() const = 0;
};

/// Starts the next instruction when the last one's repeats are through; only a sync waits for its latency as well.
class VectorPipe final : public Pipe, public VectorRegisters {
 public:
  VectorPipe(const sc_core::sc_module_name& name, Launch& launch, Probe& probe, SlotPool& slots)
      : Pipe(name, isa::Pipe::vector, launch, probe, slots) {}

  void power_on() { results_ = {}; }
  const isa::VectorResults& results() const override { return results_; }

 private:
  Cycle schedule(const isa::Instruction& instruction, Timing& timing) override;
  void execute(Slot& slot) override;

  isa::VectorResults results_;
};

}  // namespace aivsim::models
