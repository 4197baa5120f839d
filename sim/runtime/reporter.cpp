#include "sim/runtime/reporter.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/events/observer_group.h"
#include "sim/common/files.h"
#include "sim/report/accounts.h"
#include "sim/report/critical_path.h"
#include "sim/report/json_report.h"
#include "sim/report/kept_timelines.h"
#include "sim/report/msprof.h"
#include "sim/report/quote.h"
#include "sim/report/text_report.h"
#include "sim/report/trace.h"
#include "sim/report/waveform.h"
#include "sim/report/wording.h"
#include "sim/runtime/accept/acceptance.h"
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

std::vector<std::string> english_of(const std::vector<Bilingual>& texts) {
  std::vector<std::string> english(texts.size());
  std::ranges::transform(texts, english.begin(), &Bilingual::english);
  return english;
}

}  // namespace

struct Reporter::Records {
  Records(models::Chip& watched, ReportOptions asked)
      : chip(watched),
        options(std::move(asked)),
        window(report::Window::parse(options.window)),
        recorder(chip.gm(), window),
        path([this] { return recorder.current() ? recorder.current()->kept : report::Span{}; }) {}

  bool wants_timeline() const { return !options.html_file.empty() || !options.trace_file.empty(); }

  report::Conditions conditions() const {
    const models::RunOptions& run_options = chip.options();
    return {chip.parameters().name, chip.parameters().clock_mhz, run_options.warm_l2, run_options.auto_sync,
            run_options.jitter_seed};
  }

  /// Only a race is drawn in time.
  std::optional<report::FindingTimes> times_of(const Finding& finding) const {
    if (!isa::is_race(finding.code) || !finding.other) return std::nullopt;
    const auto at = accounts.span_of(finding.at.core, finding.at.instruction);
    const auto other = accounts.span_of(finding.other->core, finding.other->instruction);
    if (!at || !other) return std::nullopt;
    return report::FindingTimes{*at, *other};
  }

  void keep_timeline(const report::LaunchSummary& launch) {
    std::optional<report::LaunchTimeline>& recorded = recorder.current();
    if (!recorded) return;
    recorded->start_us = run.total_us();
    if (!launch.path.empty()) recorded->path = path.steps(launch.slowest);
    report::LaunchTimeline* kept = timelines.offer(std::move(*recorded), launch);
    if (kept == nullptr) return;
    for (const report::CoreSummary& core : launch.cores) {
      std::vector<report::LineStall> stalls = report::stalls_by_line(launch, accounts.stalls_of(core.id));
      stalls.resize(std::min(stalls.size(), viewer::most_listed_stalls));
      kept->overview.push_back(
          {accounts.activity_of(core.id).columns(launch.cycles(), viewer::overview_columns), stalls});
    }
  }

  /// What the page and the trace leave out.
  std::vector<Bilingual> timeline_notes() const {
    const bool is_empty =
        std::ranges::all_of(timelines.launches(), [](const auto& one) { return one.instructions.empty(); });
    std::vector<Bilingual> notes = timelines.notes();
    if (wants_timeline() && run.launch_count() != 0 && is_empty && notes.empty()) {
      notes.push_back(bilingual("The timeline is empty: nothing ran in --window {}",
                                "时间线为空：--window {} 的范围内没有任何指令", options.window));
    }
    return notes;
  }

  models::Chip& chip;
  ReportOptions options;
  report::Window window;
  Acceptance acceptance{options.allow, options.baseline_file};
  std::vector<std::string> added_notes;

  report::Accounts accounts;
  report::TimelineRecorder recorder;
  report::KeptTimelines timelines;
  report::CriticalPath path;
  models::ObserverGroup<report::Accounts, report::CriticalPath> totals{accounts, path};
  report::CodeProfile profile;
  report::Waveform waveform{chip.parameters(), window};

  report::RunSummary run;
  report::JsonReport json;
  report::MsprofFolder msprof;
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
  if (records_->wants_timeline()) observers.push_back(&records_->recorder);
  if (!records_->options.msprof_folder.empty()) observers.push_back(&records_->profile);
  if (!records_->options.vcd_file.empty()) observers.push_back(&records_->waveform);
  return observers;
}

void Reporter::close_launch(std::vector<Finding> findings, const std::string& extra_json) {
  add_launch(summarize_launch(std::move(findings)), extra_json);
}

report::LaunchSummary Reporter::summarize_launch(std::vector<Finding> findings) {
  Records& records = *records_;
  report::LaunchSummary launch = records.accounts.summary();
  launch.number = records.run.launch_count() + 1;
  if (launch.result.completed && !launch.cores.empty()) launch.path = records.path.totals(launch.slowest);
  records.acceptance.mark(findings, launch.info.kernel);
  for (Finding& finding : findings) {
    const auto times = records.times_of(finding);
    launch.findings.push_back({std::move(finding), times});
  }
  return launch;
}

void Reporter::add_launch(report::LaunchSummary launch, const std::string& extra_json) {
  Records& records = *records_;
  if (!records.options.json_file.empty()) records.json.add(launch, records.conditions(), extra_json);
  if (!records.options.msprof_folder.empty() && records.window.launches.contains(launch.number)) {
    records.msprof.add(launch, records.profile, records.conditions());
  }
  records.keep_timeline(launch);
  records.run.add(std::move(launch));
}

std::vector<Finding> Reporter::add_host_findings(std::vector<Finding> findings) {
  records_->acceptance.mark(findings, "");
  for (const Finding& finding : findings) records_->run.add_host_finding(finding);
  return findings;
}

void Reporter::add_note(std::string note) { records_->added_notes.push_back(std::move(note)); }

bool Reporter::has_cut_off_launch() const { return records_->run.has_cut_off_launch(); }

bool Reporter::has_error() const { return records_->run.count_of(isa::Severity::error) != 0; }

std::string Reporter::text(bool colour, std::optional<int> program_exit,
                           const std::optional<std::string>& outputs) const {
  std::vector<std::string> notes = english_of(records_->timeline_notes());
  if (records_->msprof.launches_left_out() != 0) {
    notes.push_back(fmt::format("--msprof holds at most {} launches. Choose others with --window launch=A..B",
                                report::most_msprof_launches));
  }
  if (!records_->waveform.note().empty()) notes.push_back(records_->waveform.note());
  std::ranges::copy(records_->acceptance.notes(), std::back_inserter(notes));
  std::ranges::copy(records_->added_notes, std::back_inserter(notes));
  return report::run_text(records_->run, records_->conditions(), notes, program_exit, {colour}, outputs);
}

report::Conditions Reporter::conditions() const { return records_->conditions(); }

std::string Reporter::page(const report::Conditions& conditions, std::optional<int> program_exit,
                           const std::optional<std::string>& outputs) const {
  return viewer::page_text(
      {records_->run, records_->timelines.launches(), conditions, records_->timeline_notes(), program_exit, outputs});
}

void Reporter::write_files(std::optional<int> program_exit, const std::optional<std::string>& outputs) const {
  const Records& records = *records_;
  const ReportOptions& options = records.options;
  const report::Conditions conditions = records.conditions();
  const auto& timelines = records.timelines.launches();
  const std::vector<Bilingual> notes = records.timeline_notes();
  // The program may have written a file of the same name by now.
  check_outputs(options.outputs());
  if (!options.json_file.empty()) records.json.write(options.json_file, records.run, conditions, program_exit);
  if (!options.html_file.empty()) write_file(options.html_file, page(conditions, program_exit, outputs));
  if (!options.trace_file.empty())
    write_file(options.trace_file, report::trace_text(timelines, conditions, english_of(notes)));
  if (!options.vcd_file.empty()) records.waveform.write(options.vcd_file);
  if (!options.msprof_folder.empty()) records.msprof.write(options.msprof_folder);
}

}  // namespace aivsim
