// Gathers the records of launches, of one process or of many, and writes each form of report.
#pragma once

#include "sim/report/json_report.h"
#include "sim/report/kept_timelines.h"
#include "sim/runtime/accept/acceptance.h"
#include "sim/runtime/launch_record.h"
#include "sim/runtime/reporter.h"

namespace aivsim::runtime {

/// Reporter describes what the two have in common.
class RunReport {
 public:
  /// `conditions` hold until the first launch brings its own. Throws InputError for bad options.
  RunReport(ReportOptions options, report::Conditions conditions);

  void mark_accepted(report::LaunchSummary& launch);
  void add_launch(LaunchRecord record);
  std::vector<Finding> add_host_findings(std::vector<Finding> findings);
  /// Each note is shown once.
  void add_note(std::string note);

  bool has_error() const { return run_.count_of(isa::Severity::error) != 0; }
  bool has_cut_off_launch() const { return run_.has_cut_off_launch(); }
  std::string text(bool colour, std::optional<int> program_exit, const std::optional<std::string>& outputs = {}) const;
  std::string page(const report::Conditions& conditions, std::optional<int> program_exit,
                   const std::optional<std::string>& outputs) const;
  void write_files(std::optional<int> program_exit, const std::optional<std::string>& outputs = {}) const;

 private:
  /// What the page and the trace leave out.
  std::vector<Bilingual> timeline_notes() const;

  ReportOptions options_;
  report::Conditions conditions_;
  report::Window window_;
  Acceptance acceptance_;
  std::vector<std::string> notes_;

  report::RunSummary run_;
  report::JsonReport json_;
  report::KeptTimelines timelines_;
  report::Waveform waveform_;
  report::MsprofFolder msprof_;
};

/// For a report on standard error.
bool wants_colour();

}  // namespace aivsim::runtime
