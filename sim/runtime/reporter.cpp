#include "sim/runtime/reporter.h"

#include <algorithm>

#include "models/events/observer_group.h"
#include "sim/report/accounts.h"
#include "sim/report/critical_path.h"
#include "sim/report/quote.h"
#include "sim/runtime/combined/collector.h"
#include "sim/runtime/run_report.h"
#include "sim/viewer/page.h"

namespace aivsim {

std::vector<Output> ReportOptions::outputs() const {
  std::vector<Output> outputs{{json_file, OutputKind::json_report, "--json"},
                              {html_file, OutputKind::html, "--html"},
                              {trace_file, OutputKind::trace, "--trace"},
                              {vcd_file, OutputKind::vcd, "--vcd"}};
  std::error_code ignored;
  if (!std::filesystem::is_directory(msprof_folder, ignored)) return outputs;
  for (const char* name : report::msprof_launch_tables) {
    outputs.push_back({std::filesystem::path(msprof_folder) / name, OutputKind::profiler_csv, "--msprof"});
  }
  return outputs;
}

namespace {

/// Only the combined report knows which number a launch gets there.
report::Window recorded_window(const ReportOptions& options) {
  report::Window window = report::Window::parse(options.window);
  if (options.combined) window.launches = {};
  return window;
}

/// The files of a combined report are not this process's to write.
ReportOptions own_part(const ReportOptions& options) {
  return options.combined ? ReportOptions{.allow = options.allow, .baseline_file = options.baseline_file} : options;
}

}  // namespace

struct Reporter::Records {
  Records(models::Chip& watched, ReportOptions asked) : chip(watched), options(std::move(asked)) {}

  report::Conditions conditions() const { return report::Conditions::of(chip.parameters(), chip.options()); }

  /// Only a race is drawn in time.
  std::optional<report::FindingTimes> times_of(const Finding& finding) const {
    if (!isa::is_race(finding.code) || !finding.other) return std::nullopt;
    const auto at = accounts.span_of(finding.at.core, finding.at.instruction);
    const auto other = accounts.span_of(finding.other->core, finding.other->instruction);
    if (!at || !other) return std::nullopt;
    return report::FindingTimes{*at, *other};
  }

  std::optional<report::LaunchTimeline> take_timeline(const report::LaunchSummary& launch) {
    std::optional<report::LaunchTimeline>& recorded = recorder.current();
    if (!recorded) return std::nullopt;
    if (!launch.path.empty()) recorded->path = path.steps(launch.slowest);
    for (const report::CoreSummary& core : launch.cores) {
      std::vector<report::LineStall> stalls = report::stalls_by_line(launch, accounts.stalls_of(core.id));
      stalls.resize(std::min(stalls.size(), viewer::most_listed_stalls));
      recorded->overview.push_back(
          {accounts.activity_of(core.id).columns(launch.cycles(), viewer::overview_columns), stalls});
    }
    return std::move(recorded);
  }

  void send(const runtime::News& news) { has_lost_news |= !collector.empty() && !runtime::send_news(collector, news); }

  models::Chip& chip;
  ReportOptions options;
  report::Window window = recorded_window(options);
  std::string collector = runtime::collector_address();
  bool has_lost_news = false;
  uint64_t launches = 0;

  report::Accounts accounts;
  report::TimelineRecorder recorder{chip.gm(), window};
  report::CriticalPath path{[this] { return recorder.current() ? recorder.current()->kept : report::Span{}; }};
  models::ObserverGroup<report::Accounts, report::CriticalPath> totals{accounts, path};
  report::CodeProfile profile;
  report::WaveRecorder waves{window};

  runtime::RunReport report{own_part(options), conditions()};
};

Reporter::Reporter(models::Chip& chip, ReportOptions options)
    : records_(std::make_unique<Records>(chip, std::move(options))) {
  std::error_code ignored;
  if (records_->options.built_earlier) {
    report::note_program_built_at(std::filesystem::last_write_time("/proc/self/exe", ignored));
  }
}

Reporter::~Reporter() = default;

std::vector<models::Observer*> Reporter::observers() {
  std::vector<models::Observer*> observers{&records_->totals};
  if (records_->options.wants_timeline()) observers.push_back(&records_->recorder);
  if (!records_->options.msprof_folder.empty()) observers.push_back(&records_->profile);
  if (!records_->options.vcd_file.empty()) observers.push_back(&records_->waves);
  return observers;
}

void Reporter::close_launch(std::vector<Finding> findings, const std::string& extra_json) {
  add_launch(summarize_launch(std::move(findings)), extra_json);
}

report::LaunchSummary Reporter::summarize_launch(std::vector<Finding> findings) {
  Records& records = *records_;
  report::LaunchSummary launch = records.accounts.summary();
  launch.number = records.launches + 1;
  if (launch.result.completed && !launch.cores.empty()) launch.path = records.path.totals(launch.slowest);
  for (Finding& finding : findings) {
    const auto times = records.times_of(finding);
    launch.findings.push_back({std::move(finding), times});
  }
  records.report.mark_accepted(launch);
  return launch;
}

void Reporter::add_launch(report::LaunchSummary summary, const std::string& extra_json) {
  Records& records = *records_;
  runtime::News news{.launch = {{std::move(summary), records.conditions(), extra_json}}};
  runtime::LaunchRecord& record = *news.launch;
  report::LaunchSummary& launch = record.summary;
  record.conditions.auto_sync &= launch.info.settings.auto_sync;
  record.timeline = records.take_timeline(launch);
  record.waves = records.waves.take();

  const report::NumberRange wanted = records.window.launches;
  const uint64_t number = ++records.launches;
  const bool may_fit =
      records.options.combined || number - std::max<uint64_t>(wanted.first, 1) < report::most_msprof_launches;
  if (!records.options.msprof_folder.empty() && wanted.contains(number) && may_fit) {
    record.tables = report::msprof_tables(launch, records.profile, record.conditions);
  }
  records.send(news);
  if (records.options.combined) record = {std::move(launch), record.conditions};
  records.report.add_launch(std::move(record));
}

std::vector<Finding> Reporter::add_host_findings(std::vector<Finding> findings) {
  if (!findings.empty()) records_->send({.host_findings = findings});
  return records_->report.add_host_findings(std::move(findings));
}

void Reporter::add_note(std::string note) {
  records_->send({.note = note});
  records_->report.add_note(std::move(note));
}

void Reporter::note_refusal(const std::string& reason) { records_->send({.refusal = reason}); }

bool Reporter::is_combined() const {
  return records_->options.combined && !records_->collector.empty() && !records_->has_lost_news;
}

bool Reporter::has_cut_off_launch() const { return records_->report.has_cut_off_launch(); }

bool Reporter::has_error() const { return records_->report.has_error(); }

std::string Reporter::text(bool colour, std::optional<int> program_exit,
                           const std::optional<std::string>& outputs) const {
  return records_->report.text(colour, program_exit, outputs);
}

report::Conditions Reporter::conditions() const { return records_->conditions(); }

std::string Reporter::page(const report::Conditions& conditions, std::optional<int> program_exit,
                           const std::optional<std::string>& outputs) const {
  return records_->report.page(conditions, program_exit, outputs);
}

void Reporter::write_files(std::optional<int> program_exit, const std::optional<std::string>& outputs) const {
  records_->report.write_files(program_exit, outputs);
}

}  // namespace aivsim
