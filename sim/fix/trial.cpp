#include "sim/fix/trial.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/common/process.h"
#include "sim/source/code.h"

namespace aivsim::fix {
namespace {

[[noreturn]] void launch_and_exit(const launch::RunRequest& request, const std::filesystem::path& log) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  handle_interrupts();
  // If this process is killed, the parent removes what it leaves.
  ::setenv("TMPDIR", log.parent_path().c_str(), 1);
  const int file = ::open(log.c_str(), O_WRONLY | O_CREAT, 0600);
  ::dup2(file, STDOUT_FILENO);
  ::dup2(file, STDERR_FILENO);
  int status = 2;
  try {
    status = launch::run_launch_file(request);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
  }
  std::fflush(nullptr);
  std::_Exit(status);
}

/// A process can simulate one launch file only, so each trial has its own.
CommandResult launch_in_child(const launch::RunRequest& request, const std::filesystem::path& log) {
  std::fflush(nullptr);
  const pid_t child = ::fork();
  if (child < 0) throw InputError(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (child == 0) launch_and_exit(request, log);
  {
    const InterruptCleanup cleanup([child] { end_child(child, false); });
    siginfo_t ended{};
    while (::waitid(P_PID, child, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  yield_to_interrupt();
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), .errors = read_file(log)};
}

bool ends_launch(const Finding& error) { return isa::effect_of(error.code) != isa::Effect::goes_on; }

SourceLine read_line(const nlohmann::json& json) { return {json.value("file", ""), json.value("line", 0)}; }

FindingPlace read_place(const nlohmann::json& json) {
  FindingPlace place{.source = read_line(json), .label = json.value("label", "")};
  if (json.value("access", "") == "write") place.access = isa::AccessKind::write;
  for (const isa::Pipe pipe : isa::all_pipes) {
    if (json.value("pipe", "") == isa::name_of(pipe)) place.pipe = pipe;
  }
  for (const nlohmann::json& caller : json.value("callers", nlohmann::json::array())) {
    place.callers.push_back(read_line(caller));
  }
  return place;
}

void read_findings(const nlohmann::json& findings, Trial& trial) {
  for (const nlohmann::json& json : findings) {
    const auto code = isa::code_named(json.value("code", ""));
    if (code == isa::Code::queue_leftover) trial.leftovers.push_back(read_line(json.at("at")));
    if (!code || isa::severity_of(*code) != isa::Severity::error) continue;
    if (json.value("allowed", false)) {
      const std::string file = read_line(json.at("at")).file;
      const bool can_be_named = !file.empty() && file.find(':') == std::string::npos;
      trial.accepted.insert(std::string(isa::name_of(*code)) + (can_be_named ? "@" + file : ""));
      continue;
    }
    Finding error{*code, json.value("message", ""), json.value("count", uint64_t{1}), read_place(json.at("at"))};
    if (json.contains("other")) error.other = read_place(json["other"]);
    if (json.contains("fix")) error.fix_sync = json["fix"].value("sync", "");
    if (json.contains("follows")) error.follows = read_line(json["follows"]);
    error.flag = json.value("flag", "");
    error.help = json.value("help", "");
    error.suggested_lines = json.value("suggested_lines", std::vector<std::string>());

    const auto known = std::ranges::find_if(trial.errors, [&](const Finding& each) { return is_same(each, error); });
    if (known == trial.errors.end()) {
      trial.errors.push_back(std::move(error));
    } else {
      known->count += error.count;
      if (!error.follows) known->follows.reset();
    }
  }
}

}  // namespace

bool repeats_launches(const Trial& before, const Trial& after) {
  const auto [left_out, added] = std::ranges::mismatch(before.launches, after.launches);
  return left_out == before.launches.end() && (added == after.launches.end() || !before.went_through);
}

bool is_same(const Finding& a, const Finding& b) {
  // One line can wait for a flag under several ids, and only the suggestion tells which.
  return a.code == b.code && a.at.source == b.at.source && a.fix_sync == b.fix_sync &&
         (a.code != isa::Code::deadlock || a.suggested_lines == b.suggested_lines);
}

bool Trial::has(isa::Code code) const { return std::ranges::find(errors, code, &Finding::code) != errors.end(); }

Trial run_trial(const Program& program, const Texts& replaced_files, RepeatedInput& input) {
  const TemporaryFolder folder;
  SimulationOptions options = program.options;
  options.report.json_file = folder.path() / "report.json";
  CompileRequest request = program.compile;
  request.replaced_files = replaced_files;

  CommandResult result;
  if (const std::filesystem::path first = request.sources.front(); launch::is_launch_file(first)) {
    request.sources.clear();
    result = launch_in_child({first, program.parameters, request, options, false}, folder.path() / "log");
  } else {
    Command command{.words = {compile(request)}, .environment = environment_for(options)};
    command.words.insert(command.words.end(), program.arguments.begin(), program.arguments.end());
    result = input.run(command);
  }
  if (result.status == 2 || !std::filesystem::exists(options.report.json_file)) {
    throw InputError(fmt::format("the program cannot be run (status {}):\n{}", result.status, trimmed(result.errors)));
  }

  Trial trial{result.status};
  const auto report = nlohmann::json::parse(read_file(options.report.json_file));
  read_findings(report.at("findings"), trial);
  for (const nlohmann::json& launch : report.at("launches")) {
    trial.launches.emplace_back(launch.at("kernel").get<std::string>(), launch.at("block_dim").get<uint64_t>());
    read_findings(launch.at("findings"), trial);
  }
  trial.went_through = report.at("program_exit") == 0 && std::ranges::none_of(trial.errors, ends_launch);
  return trial;
}

}  // namespace aivsim::fix
