#include "sim/report/reporter.h"

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/report/accounts.h"
#include "sim/report/critical_path.h"
#include "sim/report/json_report.h"
#include "sim/report/text_report.h"

namespace aivsim {

struct Reporter::Records {
  models::Chip& chip;
  ReportOptions options;
  report::Accounts accounts{};
  report::CriticalPath path{};
  report::RunSummary run{};
  report::JsonReport json{};

  report::Conditions conditions() const {
    const models::RunOptions& run_options = chip.options();
    return {chip.parameters().name, chip.parameters().clock_mhz, run_options.warm_l2, run_options.auto_sync,
            run_options.jitter_seed};
  }

  std::optional<report::FindingTimes> times_of(const Finding& finding) const {
    if (finding.code > isa::Code::cross_core_race || !finding.other) return std::nullopt;
    const auto at = accounts.span_of(finding.at.core, finding.at.instruction);
    const auto other = accounts.span_of(finding.other->core, finding.other->instruction);
    if (!at || !other) return std::nullopt;
    return report::FindingTimes{*at, *other};
  }
};

Reporter::Reporter(models::Chip& chip, ReportOptions options) : records_(new Records{chip, std::move(options)}) {}

Reporter::~Reporter() = default;

std::vector<models::Observer*> Reporter::observers() { return {&records_->accounts, &records_->path}; }

void Reporter::close_launch(std::vector<Finding> findings, const std::string& extra_json) {
  Records& records = *records_;
  report::LaunchSummary launch = records.accounts.summary();
  launch.number = records.run.launch_count() + 1;
  if (launch.result.completed && !launch.cores.empty()) launch.path = records.path.totals(launch.slowest);
  for (Finding& finding : findings) {
    const auto times = records.times_of(finding);
    launch.findings.push_back({std::move(finding), times});
  }
  if (!records.options.json_file.empty()) records.json.add(launch, records.conditions(), extra_json);
  records.run.add(std::move(launch));
}

void Reporter::add_host_finding(Finding finding) { records_->run.add_host_finding(std::move(finding)); }

bool Reporter::has_error() const { return records_->run.count_of(isa::Severity::error) != 0; }

std::string Reporter::text(bool colour, std::optional<int> program_exit) const {
  return report::run_text(records_->run, records_->conditions(), {}, program_exit, {colour});
}

void Reporter::write_files(std::optional<int> program_exit) const {
  const Records& records = *records_;
  if (!records.options.json_file.empty()) {
    write_file(records.options.json_file, records.json.text(records.run, records.conditions(), program_exit));
  }
}

}  // namespace aivsim
