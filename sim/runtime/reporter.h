// Records what the launches do, for this process's report and for that of `aivsim exec`.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/chip.h"
#include "sim/checker/finding.h"
#include "sim/common/outputs.h"
#include "sim/report/summary.h"

namespace aivsim {

/// An empty path asks for nothing.
struct ReportOptions {
  std::string json_file;
  std::string html_file;
  std::string trace_file;
  std::string vcd_file;
  std::string msprof_folder;
  /// The part of a long run that the timeline keeps, as the user wrote it after --window.
  std::string window;
  /// Each is CODE[@FILE[:LINE]].
  std::vector<std::string> allow;
  std::string baseline_file;
  /// The program was not compiled for this run, so its sources may have changed since.
  bool built_earlier = false;
  /// These are the options of `aivsim exec`, which prints and writes the report of all its processes.
  bool combined = false;

  bool wants_timeline() const { return !html_file.empty() || !trace_file.empty(); }
  /// Of --msprof's files, only those whose place is known before the run.
  std::vector<Output> outputs() const;
};

class Reporter {
 public:
  /// Throws InputError for bad options.
  Reporter(models::Chip& chip, ReportOptions options);
  ~Reporter();

  /// Pass these to each launch, then call `close_launch`.
  std::vector<models::Observer*> observers();
  /// `extra_json` is empty, or an object whose members join the launch's in the JSON report.
  void close_launch(std::vector<Finding> findings, const std::string& extra_json = {});
  /// The two halves of `close_launch`.
  report::LaunchSummary summarize_launch(std::vector<Finding> findings);
  void add_launch(report::LaunchSummary launch, const std::string& extra_json);
  /// Findings of no launch in this report. Returns them, with the accepted ones marked.
  std::vector<Finding> add_host_findings(std::vector<Finding> findings);
  /// A line for the end of the text.
  void add_note(std::string note);
  /// Tells `aivsim exec` that this process could not run.
  void note_refusal(const std::string& reason);
  /// Whether `aivsim exec` has all that was added, and reports in place of this process.
  bool is_combined() const;

  /// One that the user has not accepted.
  bool has_error() const;
  bool has_cut_off_launch() const;
  /// The report for standard error. A launch file has no program, and gives the lines on its `outputs`.
  std::string text(bool colour, std::optional<int> program_exit, const std::optional<std::string>& outputs = {}) const;
  report::Conditions conditions() const;
  /// What --html holds, for launches that ran under these conditions.
  std::string page(const report::Conditions& conditions, std::optional<int> program_exit,
                   const std::optional<std::string>& outputs = {}) const;
  /// Writes the files that were asked for. Throws InputError.
  void write_files(std::optional<int> program_exit, const std::optional<std::string>& outputs = {}) const;

 private:
  struct Records;
  std::unique_ptr<Records> records_;
};

}  // namespace aivsim
