// Cycles in SystemC's time.
#pragma once

#include <systemc>
#include <utility>

#include "models/chip_parameters.h"
#include "models/moment.h"

namespace aivsim::models {

/// SystemC leaves open the order of processes that wake together. So no two ever do: each unit has a phase of its own
/// within the cycle, one picosecond wide. Pipes come before Scalars, and then lower cores first.
using Phase = uint32_t;

constexpr Phase phase_of(uint32_t core, isa::Pipe unit) {
  constexpr uint32_t pipes = isa::pipe_count - 1;
  return unit == isa::Pipe::scalar ? 1 + pipes * max_cores + core : pipes * core + isa::index_of(unit);
}

/// Unlike sc_clock it has no edges, since most cycles wake nobody.
class CycleClock final : public sc_core::sc_prim_channel, public sc_core::sc_interface {
 public:
  explicit CycleClock(const char* name) : sc_prim_channel(name) {}

  /// Cycle 0 is SystemC's present time.
  void begin_launch(double mhz) {
    constexpr double all_phases = phase_of(max_cores, isa::Pipe::scalar) + 1;
    picoseconds_per_cycle_ = std::max(1e6 / mhz, all_phases);
    origin_ = kernel_time();
    enter(0, 0);
  }

  /// The cycle of the process that is running.
  Cycle now() const { return cycle_; }
  /// What is left of the launch's first `us` microseconds.
  sc_core::sc_time rest_of(double us) const {
    const uint64_t end = origin_ + static_cast<uint64_t>(us * 1e6);
    return sc_core::sc_time::from_value(end - std::min(end, kernel_time()));
  }

 private:
  friend class Alarm;

  uint64_t kernel_time() const { return simcontext()->time_stamp().value(); }
  uint64_t pending_time() const { return kernel_time() + sc_core::sc_time_to_pending_activity(simcontext()).value(); }
  uint64_t time_of(Cycle cycle, Phase phase) const {
    // Through signed integers, for which every host has an instruction.
    const auto start = static_cast<int64_t>(static_cast<double>(static_cast<int64_t>(cycle)) * picoseconds_per_cycle_);
    return origin_ + start + phase;
  }
  void enter(Cycle cycle, Phase phase) {
    cycle_ = cycle;
    phase_ = phase;
  }

  Cycle cycle_ = 0;
  Phase phase_ = 0;
  uint64_t origin_ = 0;
  double picoseconds_per_cycle_ = 0;
};

/// The event that wakes one unit's process, in its phase of a cycle.
class Alarm {
 public:
  Alarm(sc_core::sc_port<CycleClock>& clock, Phase phase) : clock_(clock), phase_(phase) {}

  const sc_core::sc_event& event() const { return event_; }

  /// For `cycle`, or else the first in which the phase is still to come. Does nothing if it is set for an earlier one.
  void set(Cycle cycle = 0) {
    cycle = std::max(cycle, clock_->cycle_ + (phase_ <= clock_->phase_ ? 1 : 0));
    if (cycle >= due_) return;
    due_ = cycle;
    if (!is_serving_) notify();
  }
  /// A thread calls this first when it wakes.
  void answer() { clock_->enter(std::exchange(due_, never), phase_); }
  /// The body of a method. It goes on with `work`, for as long as that sets the alarm ahead of everybody else's.
  template <typename Work>
  void serve(const Work& work) {
    is_serving_ = true;
    do {
      answer();
      work();
    } while (due_ != never && skip_to(due_));
    is_serving_ = false;
    if (due_ != never) notify();
  }
  /// Temporal decoupling: if nobody wakes before then, the running process is in `cycle` without having to wait.
  bool skip_to(Cycle cycle) {
    if (clock_->pending_time() <= clock_->time_of(cycle, phase_)) return false;
    clock_->enter(cycle, phase_);
    return true;
  }

 private:
  void notify() { event_.notify(sc_core::sc_time::from_value(clock_->time_of(due_, phase_) - clock_->kernel_time())); }

  sc_core::sc_port<CycleClock>& clock_;
  Phase phase_;
  bool is_serving_ = false;
  Cycle due_ = never;
  sc_core::sc_event event_{"alarm"};
};

}  // namespace aivsim::models
