#include "sim/report/activity.h"

#include <algorithm>

namespace aivsim::report {

void Activity::clear() {
  std::fill_n(buckets_.begin(), used_, Bucket{});
  used_ = 0;
  shift_ = 0;
}

[[gnu::noinline]] void Activity::spread(size_t row, Span span) {
  while ((span.to - 1) >> shift_ >= bucket_count) widen();
  const size_t last = (span.to - 1) >> shift_;
  used_ = std::max(used_, last + 1);
  for (size_t bucket = span.from >> shift_; bucket <= last; ++bucket) {
    const Cycle to = std::min(span.to, Cycle{bucket + 1} << shift_);
    buckets_[bucket][row] += to - span.from;
    span.from = to;
  }
}

void Activity::widen() {
  for (size_t bucket = 1; bucket < used_; ++bucket) {
    for (size_t row = 0; row < buckets_[bucket].size(); ++row) buckets_[bucket / 2][row] += buckets_[bucket][row];
    buckets_[bucket] = {};
  }
  used_ = (used_ + 1) / 2;
  ++shift_;
}

ActivityRows Activity::columns(Cycle cycles, size_t count) const {
  ActivityRows rows;
  for (auto& row : rows) row.resize(count);
  const double columns_per_cycle = static_cast<double>(count) / static_cast<double>(std::max<Cycle>(cycles, 1));
  for (size_t bucket = 0; bucket < used_ && Cycle{bucket} << shift_ < cycles; ++bucket) {
    const Cycle from = Cycle{bucket} << shift_;
    const Cycle to = std::min(cycles, Cycle{bucket + 1} << shift_);
    const double left = from * columns_per_cycle;
    const double right = to * columns_per_cycle;
    for (auto column = static_cast<size_t>(left); column < count && column < right; ++column) {
      const double weight = (std::min(right, column + 1.0) - std::max<double>(left, column)) / (to - from);
      for (size_t pipe = 0; pipe < isa::pipe_count; ++pipe) {
        rows[pipe][column].busy += static_cast<float>(buckets_[bucket][2 * pipe] * weight);
        rows[pipe][column].stalled += static_cast<float>(buckets_[bucket][2 * pipe + 1] * weight);
      }
    }
  }
  return rows;
}

}  // namespace aivsim::report
