// What all modules of the chip share during a launch.
#pragma once

#include <random>
#include <systemc>
#include <utility>

#include "models/chip.h"

namespace aivsim::models {

/// A time, and the instruction that set it.
struct Moment {
  Cycle cycle = 0;
  InstructionRef cause;
};

/// The random delays of --jitter.
class Jitter {
 public:
  void seed(std::optional<uint64_t> seed) {
    enabled_ = seed.has_value();
    random_.seed(seed.value_or(0));
  }
  bool enabled() const { return enabled_; }

  /// Usually none, and otherwise as likely to be 10 to 100 cycles as 1,000 to 10,000: races hide behind long slack.
  Cycle delay() {
    if (!enabled_ || random_() % 3 != 0) return 0;
    const Cycle scale = Cycle{1} << random_() % 16;
    return scale + random_() % scale;
  }
  /// A cycle in (start, end].
  Cycle instant(Cycle start, Cycle end) { return enabled_ && end > start ? end - random_() % (end - start) : end; }

 private:
  bool enabled_ = false;
  std::mt19937_64 random_;
};

struct LaunchContext {
  ChipParameters chip;
  RunOptions options;
  Jitter jitter;

  const LaunchInfo* info = nullptr;
  const std::function<void()>* kernel = nullptr;
  std::span<Observer* const> observers;
  uint32_t active_cores = 0;
  Cycle max_cycles = 0;
  /// Set by whatever ends the launch. Each Scalar unit leaves its kernel when it next looks.
  bool ending = false;
  std::optional<std::string> refusal;

  /// SystemC's time when the launch began. Its unit of time stands for one cycle.
  uint64_t origin = 0;
  sc_core::sc_simcontext* simulation = sc_core::sc_get_curr_simcontext();

  Cycle now() const { return simulation->time_stamp().value() - origin; }
  sc_core::sc_time time_until(Cycle cycle) const { return sc_core::sc_time::from_value(cycle - now()); }

  template <typename... Parameters, typename... Arguments>
  void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (Observer* observer : observers) (observer->*event)(arguments...);
  }
};

}  // namespace aivsim::models
