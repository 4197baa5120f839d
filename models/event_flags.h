// The flags between the pipes of one core.
#pragma once

#include <systemc>
#include <utility>

#include "models/fifo.h"
#include "models/host/memory_hints.h"
#include "models/moment.h"

namespace aivsim::models {

/// Flags go by their Flag::index.
class FlagAccess : public virtual sc_core::sc_interface {
 public:
  virtual void fire(uint32_t flag, Moment moment) = 0;
  /// Takes the oldest set, which stays valid until the next. If none has a time yet, `waiter` hears of the next.
  virtual const Moment* take(uint32_t flag, Waiter& waiter) = 0;
  virtual void clear() = 0;
};

/// A set that finds its bit still raised waits its turn, so each flag is a queue of the times at which it fires.
class EventFlags final : public FlagAccess, public sc_core::sc_module {
 public:
  explicit EventFlags(const sc_core::sc_module_name& name) : sc_module(name) {}

  void fire(uint32_t flag, Moment moment) override {
    State& state = flags_[flag];
    state.fired.push(moment);
    if (state.waiter != nullptr) std::exchange(state.waiter, nullptr)->on_news();
  }

  const Moment* take(uint32_t flag, Waiter& waiter) override {
    State& state = flags_[flag];
    if (!state.fired.empty()) return &state.fired.pop();
    state.waiter = &waiter;
    return nullptr;
  }

  void clear() override {
    for (State& state : flags_) {
      state.fired.clear();
      state.waiter = nullptr;
    }
  }

 private:
  struct alignas(host_line_bytes) State {
    Fifo<Moment> fired;
    Waiter* waiter = nullptr;
  };
  std::array<State, isa::flag_count> flags_;
};

}  // namespace aivsim::models
