#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

namespace aivsim::benchmarks {

/// The least wall time of three calls, which is the one least disturbed by other programs.
template <typename Work>
double best_seconds(Work work) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 3; ++round) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

}  // namespace aivsim::benchmarks
