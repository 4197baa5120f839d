#include "sim/runtime/simulation.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "isa/input_error.h"
#include "sim/checker/checker.h"
#include "sim/common/interrupt.h"
#include "sim/runtime/launch_progress.h"

namespace aivsim {
namespace {

models::Chip& configured_chip(const SimulationOptions& options) {
  check_options(options);
  models::Chip& chip = models::Chip::instance();
  chip.configure(models::load_chip(options.chip, options.chip_overrides), options.run);
  return chip;
}

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return ProgressLine::possible() && (refusal == nullptr || *refusal == '\0');
}

std::vector<models::Observer*> observers_of(Checker& checker, Reporter& reporter) {
  std::vector<models::Observer*> observers = checker.observers();
  for (models::Observer* observer : reporter.observers()) observers.push_back(observer);
  return observers;
}

void flush_program_output() {
  std::cout.flush();
  std::fflush(stdout);
}

}  // namespace

struct Simulation::State {
  SimulationOptions options = options_from_environment();
  models::Chip& chip = configured_chip(options);
  Checker checker{chip, options.advise};
  Reporter reporter{chip, options.report};
  LaunchProgress progress;
  InterruptCleanup on_interrupt{[this] { progress.stop(); }};
  std::vector<models::Observer*> observers = observers_of(checker, reporter);
  std::recursive_mutex mutex;
  std::optional<int> final_status;
};

Simulation::Simulation() : state_(std::make_unique<State>()) {
  if (ProgressLine::possible()) state_->observers.push_back(&state_->progress);
}

Simulation::~Simulation() = default;

Simulation& Simulation::instance() {
  static auto* const simulation = new Simulation;
  return *simulation;
}

const SimulationOptions& Simulation::options() const { return state_->options; }

models::Chip& Simulation::chip() { return state_->chip; }

std::unique_lock<std::recursive_mutex> Simulation::lock() {
  if (isa::running_port != nullptr) isa::running_port->refuse("a kernel cannot call the host's runtime");
  return std::unique_lock(state_->mutex);
}

models::LaunchResult Simulation::launch(const LaunchRequest& request) {
  const auto held = lock();
  if (state_->final_status) refuse("a kernel was launched after main had ended, too late for the report");
  std::vector<models::Observer*> observers = state_->observers;
  observers.insert(observers.end(), request.observers.begin(), request.observers.end());
  models::LaunchResult result = state_->chip.launch(request.info, request.kernel, observers);

  std::vector<Finding> findings = state_->checker.take_findings();
  if (request.review) request.review(result, findings);
  state_->reporter.close_launch(std::move(findings), request.extra_json);
  if (result.refusal) refuse(*result.refusal);
  return result;
}

void Simulation::add_host_finding(Finding finding) {
  const auto held = lock();
  state_->reporter.add_host_finding(std::move(finding));
}

int Simulation::finish(std::optional<int> program_exit, const std::optional<std::string>& outputs) {
  const std::lock_guard held(state_->mutex);
  if (state_->final_status) return *state_->final_status;
  yield_to_interrupt();
  const Reporter& reporter = state_->reporter;
  state_->final_status = reporter.has_error() ? exit_status::error_found
                         : program_exit == 0  ? exit_status::ok
                                              : exit_status::program_failed;
  state_->progress.stop();
  // A reader that has gone, as `head` does, must not cost the report.
  std::signal(SIGPIPE, SIG_IGN);
  flush_program_output();
  std::fputs(reporter.text(wants_colour(), program_exit, outputs).c_str(), stderr);
  try {
    reporter.write_files(program_exit, outputs);
  } catch (const InputError& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    state_->final_status = exit_status::not_run;
  }
  return *state_->final_status;
}

void Simulation::refuse(const std::string& reason) {
  finish(std::nullopt);
  flush_program_output();
  std::fprintf(stderr, "error: %s\n", reason.c_str());
  ::_exit(exit_status::not_run);
}

}  // namespace aivsim
