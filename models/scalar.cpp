#include "models/scalar.h"

#include <fmt/core.h>

#include "isa/frame/block_locals.h"
#include "models/faults.h"

namespace aivsim::models {

ScalarUnit::ScalarUnit(const sc_core::sc_module_name& name, CoreContext& core, DmaPipe& mte2, VectorPipe& vector,
                       DmaPipe& mte3)
    : sc_module(name),
      core_(core),
      vector_(vector),
      pipes_{&mte2, &vector, &mte3},
      guard_([this](const isa::Site& site) { on_busy(site); }),
      costs_(parameters()),
      cache_(core.gm.cached_lines()) {
  SC_THREAD(run_launches);
  sensitive << start_;
  dont_initialize();
  set_stack_size(kernel_stack_bytes);
}

void ScalarUnit::power_on() {
  sticky = {};
  vector_.results() = {};
  cache_.configure(parameters().cache_kib << 10, parameters().cache_ways);
}

void ScalarUnit::begin_launch() {
  launch = core_.launch.info->settings;
  clock_ = last_id_ = native_steps_ = 0;
  clock_when_busy_ = ~Cycle{0};
  fetched_pipe_ = false;
  start_.notify(sc_core::SC_ZERO_TIME);
}

void ScalarUnit::run_launches() {
  for (;; wait()) {
    uint32_t block = core_.place.core;
    do {
      run_block(block);
      block += core_.launch.active_cores;
    } while (block < launch.block_dim && !core_.launch.ending);
  }
}

[[gnu::noinline]] void ScalarUnit::set_running(bool running) {
  isa::running_port = running ? this : nullptr;
  KernelGuard::set_running(running ? &guard_ : nullptr);
  if (running) isa::resume_block(*this);
}

void ScalarUnit::run_block(uint32_t block) {
  LaunchContext& context = core_.launch;
  if (block >= context.active_cores) clock_ += context.chip.launch.next_block;
  clock_ += context.jitter.delay(isa::Pipe::scalar);
  block_index = core_.place.block = block;
  sticky.atomic_site = isa::no_site;
  watches.clear();
  site_ = context.info->entry;
  call_depth_ = turn_ = 0;
  turns_.clear();
  in_composite_ = false;
  in_block_ = compiler_syncs = true;
  core_.ub.begin_block();
  core_.flags.clear();
  auto_sync_.clear();
  costs_.begin_block();
  context.tell(&Observer::on_block_begin, core_.place, clock_);

  set_running(true);
  const bool completed = guard_.run([this] {
    catch_up();
    (*core_.launch.kernel)();
    close_block();
  });
  set_running(false);
  block_state.reset();
  waiting_.reset();

  if (const std::optional<Crash>& crash = guard_.crash()) {
    isa::Diagnostic fault = crashed(*crash, core_.gm.space());
    fault.site = call_depth_ > 0 || crash->signal == 0 ? site_ : isa::intern(crash->site);
    core_.tell_diagnostic(fault);
    context.ending = true;
  }
  if (!completed) return;
  in_block_ = false;
  core_.horizon = clock_ = std::max(clock_, core_.horizon);
  context.tell(&Observer::on_block_end, core_.place, clock_, true);
}

void ScalarUnit::close_block() {
  in_composite_ = false;
  if (core_.launch.info->entry != isa::no_site) site_ = core_.launch.info->entry;
  issue(isa::Barrier{}, isa::Origin::drain);
  clean_cache(nullptr);
  if (sticky.atomic != isa::Atomic::none && sticky.atomic_site != isa::no_site) {
    report({isa::Code::atomic_left_on, "the kernel ends with atomic stores still on, and the next kernel inherits them",
            "call SetAtomicNone() after the last atomic copy", sticky.atomic_site});
  }
}

void ScalarUnit::cut_off(Cycle end) {
  if (waiting_) {
    core_.tell_stall(*waiting_->instruction, {isa::Pipe::scalar, waiting_->cause, clock_, end});
    wake_.notify(sc_core::SC_ZERO_TIME);
  }
  for (CacheLine& line : cache_.lines()) {
    if (line.address != 0) evict(line);
  }
  in_block_ = false;
  core_.launch.tell(&Observer::on_block_end, core_.place, end, false);
}

void ScalarUnit::sleep_on(const sc_core::sc_event& event, const isa::Instruction& instruction, StallCause cause) {
  waiting_ = {&instruction, cause};
  set_running(false);
  if (&event == &wake_) {
    wait(wake_);
  } else {
    wait(event | wake_);
  }
  set_running(true);
  waiting_.reset();
  if (core_.launch.ending) guard_.leave();
}

void ScalarUnit::catch_up() {
  if (clock_ <= core_.launch.now()) return;
  set_running(false);
  wait(core_.launch.time_until(clock_));
  set_running(true);
  if (core_.launch.ending) guard_.leave();
}

void ScalarUnit::stall_until(const Moment& moment, const isa::Instruction& instruction, StallCause cause) {
  const Cycle until = std::max(moment.cycle, core_.launch.now());
  if (until <= clock_) return;
  core_.tell_stall(instruction, {isa::Pipe::scalar, cause, clock_, until, moment.cause});
  clock_ = until;
}

void ScalarUnit::enter_call(const char* name, isa::Loc loc, isa::CallKind kind, void* frame) {
  const bool is_outermost = call_depth_++ == 0;
  if (is_outermost) {
    isa::Site site{loc.file, loc.line, name, kind};
    guard_.trace(frame, site);
    site_ = isa::intern(site, site_);
    if (site_ >= turns_.size()) turns_.resize(site_ + 1);
    turn_ = ++turns_[site_];
    in_composite_ = kind == isa::CallKind::composite;
    if (clock_ > core_.launch.max_cycles) stop(out_of_cycles(core_.launch.max_cycles));
  }
  if (kind == isa::CallKind::pipe_setup && !std::exchange(fetched_pipe_, true)) fetch_pipe();
  clock_ += costs_.of_call(kind, is_outermost);
}

// After a cold start the first core fetches the code from HBM for all, while the others are still being dispatched.
void ScalarUnit::fetch_pipe() {
  const ChipParameters& chip = core_.launch.chip;
  Cycle wait = Cycle{chip.scalar.pipe_fetches} * chip.l2.read_latency;
  if (!core_.launch.options.warm_l2) {
    const Cycle from_hbm = Cycle{chip.scalar.pipe_fetches + chip.scalar.cold_fetches} * chip.hbm.latency;
    const auto hidden = static_cast<Cycle>((core_.launch.active_cores - 1) * chip.launch.per_block_us * chip.clock_mhz);
    wait = std::max(wait + hidden, from_hbm) - hidden;
  }
  stall_until({clock_ + wait}, {.site = site_, .body = isa::ScalarAccess{}}, StallCause::cache_miss);
}

void ScalarUnit::on_busy(const isa::Site& site) {
  if (core_.launch.ending) guard_.leave();
  native_steps_ += KernelGuard::busy_period;
  // Native code is free, so only its steps can tell that it will never end. A loop that makes calls has the clock.
  if (std::exchange(clock_when_busy_, clock_) != clock_) return;
  if (native_steps_ > core_.launch.max_cycles) {
    isa::Diagnostic fault = out_of_patience(core_.launch.max_cycles);
    fault.site = isa::intern(site);
    stop(std::move(fault));
  }
  // It may be polling through a raw pointer, so let the others run.
  if (!sc_core::sc_pending_activity()) return;
  const Cycle polling_pause = std::clamp<Cycle>(clock_ / 8, 1000, 100000);
  const Cycle next_activity = core_.launch.now() + sc_core::sc_time_to_pending_activity().value();
  clock_when_busy_ = clock_ = std::max(clock_, next_activity) + polling_pause;
  catch_up();
}

uint64_t ScalarUnit::system_ticks() {
  constexpr double ticks_per_us = 50;
  ++clock_;
  catch_up();
  const double us = Chip::instance().elapsed_us() + core_.launch.chip.microseconds(static_cast<double>(clock_));
  return static_cast<uint64_t>(us * ticks_per_us);
}

void ScalarUnit::note(isa::BufferChange change, const isa::Buffer& buffer) {
  core_.launch.tell(&Observer::on_buffer, core_.place, change, buffer, site_, clock_);
}

void ScalarUnit::report(isa::Diagnostic diagnostic) {
  if (diagnostic.site == isa::no_site) {
    diagnostic.site = site_;
    diagnostic.turn = turn_;
  }
  core_.tell_diagnostic(diagnostic);
}

void ScalarUnit::stop(isa::Diagnostic diagnostic) {
  report(std::move(diagnostic));
  core_.launch.ending = true;
  guard_.leave();
}

void ScalarUnit::refuse(std::string reason) {
  const isa::Site& site = isa::site_of(site_);
  if (!core_.launch.refusal) core_.launch.refusal = fmt::format("{}:{}: {}", site.file, site.line, std::move(reason));
  core_.launch.ending = true;
  guard_.leave();
}

}  // namespace aivsim::models
