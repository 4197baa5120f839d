#include "sim/runtime/simulation.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <thread>
#include <utility>

#include "isa/input_error.h"
#include "models/host/host_limits.h"
#include "sim/checker/checker.h"
#include "sim/common/interrupt.h"
#include "sim/common/plural.h"
#include "sim/report/line_dumper.h"
#include "sim/report/text_report.h"
#include "sim/runtime/built_for.h"
#include "sim/runtime/guest.h"
#include "sim/runtime/launch_progress.h"
#include "sim/runtime/run_report.h"
#include "sim/source/source.h"

namespace aivsim {
namespace {

Simulation* the_simulation = nullptr;

std::string chip_to_run(const SimulationOptions& options) {
  const bool is_chosen = options.is_chip_chosen || options.chip != SimulationOptions().chip;
  return is_chosen ? options.chip : runtime::chip_of_build().value_or(options.chip);
}

models::Chip& configured_chip(const SimulationOptions& options) {
  check_options(options);
  models::Chip& chip = models::Chip::instance();
  chip.configure(models::load_chip(chip_to_run(options), options.chip_overrides), options.run);
  return chip;
}

using runtime::wants_colour;

/// While it lives, a lack of memory ends the process with a message. At other times it is the program's to handle.
struct MemoryWatch {
  MemoryWatch() = default;
  ~MemoryWatch() { std::set_new_handler(programs_handler); }
  MemoryWatch(const MemoryWatch&) = delete;
  MemoryWatch& operator=(const MemoryWatch&) = delete;

  std::new_handler programs_handler = std::set_new_handler(models::exit_out_of_memory);
};

std::string where_interrupted(const models::LaunchInfo& launch, const models::Interruption& interruption) {
  const SourceLine line = line_of(interruption.site);
  std::string text = fmt::format("{}:{}: {} was running this line, in block {} of {}\n", line.file, line.line,
                                 launch.kernel, interruption.place.block, launch.settings.block_dim);
  for (const SourceLine& caller : callers_of(interruption.site))
    text += fmt::format("  called from {}:{}\n", caller.file, caller.line);
  return text;
}

void flush_program_output() {
  std::cout.flush();
  std::fflush(stdout);
}

}  // namespace

struct Simulation::State {
  SimulationOptions options;
  models::Chip& chip = configured_chip(options);
  std::optional<Checker> checker;
  std::optional<report::LineDumper> dumper;
  Reporter reporter{chip, options.report};
  LaunchProgress progress;
  std::vector<models::Observer*> observers;
  std::recursive_mutex mutex;
  runtime::ForkChannel forks;
  std::optional<int> final_status;
  bool has_launched = false;
  std::atomic<bool> has_told_interruption = false;
  InterruptCleanup on_interrupt{[this] { await_interruption_report(); }};

  /// Each process of a command numbers its own launches, so their files would replace each other.
  std::string dump_folder() const {
    const bool is_shared = options.report.combined && !options.dump_folder.empty();
    return is_shared ? fmt::format("{}/process_{}", options.dump_folder, ::getpid()) : options.dump_folder;
  }

  /// Another process of the command may well have met a line that this one has not, so the report says nothing.
  void tell_of_dumps() {
    if (!dumper || !has_launched) return;
    for (const std::string& note : dumper->unmet_requests()) fmt::print(stderr, "aivsim: {}\n", note);
    if (dumper->has_failed()) reporter.note_refusal("cannot write the files of --dump-to");
  }

  /// Makes the observers that `options` call for.
  void watch() {
    observers = checker.emplace(chip, options.advise, options.trace_nan).observers();
    dumper.reset();
    if (!options.dumps.empty()) observers.push_back(&dumper.emplace(options.dumps, dump_folder(), chip.gm()));
    for (models::Observer* observer : reporter.observers()) observers.push_back(observer);
    if (ProgressLine::possible() && runtime::guest() == nullptr) observers.push_back(&progress);
  }

  models::LaunchResult run(const LaunchRequest& request) {
    std::vector<models::Observer*> all = observers;
    all.insert(all.end(), request.observers.begin(), request.observers.end());
    if (runtime::guest() != nullptr) runtime::guest()->before_launch(all);
    const runtime::InterruptRelay relay(chip);
    models::LaunchResult result = chip.launch(request.info, request.kernel, all);
    if (const std::string values = dumper ? dumper->take_text() : ""; !values.empty()) {
      progress.stop();
      flush_program_output();
      std::fputs(values.c_str(), stderr);
    }
    return result;
  }

  bool reports_through_first_process() const { return forks.in_fork() && !reporter.is_combined(); }

  /// The caller holds `mutex`.
  void tell_interruption(const std::string& where) {
    progress.stop();
    if (!final_status && has_launched && !reporter.is_combined())
      std::fputs(reporter.text(wants_colour(), std::nullopt).c_str(), stderr);
    std::fputs(where.c_str(), stderr);
    has_told_interruption = true;
  }

  /// On the thread that handles interrupts. A thread that is launching tells of its own launch.
  void await_interruption_report() {
    chip.interrupt();
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(4);
    while (!has_told_interruption && std::chrono::steady_clock::now() < deadline) {
      if (mutex.try_lock()) return tell_interruption("");
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    progress.stop();
  }
};

Simulation::Simulation(const SimulationOptions& options) : state_(new State{options}) { state_->watch(); }

Simulation::~Simulation() = default;

Simulation& Simulation::start(const SimulationOptions& options) {
  const MemoryWatch watch;
  the_simulation = new Simulation(options);
  return *the_simulation;
}

Simulation& Simulation::instance() {
  return the_simulation != nullptr ? *the_simulation : start(options_from_environment());
}

bool Simulation::has_started() { return the_simulation != nullptr; }

const SimulationOptions& Simulation::options() const { return state_->options; }

void Simulation::use(SimulationOptions options) {
  const auto held = lock();
  state_->chip.configure(models::load_chip(chip_to_run(options), options.chip_overrides), options.run);
  options.report = state_->options.report;
  state_->options = std::move(options);
  state_->watch();
}

report::Conditions Simulation::conditions() const { return state_->reporter.conditions(); }

models::Chip& Simulation::chip() { return state_->chip; }

std::unique_lock<std::recursive_mutex> Simulation::lock() {
  if (isa::running_port != nullptr) isa::running_port->refuse("a kernel cannot call the host's runtime");
  return std::unique_lock(state_->mutex);
}

models::LaunchResult Simulation::launch(const LaunchRequest& request) {
  const auto held = lock();
  if (state_->final_status) refuse("a kernel was launched after the program had ended, too late for the report");
  const MemoryWatch watch;
  models::LaunchResult result = state_->run(request);

  if (!std::exchange(state_->has_launched, true) && !options().is_chip_chosen) {
    if (const auto note = runtime::note_on_build(state_->chip.parameters().name)) add_note(*note);
  }
  std::vector<Finding> findings = state_->checker->take_findings();
  if (request.review && !result.interruption) request.review(result, findings);
  runtime::Guest* const guest = runtime::guest();
  if (guest != nullptr) guest->review(findings, request.info.kernel);
  const bool in_fork = state_->reports_through_first_process();
  if (in_fork) send_or_print({.launches = 1, .cut_off = !result.completed, .findings = findings});
  report::LaunchSummary summary = state_->reporter.summarize_launch(std::move(findings));
  if (guest != nullptr) guest->after_launch(summary, request.extra_json);
  if (!in_fork) state_->reporter.add_launch(std::move(summary), request.extra_json);
  if (result.interruption && guest == nullptr) {
    state_->tell_interruption(where_interrupted(request.info, *result.interruption));
    yield_to_interrupt();
  }
  if (result.refusal) refuse(*result.refusal);
  return result;
}

void Simulation::follow_build() {
  const auto held = lock();
  const std::string chip = chip_to_run(options());
  if (state_->has_launched || chip == options().chip) return;
  state_->chip.configure(models::load_chip(chip, options().chip_overrides), options().run);
}

TaskFootprint Simulation::take_footprint() { return state_->checker->take_footprint(); }

void Simulation::add_note(std::string note) { state_->reporter.add_note(std::move(note)); }

void Simulation::add_host_finding(Finding finding) {
  const auto held = lock();
  if (state_->reports_through_first_process() || state_->final_status) send_or_print({.findings = {finding}});
  const Finding marked = state_->reporter.add_host_findings({std::move(finding)}).front();
  if (runtime::guest() != nullptr) runtime::guest()->on_host_finding(marked);
}

/// What comes too late for the report is printed, and an error ends the process.
void Simulation::send_or_print(const runtime::ForkChannel::Sent& news) {
  if (state_->forks.send(news) || runtime::guest() != nullptr) return;
  Reporter late(state_->chip, {.allow = options().report.allow, .baseline_file = options().report.baseline_file});
  late.add_host_findings(news.findings);
  if (!late.has_error()) return;
  flush_program_output();
  for (const Finding& finding : news.findings) {
    std::fputs(report::finding_text({finding}, "this came too late for the report", {wants_colour()}).c_str(), stderr);
  }
  ::_exit(exit_status::error_found);
}

int Simulation::finish(std::optional<int> program_exit, const std::optional<std::string>& outputs) {
  const std::lock_guard held(state_->mutex);
  if (state_->final_status) return *state_->final_status;
  if (is_interrupted()) state_->tell_interruption("");
  yield_to_interrupt();
  const MemoryWatch watch;
  Reporter& reporter = state_->reporter;
  if (reporter.is_combined()) {
    // The script gets the program's own status, as on the device.
    state_->progress.stop();
    state_->tell_of_dumps();
    return program_exit.value_or(exit_status::program_failed);
  }
  runtime::ForkChannel::Sent forked = state_->forks.receive();
  for (Finding& finding : forked.findings) finding.notes.emplace_back("in a forked process");
  reporter.add_host_findings(std::move(forked.findings));
  if (forked.launches != 0) {
    reporter.add_note(fmt::format("Forked processes made {}. This report has their findings, and not their times.",
                                  counted(forked.launches, "launch", "launches")));
  }
  if (state_->dumper) {
    for (std::string& note : state_->dumper->unmet_requests()) reporter.add_note(std::move(note));
  }
  const bool is_refused = forked.refused || (state_->dumper && state_->dumper->has_failed());
  const bool failed = program_exit != 0 || reporter.has_cut_off_launch() || forked.cut_off;
  state_->final_status = is_refused             ? exit_status::not_run
                         : reporter.has_error() ? exit_status::error_found
                         : failed               ? exit_status::program_failed
                                                : exit_status::ok;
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
  if (runtime::guest() != nullptr) throw InputError(reason);
  state_->reporter.note_refusal(reason);
  if (state_->forks.in_fork()) {
    state_->forks.send({.refused = true});
  } else {
    finish(std::nullopt);
  }
  flush_program_output();
  std::fprintf(stderr, "error: %s\n", reason.c_str());
  ::_exit(exit_status::not_run);
}

}  // namespace aivsim
