#include "sim/exec/combined_report.h"

#include <csignal>

#include "sim/common/plural.h"
#include "sim/runtime/simulation.h"

namespace aivsim::exec {

CombinedReport::CombinedReport(const SimulationOptions& options)
    : options_(options),
      report_(options.report,
              report::Conditions::of(models::load_chip(options.chip, options.chip_overrides), options.run)) {
  options_.report.combined = true;
}

std::map<std::string, std::string> CombinedReport::environment() const {
  std::map<std::string, std::string> variables = environment_for(options_);
  variables[runtime::collector_variable] = collector_.address();
  return variables;
}

void CombinedReport::take(std::optional<runtime::News> news) {
  has_news_ = true;
  if (!news) {
    has_unreadable_news_ = true;
    return;
  }
  if (news->launch) {
    report_.mark_accepted(news->launch->summary);
    report_.add_launch(std::move(*news->launch));
  }
  report_.add_host_findings(std::move(news->host_findings));
  if (!news->note.empty()) report_.add_note(std::move(news->note));
  if (first_refusal_.empty()) first_refusal_ = std::move(news->refusal);
}

int CombinedReport::finish(int command_status, size_t processes_left) {
  collector_.stop();
  if (processes_left != 0) {
    report_.add_note(fmt::format("The command left {} running. What is launched from now on is not in this report.",
                                 counted(processes_left, "process", "processes")));
  }
  if (has_unreadable_news_) {
    report_.add_note(
        "A launch is missing here: its process was killed as it reported, or uses another build of aivsim.");
  }
  // A reader that has gone, as `head` does, must not cost the files.
  std::signal(SIGPIPE, SIG_IGN);
  std::fputs(report_.text(runtime::wants_colour(), command_status).c_str(), stderr);
  report_.write_files(command_status);
  if (!first_refusal_.empty()) {
    std::fprintf(stderr, "error: %s\n", first_refusal_.c_str());
    return exit_status::not_run;
  }
  if (report_.has_error()) return exit_status::error_found;
  const bool failed = command_status != 0 || report_.has_cut_off_launch() || has_unreadable_news_;
  return failed ? exit_status::program_failed : exit_status::ok;
}

void CombinedReport::tell_interruption() {
  collector_.stop();
  if (has_news_) std::fputs(report_.text(runtime::wants_colour(), std::nullopt).c_str(), stderr);
}

}  // namespace aivsim::exec
