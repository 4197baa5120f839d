// All that the reports keep of one launch. It needs no chip, so it can go to another process.
#pragma once

#include "sim/report/msprof.h"
#include "sim/report/timeline.h"
#include "sim/report/waveform.h"

namespace aivsim::runtime {

struct LaunchRecord {
  /// Without its number.
  report::LaunchSummary summary;
  report::Conditions conditions;
  /// Empty, or an object whose members join the launch's in the JSON report.
  std::string extra_json;

  /// These three are set only for a file that was asked for.
  std::optional<report::LaunchTimeline> timeline;
  std::optional<report::LaunchWaves> waves;
  std::optional<report::MsprofTables> tables;
};

}  // namespace aivsim::runtime
