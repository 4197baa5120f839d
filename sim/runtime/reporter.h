// Gathers what the launches did, and writes each form of report.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/chip.h"
#include "sim/checker/finding.h"

namespace aivsim {

/// An empty path asks for nothing.
struct ReportOptions {
  std::string json_file;
  std::string html_file;
  std::string trace_file;
  std::string msprof_folder;
  /// The part of a long run that the timeline keeps, as the user wrote it after --window.
  std::string window;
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
  void add_host_finding(Finding finding);

  bool has_error() const;
  /// The report for standard error. A launch file has no program, and gives the lines on its `outputs`.
  std::string text(bool colour, std::optional<int> program_exit, const std::optional<std::string>& outputs = {}) const;
  /// Writes the files that were asked for. Throws InputError.
  void write_files(std::optional<int> program_exit, const std::optional<std::string>& outputs = {}) const;

 private:
  struct Records;
  std::unique_ptr<Records> records_;
};

}  // namespace aivsim
