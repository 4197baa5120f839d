// One launch, kept so that Python can ask for any form of its report, or for none.
#pragma once

#include <memory>

#include "sim/report/json_writer.h"
#include "sim/runtime/reporter.h"

namespace aivsim::python {

struct Record {
  /// Counts the process's launches from 1.
  uint64_t serial = 0;
  report::LaunchSummary launch;
  report::Conditions conditions;
  std::string extra_json;
  /// Null unless its timeline was recorded.
  std::unique_ptr<Reporter> timeline;
};

/// Python owns a copy of this on the heap.
using RecordHandle = std::shared_ptr<const Record>;

/// The members of the JSON report's finding, and the usual diagnostic as "diagnostic".
void write_drawn_finding(report::JsonWriter& json, const report::TimedFinding& timed, const std::string& context);

}  // namespace aivsim::python
