// How modules tell each other of times that lie ahead.
#pragma once

#include "models/events/observer.h"

namespace aivsim::models {

inline constexpr Cycle never = ~Cycle{0};

/// A time, and the instruction of the same core that set it.
struct Moment {
  Cycle cycle = 0;
  isa::InstructionId cause = isa::no_instruction;
};

/// The backward path of a port: a unit that has asked for a time that was not known yet.
class Waiter {
 public:
  virtual ~Waiter() = default;
  /// It is worth asking again. This runs in the process that brought the news, so it must not wait.
  virtual void on_news() = 0;
};

}  // namespace aivsim::models
