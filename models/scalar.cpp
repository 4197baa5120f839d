#include "models/scalar.h"

#include <fmt/core.h>

#include "isa/frame/block_locals.h"
#include "models/faults.h"
#include "models/gm_variables.h"

namespace aivsim::models {

ScalarUnit::ScalarUnit(const sc_core::sc_module_name& name, Launch& launch, Probe& probe, SlotPool& slots)
    : sc_module(name),
      launch_(launch),
      probe_(probe),
      slots_(slots),
      alarm_(clock, phase_of(probe.place.core, isa::Pipe::scalar)),
      costs_(parameters()),
      guard_([](const isa::Site&) {}) {
  SC_THREAD(run_launches);
  sensitive << alarm_.event();
  dont_initialize();
  set_stack_size(thread_stack_bytes);
}

void ScalarUnit::power_on() {
  sticky = {};
  cache_.configure(gm_contents->cached_lines(), parameters().cache_kib << 10, parameters().cache_ways);
}

void ScalarUnit::begin_launch() {
  if (probe_.place.core == 0) {
    place_gm_variables(gm_contents->space());
    StepCosts::use(parameters().code);
  }
  launch = launch_.info->settings;
  cycle_ = last_id_ = 0;
  fetched_pipe_ = false;
  handshakes_ = gm_contents->handshakes();
  alarm_.set();
}

void ScalarUnit::run_launches() {
  for (;; wait()) {
    alarm_.answer();
    uint32_t block = probe_.place.core;
    do {
      run_block(block);
      block += launch_.active_cores;
    } while (block < launch.block_dim && !launch_.ending);
  }
}

[[gnu::noinline]] void ScalarUnit::set_running(bool running) {
  isa::running_port = running ? this : nullptr;
  KernelGuard::set_running(running ? &guard_ : nullptr);
  if (running) isa::resume_block(*this);
}

void ScalarUnit::run_block(uint32_t block) {
  if (block >= launch_.active_cores) cycle_ += launch_.chip.launch.next_block;
  cycle_ += launch_.jitter.delay(isa::Pipe::scalar);
  block_index = probe_.place.block = block;
  sticky.atomic_site = isa::no_site;
  watches.clear();
  site_ = launch_.info->entry;
  call_depth = turn_ = 0;
  turns_.clear();
  users_origin_ = isa::Origin::user;
  in_block_ = compiler_syncs = true;
  ub->begin_block();
  probe_.unwritten.begin_block();
  flags->clear();
  auto_sync_.clear();
  costs_.begin_block();
  code.begin_block(__builtin_frame_address(0));
  if (handshakes_ != nullptr) handshakes_->begin_block(probe_.place.core);
  probe_.log.block_begin(probe_.place, cycle_);

  set_running(true);
  const bool completed = guard_.run([this] {
    catch_up();
    (*launch_.kernel)();
    close_block();
  });
  set_running(false);
  block_state.reset();
  waiting_.reset();

  if (const std::optional<Crash>& crash = guard_.crash()) {
    isa::Diagnostic fault = crashed(*crash, gm_contents->space());
    fault.site = (call_depth > 0 && !crash->stack_overflow) || crash->signal == 0 ? site_ : isa::intern(crash->site);
    probe_.tell_diagnostic(fault);
    launch_.ending = true;
  }
  if (!completed) return;
  in_block_ = false;
  probe_.horizon = cycle_ = std::max(cycle_, probe_.horizon);
  probe_.log.block_end(probe_.place, cycle_, true);
}

void ScalarUnit::close_block() {
  charge_code(nullptr);
  code.end_block();
  users_origin_ = isa::Origin::user;
  if (launch_.info->entry != isa::no_site) site_ = launch_.info->entry;
  issue(isa::Barrier{}, isa::Origin::drain);
  move_on();
  clean_cache(nullptr);
  if (sticky.atomic != isa::Atomic::none && sticky.atomic_site != isa::no_site) {
    report({isa::Code::atomic_left_on, "the kernel ends with atomic stores still on, and the next kernel inherits them",
            "call SetAtomicNone() after the last atomic copy", sticky.atomic_site});
  }
}

void ScalarUnit::cut_off(Cycle end) {
  if (waiting_) {
    stall_until(end, {}, *waiting_->instruction, waiting_->cause);
    alarm_.set();
  }
  move_on();
  for (CacheLine& line : cache_.lines()) {
    if (line.address != 0) evict(line);
  }
  in_block_ = false;
  probe_.log.block_end(probe_.place, cycle_, false);
}

void ScalarUnit::sleep() {
  set_running(false);
  wait();
  alarm_.answer();
  set_running(true);
  if (launch_.ending && waiting_ && in_block_) stall_until(cycle_, {}, *waiting_->instruction, waiting_->cause);
  waiting_.reset();
  if (launch_.ending) guard_.leave();
}

void ScalarUnit::sleep_on(const isa::Instruction& instruction, StallCause cause) {
  waiting_ = {&instruction, cause};
  sleep();
}

void ScalarUnit::catch_up() {
  if (cycle_ <= clock->now()) return;
  if (!launch_.ending && alarm_.skip_to(cycle_)) return;
  alarm_.set(cycle_);
  sleep();
}

void ScalarUnit::stall_until(Cycle cycle, InstructionRef released_by, const isa::Instruction& instruction,
                             StallCause cause) {
  const Cycle until = std::max(cycle, clock->now());
  if (until <= cycle_) return;
  probe_.tell_stall(instruction, {isa::Pipe::scalar, cause, cycle_, until, released_by});
  cycle_ = until;
  lead_in_ = 0;
}

inline void ScalarUnit::open_call(isa::SiteId site, isa::CallKind kind) {
  site_ = site;
  turn_ = ++turns_[site];
  users_origin_ = kind == isa::CallKind::composite ? isa::Origin::library : isa::Origin::user;
}

// In a loop, a call is usually the one that came after the last call in the last round.
[[gnu::no_sanitize_address]] void ScalarUnit::enter_call(const char* name, isa::Loc loc, isa::CallKind kind,
                                                         void* frame) {
  lead_in_ = 0;
  if (code.has_steps()) charge_code(kind == isa::CallKind::free ? &loc : nullptr);
  const isa::SiteTrail::Entry& guess = trail_.guess();
  const isa::Site& site = guess.site;
  if (call_depth != 1 || site.line != loc.line || site.file != loc.file || site.api != name || site.kind != kind ||
      !guard_.traces_as(frame, site.stack) || guess.id >= turns_.size() || cycle_ > launch_.max_cycles ||
      kind == isa::CallKind::pipe_setup) [[unlikely]] {
    return enter_any_call(name, loc, kind, frame);
  }
  trail_.confirm();
  open_call(guess.id, kind);
  cycle_ += costs_.of_call(kind, true);
}

[[gnu::noinline]] void ScalarUnit::enter_any_call(const char* name, isa::Loc loc, isa::CallKind kind, void* frame) {
  const bool is_outermost = call_depth == 1;
  if (is_outermost) {
    const isa::SiteId site = trail_.follow({loc.file, loc.line, name, kind, guard_.trace(frame)});
    if (site >= turns_.size()) turns_.resize(site + 1);
    open_call(site, kind);
    if (cycle_ > launch_.max_cycles) stop_at_limit();
  }
  if (kind == isa::CallKind::pipe_setup && !std::exchange(fetched_pipe_, true)) fetch_pipe();
  cycle_ += costs_.of_call(kind, is_outermost);
}

[[gnu::cold, gnu::noinline]] void ScalarUnit::stop_at_limit() {
  if (!launch_.is_interrupted) stop(out_of_cycles(launch_.max_cycles));
  if (!launch_.interruption) launch_.interruption = {probe_.place, site_};
  launch_.ending = true;
  guard_.leave();
}

// After a cold start the first core fetches the code from HBM for all, while the others are still being dispatched.
void ScalarUnit::fetch_pipe() {
  const ChipParameters& chip = launch_.chip;
  Cycle wait = Cycle{chip.scalar.pipe_fetches} * chip.l2.read_latency;
  if (!launch_.options.warm_l2) {
    const Cycle from_hbm = Cycle{chip.scalar.pipe_fetches + chip.scalar.cold_fetches} * chip.hbm.latency;
    const auto hidden = static_cast<Cycle>((launch_.active_cores - 1) * chip.launch.per_block_us * chip.clock_mhz);
    wait = std::max(wait + hidden, from_hbm) - hidden;
  }
  const isa::ScalarAccess fetch;
  stall_until(cycle_ + wait, {}, {{.site = site_, .form = isa::Form::scalar_access}, &fetch}, StallCause::cache_miss);
}

uint64_t ScalarUnit::system_ticks() {
  constexpr double ticks_per_us = 50;
  ++cycle_;
  catch_up();
  const double us = launch_.start_us + launch_.chip.microseconds(static_cast<double>(cycle_));
  return static_cast<uint64_t>(us * ticks_per_us);
}

void ScalarUnit::report(isa::Diagnostic diagnostic) {
  if (diagnostic.site == isa::no_site) {
    diagnostic.site = site_;
    diagnostic.turn = turn_;
  }
  probe_.tell_diagnostic(std::move(diagnostic));
}

void ScalarUnit::stop(isa::Diagnostic diagnostic) {
  report(std::move(diagnostic));
  launch_.ending = true;
  guard_.leave();
}

void ScalarUnit::refuse(std::string reason) {
  const isa::Site& site = isa::site_of(site_);
  if (!launch_.refusal) launch_.refusal = fmt::format("{}:{}: {}", site.file, site.line, std::move(reason));
  launch_.ending = true;
  guard_.leave();
}

}  // namespace aivsim::models
