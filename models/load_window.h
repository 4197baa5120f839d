// Scalar goes on after a load until it needs the value, so the waits of independent loads overlap.
#pragma once

#include <algorithm>
#include <array>

#include "models/code_schedule.h"

namespace aivsim::models {

/// Each wait is charged at its load. A load that had issued by then has spent that wait too.
class LoadWindow {
 public:
  /// The next load is one of the kernel's schedule.
  void expect(LoadOverlap overlap) { overlap_ = overlap; }

  /// How long Scalar waits from `now` for a value that takes `delay` more than a hit, and cannot start before `free`.
  uint64_t wait_for(uint64_t now, uint64_t free, uint64_t delay) {
    const uint64_t needed = now + overlap_.slack;
    const uint64_t wait = std::max(std::max(issued(now), free) + delay, needed) - needed;
    waiting_ += wait;
    return wait;
  }

  /// When the load left, by the waits that it shared.
  uint64_t issued(uint64_t now) const {
    const uint32_t back = std::min<uint32_t>(overlap_.unused_loads, waited_.size() - 1);
    return now - std::min(now, waited_[loads_ % waited_.size()] - waited_[(loads_ - back) % waited_.size()]);
  }

  void end_access() {
    const uint64_t total = waited_[loads_ % waited_.size()] + waiting_;
    waited_[++loads_ % waited_.size()] = total;
    waiting_ = 0;
    overlap_ = {};
  }

 private:
  LoadOverlap overlap_;
  uint64_t waiting_ = 0;
  /// The sum of all waits before each of the latest accesses.
  std::array<uint64_t, 16> waited_{};
  uint32_t loads_ = 0;
};

}  // namespace aivsim::models
