#pragma once

#include "sim/report/summary.h"

namespace aivsim::report {

/// When a core's pipes were busy and stalled, in a fixed number of buckets that widen as the launch goes on.
class Activity {
 public:
  void clear();
  void add_busy(isa::Pipe pipe, Span span) { add(2 * isa::index_of(pipe), span); }
  void add_stalled(isa::Pipe pipe, Span span) { add(2 * isa::index_of(pipe) + 1, span); }

  /// [0, cycles) in equal columns.
  ActivityRows columns(Cycle cycles, size_t count) const;

 private:
  static constexpr size_t bucket_count = 256;
  using Bucket = std::array<Cycle, 2 * isa::pipe_count>;

  void add(size_t row, Span span) {
    const Cycle bucket = span.from >> shift_;
    if (bucket < used_ && bucket == (span.to - 1) >> shift_) {
      buckets_[bucket][row] += span.to - span.from;
    } else if (span.from < span.to) {
      spread(row, span);
    }
  }
  void spread(size_t row, Span span);
  void widen();

  std::array<Bucket, bucket_count> buckets_{};
  size_t used_ = 0;
  unsigned shift_ = 0;
};

}  // namespace aivsim::report
