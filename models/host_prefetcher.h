// Speed only; it has no effect on a run's outcome. A copy's bytes move some time after it is scheduled, so the host can
// fetch them meanwhile, a few lines with each instruction, instead of waiting for its memory then.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "models/event_batch.h"

namespace aivsim::models {

class HostPrefetcher {
 public:
  void add(const uint8_t* start, uint32_t bytes) {
    if (added_ - finished_ == ranges_.size()) ++finished_;
    ranges_[added_++ % ranges_.size()] = {start, std::min(bytes, most_bytes)};
  }

  void step() {
    if (finished_ == added_) return;
    Range& range = ranges_[finished_ % ranges_.size()];
    const uint32_t bytes = std::min(range.bytes, step_bytes);
    for (uint32_t offset = 0; offset < bytes; offset += host_line_bytes) __builtin_prefetch(range.start + offset, 0, 2);
    range = {range.start + bytes, range.bytes - bytes};
    if (range.bytes == 0) ++finished_;
  }

 private:
  static constexpr uint32_t step_bytes = 1024;
  static constexpr uint32_t most_bytes = 8192;
  struct Range {
    const uint8_t* start;
    uint32_t bytes;
  };

  std::array<Range, 8> ranges_{};
  uint32_t added_ = 0;
  uint32_t finished_ = 0;
};

}  // namespace aivsim::models
