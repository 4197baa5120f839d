// How far a launch's time typically lies from the device's. docs/timing.md has the measurements.
#pragma once

#include "sim/common/language.h"
#include "sim/report/summary.h"

namespace aivsim::report {

struct Accuracy {
  /// What most of the critical path is spent on: "scalar", "vector" or "memory".
  std::string_view kind;
  /// A fraction of the time.
  double typical_error = 0;
  Bilingual sentence;
};

/// None for a launch that was cut off.
std::optional<Accuracy> accuracy_of(const LaunchSummary& launch);

}  // namespace aivsim::report
