// The report for standard error.
#pragma once

#include "sim/report/run_summary.h"
#include "sim/report/terminal.h"

namespace aivsim::report {

/// One screen on one launch, without its findings.
std::string launch_text(const LaunchSummary& launch, const Conditions& conditions, Painter paint);

/// `context` becomes a last note, unless it is empty.
std::string finding_text(const TimedFinding& timed, const std::string& context, Painter paint);

/// `notes` tell of the files that were asked for. `outputs` is as for Reporter::text.
std::string run_text(const RunSummary& run, const Conditions& conditions, const std::vector<std::string>& notes,
                     std::optional<int> program_exit, Painter paint, const std::optional<std::string>& outputs = {});

}  // namespace aivsim::report
