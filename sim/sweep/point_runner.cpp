#include "sim/sweep/point_runner.h"

#include "sim/common/shell_words.h"
#include "sim/common/text.h"
#include "sim/launch/messages.h"
#include "sim/project/loader/operator_project.h"

namespace aivsim::sweep {
namespace {

/// From the line on which aivsim starts its complaint.
std::string complaint_in(const std::string& errors) {
  constexpr std::string_view prefix = "error: ";
  constexpr size_t longest = 4000;
  const size_t line = ("\n" + errors).find(fmt::format("\n{}", prefix));
  const std::string text = errors.substr(line == std::string::npos ? 0 : line + prefix.size(), longest);
  return without_last_newlines(text);
}

void judge(const CommandResult& result, double timeout_seconds, RunReport& report) {
  Point& point = report.point;
  const auto fail = [&](const char* code, std::string message) {
    point = {.status = Status::error, .codes = {code}, .message = std::move(message)};
  };
  if (result.timed_out) return fail("limit", fmt::format("stopped after {} s; --timeout allows more", timeout_seconds));
  if (result.signal != 0) return fail("crash", fmt::format("the run ended by signal {}", result.signal));
  if (result.status == 2) {
    point.message = complaint_in(result.errors);
    point.declined = point.message.find(project::declined_wording) != std::string::npos;
  } else if (result.status == 1 && !point.codes.empty()) {
    point.status = Status::error;
  } else if (report.program_exit && (result.status == 0 || result.status == 3)) {
    point.status = result.status == 0 ? Status::ok : Status::wrong;
  } else {
    fail("crash", fmt::format("the run ended early, with status {}", result.status));
  }
}

}  // namespace

std::vector<launch::Parameter> PointRunner::overrides_for(const Combination& values) const {
  std::vector<launch::Parameter> overrides = shared.overrides;
  for (size_t at = 0; at < values.size(); ++at) overrides.push_back({names[at], values[at], "--vary " + names[at]});
  return overrides;
}

std::string PointRunner::command_for(const Combination& values) const {
  std::string command = "aivsim run " + shell_word(shared.path.native());
  for (const std::string& word : typed_options) command += " " + shell_word(word);
  for (size_t at = 0; at < values.size(); ++at) {
    command += " --param " + shell_word(names[at] + "=" + launch::value_text(values[at]));
  }
  return command;
}

RunReport PointRunner::run(const Combination& values, Worker& worker) const {
  launch::RunRequest request = shared;
  request.overrides = overrides_for(values);
  const FinishedRun finished = worker.run(request, timeout_seconds);
  RunReport report = parse_run_report(finished.json_report).value_or(RunReport());
  judge(finished.process, timeout_seconds, report);
  return report;
}

}  // namespace aivsim::sweep
