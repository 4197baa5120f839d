// The one report of all processes of a command.
#pragma once

#include "sim/runtime/combined/collector.h"
#include "sim/runtime/options.h"
#include "sim/runtime/run_report.h"

namespace aivsim::exec {

class CombinedReport {
 public:
  /// Throws InputError.
  explicit CombinedReport(const SimulationOptions& options);

  /// The variables with which the command's processes take the options and send what they find.
  std::map<std::string, std::string> environment() const;

  /// Prints and writes the report, and returns aivsim's exit status. Throws InputError.
  int finish(int command_status, size_t processes_left);
  /// Prints what has come so far.
  void tell_interruption();

 private:
  void take(std::optional<runtime::News> news);

  SimulationOptions options_;
  runtime::RunReport report_;
  std::string first_refusal_;
  bool has_news_ = false;
  bool has_unreadable_news_ = false;
  /// Last, since its thread uses the others.
  runtime::Collector collector_{[this](std::optional<runtime::News> news) { take(std::move(news)); }};
};

}  // namespace aivsim::exec
