// The flags between the pipes of one core.
#pragma once

#include "models/fifo.h"
#include "models/launch_context.h"

namespace aivsim::models {

/// A pipe or Scalar, as flags see it.
class FlagWaiter {
 public:
  virtual ~FlagWaiter() = default;
  /// The set that it lacked now has a time.
  virtual void on_flag() = 0;
};

/// A set that finds its bit still raised waits its turn, so each flag is a queue of the times at which it fires.
class EventFlags : public sc_core::sc_module {
 public:
  explicit EventFlags(const sc_core::sc_module_name& name) : sc_module(name) {}

  /// Flags go by their Flag::index.
  void fire(uint32_t flag, Moment moment) {
    State& state = flags_[flag];
    state.fired.push(moment);
    if (state.waiter != nullptr) std::exchange(state.waiter, nullptr)->on_flag();
  }

  /// Takes the oldest set, which stays valid until the next. If none has a time yet, `waiter` hears of the next.
  const Moment* take(uint32_t flag, FlagWaiter& waiter) {
    State& state = flags_[flag];
    if (!state.fired.empty()) return &state.fired.pop();
    state.waiter = &waiter;
    return nullptr;
  }

  void clear() {
    for (State& state : flags_) {
      state.fired.clear();
      state.waiter = nullptr;
    }
  }

 private:
  struct alignas(host_line_bytes) State {
    Fifo<Moment> fired;
    FlagWaiter* waiter = nullptr;
  };
  std::array<State, isa::flag_count> flags_;
};

}  // namespace aivsim::models
