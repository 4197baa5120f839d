#pragma once

#include <optional>
#include <random>

#include "models/events/observer.h"

namespace aivsim::models {

/// The random delays of --jitter.
class Jitter {
 public:
  void seed(std::optional<uint64_t> seed) {
    enabled_ = seed.has_value();
    random_.seed(seed.value_or(0));
    slow_pipe_ = static_cast<isa::Pipe>(seed.value_or(0) % isa::pipe_count);
  }
  bool enabled() const { return enabled_; }

  /// As likely to be 10 to 100 cycles as 1,000 to 10,000, since races hide behind long slack. Delays on both sides of
  /// a race cancel, so three seeds in four hold back one pipe and mostly spare the others.
  Cycle delay(isa::Pipe pipe) {
    if (!enabled_) return 0;
    const bool is_even = slow_pipe_ == isa::Pipe::scalar || pipe == isa::Pipe::scalar;
    const bool is_slow = !is_even && pipe == slow_pipe_;
    if (!is_slow && random_() % (is_even ? 3 : 16) != 0) return 0;
    const Cycle scale = Cycle{1} << (is_slow ? 6 + random_() % 10 : random_() % 16);
    return scale + random_() % scale;
  }
  /// A cycle in (start, end].
  Cycle instant(Cycle start, Cycle end) { return enabled_ && end > start ? end - random_() % (end - start) : end; }

 private:
  bool enabled_ = false;
  isa::Pipe slow_pipe_ = isa::Pipe::scalar;
  std::mt19937_64 random_;
};

}  // namespace aivsim::models
