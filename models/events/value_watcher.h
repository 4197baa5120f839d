// For debugging aids, which need values and so cannot hear of things late.
#pragma once

#include "models/events/observer.h"
#include "models/gm_space.h"

namespace aivsim::models {

struct Memories {
  const isa::UbMemory& ub;
  const GmSpace& gm;
};

/// Pass it among a launch's observers. Of their events it gets only the launch's begin and end. The others here come on
/// the kernel's thread, in the order in which values move.
class ValueWatcher : public Observer {
 public:
  void on_events(const EventBatch&) final {}

  virtual void on_new_buffer(Place, const isa::Buffer&) {}
  /// Around a copy or a vector instruction. Those of its accesses that were only a bound are exact afterwards. A copy
  /// may run past its allocation.
  virtual void before_values_move(Place, const isa::Instruction&, Memories) = 0;
  virtual void after_values_move(Place, const isa::Instruction&, Memories) = 0;
  /// What Scalar has loaded or stored, with the instruction's one access.
  virtual void on_scalar_value(Place, const isa::Instruction&, const void* value) = 0;
};

}  // namespace aivsim::models
