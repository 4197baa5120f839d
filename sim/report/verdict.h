// What limits a launch, and how near it comes to that limit.
#pragma once

#include "sim/common/language.h"
#include "sim/report/summary.h"

namespace aivsim::report {

enum class Bound : uint8_t { hbm, l2, vector, scalar, mte2, mte3, latency, syncs };
std::string_view name_of(Bound bound);

/// The launch could not be shorter than this, even if nothing else took time.
struct Limit {
  Bound resource = Bound::hbm;
  Cycle cycles = 0;
};

struct Verdict {
  Bound bound = Bound::latency;
  /// Of HBM, L2 and each pipe on its busiest core; the tightest first.
  std::array<Limit, 6> limits{};
  /// The tightest limit, as a fraction of the launch's cycles.
  double utilization = 0;
  Bilingual sentence;
};

/// None for a launch that was cut off.
std::optional<Verdict> verdict_on(const LaunchSummary& launch, const Conditions& conditions);

}  // namespace aivsim::report
