#include "sim/runtime/run_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/common/files.h"
#include "sim/common/progress.h"
#include "sim/common/variable.h"
#include "sim/report/text_report.h"
#include "sim/report/trace.h"
#include "sim/viewer/page.h"

namespace aivsim::runtime {
namespace {

constexpr size_t most_added_notes = 20;

std::vector<std::string> english_of(const std::vector<Bilingual>& texts) {
  std::vector<std::string> english(texts.size());
  std::ranges::transform(texts, english.begin(), &Bilingual::english);
  return english;
}

}  // namespace

RunReport::RunReport(ReportOptions options, report::Conditions conditions)
    : options_(std::move(options)),
      conditions_(std::move(conditions)),
      window_(report::Window::parse(options_.window)),
      acceptance_(options_.allow, options_.baseline_file) {}

void RunReport::mark_accepted(report::LaunchSummary& launch) {
  std::vector<Finding> findings;
  findings.reserve(launch.findings.size());
  for (report::TimedFinding& timed : launch.findings) findings.push_back(std::move(timed.finding));
  acceptance_.mark(findings, launch.info.kernel);
  for (size_t i = 0; i < findings.size(); ++i) launch.findings[i].finding = std::move(findings[i]);
}

void RunReport::add_launch(LaunchRecord record) {
  report::LaunchSummary& launch = record.summary;
  launch.number = run_.launch_count() + 1;
  if (launch.number == 1) conditions_ = record.conditions;
  if (record.conditions != conditions_) launch.own_conditions = record.conditions;

  if (!options_.json_file.empty()) json_.add(launch, record.conditions, record.extra_json);
  if (window_.launches.contains(launch.number)) {
    if (!options_.msprof_folder.empty()) msprof_.add(launch.info.kernel, std::move(record.tables));
    if (record.waves) waveform_.add(std::move(*record.waves), launch, record.conditions, run_.total_us());
    if (record.timeline) {
      record.timeline->start_us = run_.total_us();
      timelines_.offer(std::move(*record.timeline), launch);
    }
  }
  run_.add(std::move(launch));
}

std::vector<Finding> RunReport::add_host_findings(std::vector<Finding> findings) {
  acceptance_.mark(findings, "");
  for (const Finding& finding : findings) run_.add_host_finding(finding);
  return findings;
}

void RunReport::add_note(std::string note) {
  if (notes_.size() < most_added_notes && std::ranges::count(notes_, note) == 0) notes_.push_back(std::move(note));
}

std::vector<Bilingual> RunReport::timeline_notes() const {
  const bool is_empty =
      std::ranges::all_of(timelines_.launches(), [](const auto& one) { return one.instructions.empty(); });
  std::vector<Bilingual> notes = timelines_.notes();
  if (options_.wants_timeline() && run_.launch_count() != 0 && is_empty && notes.empty()) {
    notes.push_back(bilingual("The timeline is empty: nothing ran in --window {}",
                              "时间线为空：--window {} 的范围内没有任何指令", options_.window));
  }
  return notes;
}

std::string RunReport::text(bool colour, std::optional<int> program_exit,
                            const std::optional<std::string>& outputs) const {
  std::vector<std::string> notes = english_of(timeline_notes());
  if (!waveform_.note().empty()) notes.push_back(waveform_.note());
  if (msprof_.launches_left_out() != 0) {
    notes.push_back(fmt::format("--msprof holds at most {} launches. Choose others with --window launch=A..B",
                                report::most_msprof_launches));
  }
  std::ranges::copy(acceptance_.notes(), std::back_inserter(notes));
  std::ranges::copy(notes_, std::back_inserter(notes));
  return report::run_text(run_, conditions_, notes, program_exit, {colour}, outputs);
}

std::string RunReport::page(const report::Conditions& conditions, std::optional<int> program_exit,
                            const std::optional<std::string>& outputs) const {
  return viewer::page_text({run_, timelines_.launches(), conditions, timeline_notes(), program_exit, outputs});
}

void RunReport::write_files(std::optional<int> program_exit, const std::optional<std::string>& outputs) const {
  // The program may have written a file of the same name by now.
  check_outputs(options_.outputs());
  if (!options_.json_file.empty()) json_.write(options_.json_file, run_, conditions_, program_exit);
  if (!options_.html_file.empty()) write_file(options_.html_file, page(conditions_, program_exit, outputs));
  if (!options_.trace_file.empty()) {
    write_file(options_.trace_file,
               report::trace_text(timelines_.launches(), conditions_, english_of(timeline_notes())));
  }
  if (!options_.vcd_file.empty()) waveform_.write(options_.vcd_file);
  if (!options_.msprof_folder.empty()) msprof_.write(options_.msprof_folder);
}

bool wants_colour() { return ProgressLine::possible() && environment_variable("NO_COLOR").empty(); }

}  // namespace aivsim::runtime
