// The report for --json, which docs/reports.md describes.
#pragma once

#include "sim/report/json_writer.h"
#include "sim/report/run_summary.h"
#include "sim/report/spool.h"

namespace aivsim::report {

// These write members into an open object.
void write_finding(JsonWriter& json, const Finding& finding);
void write_launch(JsonWriter& json, const LaunchSummary& launch, const Conditions& conditions);
/// All but "launches".
void write_run(JsonWriter& json, const RunSummary& run, const Conditions& conditions, std::optional<int> program_exit);

class JsonReport {
 public:
  /// `extra_json` is empty, or an object whose members join the launch's.
  void add(const LaunchSummary& launch, const Conditions& conditions, std::string_view extra_json);
  /// Throws InputError.
  void write(const std::filesystem::path& path, const RunSummary& run, const Conditions& conditions,
             std::optional<int> program_exit) const;

 private:
  Spool launches_;
};

}  // namespace aivsim::report
