#include "sim/python/native/session.h"

#include <algorithm>
#include <cstdio>

#include "sim/launch/messages.h"
#include "sim/python/native/interface.h"
#include "sim/runtime/simulation.h"

namespace aivsim::python {
namespace {

/// "--max-cycles" is max_cycles, and "--no-auto-sync" is auto_sync.
std::string keyword_of(const OptionRow& row) {
  std::string name = row.name + 2;
  if (name.starts_with("no-")) name.erase(0, 3);
  std::ranges::replace(name, '-', '_');
  return name;
}

bool truth_of(const std::string& name, const std::string& value) {
  if (value != "True" && value != "False") throw InputError(fmt::format("{} takes True or False, not {}", name, value));
  return value == "True";
}

void apply_keyword(SimulationOptions& options, const std::string& name, const std::string& value) {
  std::vector<std::string> known{"defines", "include", "timeline"};
  for (const OptionRow& row : simulation_option_rows()) {
    if (known.emplace_back(keyword_of(row)) != name) continue;
    const bool is_negative = std::string_view(row.name).starts_with("--no-");
    if (row.value_name != nullptr || truth_of(name, value) != is_negative) row.apply(options, value);
    return;
  }
  throw InputError(fmt::format("there is no option `{}`{}", name, launch::alternatives(name, known)));
}

/// For what may be asked before any launch, and must not start the simulation.
std::unique_lock<std::recursive_mutex> lock_if_started() {
  return Simulation::has_started() ? lock_simulation() : std::unique_lock<std::recursive_mutex>();
}

}  // namespace

Session& Session::instance() {
  static auto* const session = new Session;
  return *session;
}

void Session::use(const std::string& keywords) {
  if (keywords == keywords_) return;
  Simulation& simulation = Simulation::instance();
  if (!process_options_) process_options_ = simulation.options();
  SimulationOptions options = *process_options_;
  options.report = {};
  bool wants_timeline = false;
  const std::vector<std::string> words = split_list(keywords);
  for (size_t at = 0; at + 1 < words.size(); at += 2) {
    if (words[at] == "timeline") {
      wants_timeline = truth_of(words[at], words[at + 1]);
    } else {
      apply_keyword(options, words[at], words[at + 1]);
    }
  }
  Acceptance acceptance(options.report.allow, options.report.baseline_file);
  simulation.use(options);
  acceptance_.emplace(std::move(acceptance));
  wants_timeline_ = wants_timeline;
  keywords_ = keywords;
}

void Session::before_launch(std::vector<models::Observer*>& observers) {
  timeline_.reset();
  if (!wants_timeline_ && !records_every_timeline_) return;
  timeline_ = std::make_unique<Reporter>(Simulation::instance().chip(), ReportOptions{.html_file = "never written"});
  std::ranges::copy(timeline_->observers(), std::back_inserter(observers));
}

void Session::review(std::vector<Finding>& findings, const std::string& kernel) {
  if (acceptance_) acceptance_->mark(findings, kernel);
}

void Session::after_launch(const report::LaunchSummary& launch, const std::string& extra_json) {
  // A kernel's printf must come before whatever Python prints next.
  std::fflush(stdout);
  if (timeline_) {
    std::vector<Finding> findings;
    findings.reserve(launch.findings.size());
    for (const report::TimedFinding& timed : launch.findings) findings.push_back(timed.finding);
    timeline_->close_launch(std::move(findings));
  }
  last_ = std::make_shared<Record>(Record{last_ ? last_->serial + 1 : 1, launch, Simulation::instance().conditions(),
                                          extra_json, std::move(timeline_)});
  if (!launch.result.completed) last_cut_off_ = last_;
  news_.add_launch(launch);
}

AIVSIM_EXPORT void aivsim_begin(bool in_notebook) {
  static std::once_flag once;
  std::call_once(once, [] { runtime::begin_guest(Session::instance()); });
  if (in_notebook) Session::instance().record_every_timeline();
}

AIVSIM_EXPORT bool aivsim_use(const char* keywords) {
  return guarded([&] {
    const auto held = lock_simulation();
    Session::instance().use(keywords);
    return true;
  });
}

/// Null before the first launch.
AIVSIM_EXPORT const RecordHandle* aivsim_last_record() {
  const auto held = lock_if_started();
  const RecordHandle& last = Session::instance().last();
  return last ? new RecordHandle(last) : nullptr;
}

AIVSIM_EXPORT const char* aivsim_take_news(const char* allow) {
  return guarded([&] {
    const auto held = lock_if_started();
    return hand_over(Session::instance().news().take(split_list(allow)));
  });
}

}  // namespace aivsim::python
