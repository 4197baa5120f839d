#pragma once

#include "sim/report/timeline.h"

namespace aivsim::report {

/// Chrome's trace format, which Perfetto opens. `notes` say what was left out.
std::string trace_text(const std::vector<LaunchTimeline>& launches, const Conditions& conditions,
                       const std::vector<std::string>& notes);

}  // namespace aivsim::report
