#include "models/pipe.h"

namespace aivsim::models {

Pipe::Pipe(const sc_core::sc_module_name& name, isa::Pipe which, Launch& launch, Probe& probe, SlotPool& slots)
    : sc_module(name),
      which_(which),
      launch_(launch),
      probe_(probe),
      alarm_(clock, phase_of(probe.place.core, which)),
      slots_(slots) {
  SC_METHOD(step);
  sensitive << alarm_.event();
  dont_initialize();
}

void Pipe::begin_launch() {
  in_flight_.clear();
  starting_ = nullptr;
  free_ = done_ = {};
  awaits_drain_ = nullptr;
}

std::optional<Moment> Pipe::drained(Waiter& waiter) {
  if (is_idle()) return done_.cycle >= free_.cycle ? done_ : free_;
  awaits_drain_ = &waiter;
  return std::nullopt;
}

void Pipe::step() {
  alarm_.serve([this] { do_what_is_due(); });
}

inline void Pipe::do_what_is_due() {
  // With many cores, what waits here has left the host's cache.
  if (starting_ != nullptr) {
    prefetch(starting_, 3 * size_t{host_line_bytes});
    prefetch(queue->peek(), 2 * size_t{host_line_bytes});
  }
  for (const Cycle now = clock->now(); !in_flight_.empty() && in_flight_.front()->moves_at <= now;) {
    Slot& slot = *in_flight_.pop();
    move_values(slot);
    slots_.give_back(slot);
  }
  if (starting_ != nullptr && schedule_work()) advance();
  if (!in_flight_.empty()) alarm_.set(in_flight_.front()->moves_at);
}

[[gnu::always_inline]] inline void Pipe::run_wait(const Queued& wait, Moment release, StallCause cause) {
  const Cycle start = start_of(wait);
  const Cycle end = std::max(start, release.cycle);
  if (end > start) probe_.tell_stall({wait.instruction}, {which_, cause, start, end, probe_.ref(release.cause)});
  probe_.tell_timing({wait.instruction, wait.cycle, start, end, ahead_of(wait), release.cause});
  queue->pop(end);
  free_ = {end, wait.instruction.id};
}

[[gnu::always_inline]] inline event::SyncTiming Pipe::leave_to_fire(const Queued& sync) {
  const Cycle start = start_of(sync);
  const Cycle end = std::max(start, done_.cycle) + launch_.chip.sync.flag;
  const isa::InstructionId released_by = done_.cycle > start ? done_.cause : isa::no_instruction;
  const event::SyncTiming timing{sync.instruction, sync.cycle, start, end, ahead_of(sync), released_by};
  queue->pop(start);
  free_ = {start, sync.instruction.id};
  return timing;
}

[[gnu::always_inline]] inline void Pipe::run_set(const Queued& set) {
  const event::SyncTiming timing = leave_to_fire(set);
  probe_.tell_timing(timing);
  flags->fire(set.instruction.flag, {timing.end, set.instruction.id});
}

void Pipe::run_signal(const Queued& signal) {
  const isa::Instruction& instruction = signal.slot->instruction;
  const event::SyncTiming timing = leave_to_fire(signal);
  probe_.tell_timing(instruction,
                     {timing.issued, timing.start, timing.end, timing.behind, probe_.ref(timing.released_by)});
  other_cores->signal(instruction.as<isa::SignalCores>()->channel, probe_.place.block,
                      {timing.end, probe_.ref(instruction.id)});
  slots_.give_back(*signal.slot);
}

inline void Pipe::start_work(const Queued& work) {
  const Cycle start = start_of(work);
  starting_ = work.slot;
  timing_ = {.issued = work.cycle, .start = start, .end = start, .behind = ahead_of(work)};
  queue->pop(start);
}

void Pipe::advance() {
  while (const Queued* oldest = queue->peek()) {
    const Queued& next = *oldest;
    const isa::Form form = next.instruction.form;
    if (form == isa::Form::set_flag) {
      run_set(next);
    } else if (form == isa::Form::wait_flag) {
      const Moment* fired = flags->take(next.instruction.flag, *this);
      if (fired == nullptr) return;
      run_wait(next, *fired, StallCause::wait_flag);
    } else if (form == isa::Form::barrier) {
      run_wait(next, done_.cycle > start_of(next) ? done_ : Moment{}, StallCause::barrier);
    } else if (form == isa::Form::signal_cores) {
      run_signal(next);
    } else {
      start_work(next);
      if (!schedule_work()) return;
    }
  }
  if (awaits_drain_ != nullptr) std::exchange(awaits_drain_, nullptr)->on_news();
}

bool Pipe::schedule_work() {
  Slot& slot = *starting_;
  const Cycle free = schedule(slot.instruction, timing_);
  if (free == never) return false;

  Jitter& jitter = launch_.jitter;
  if (jitter.enabled()) {
    // Delays alone must not use up the budget.
    if (timing_.end < launch_.max_cycles / 2) timing_.end += jitter.delay(which_);
    slot.moves_at = jitter.instant(std::max(timing_.start, clock->now()), timing_.end);
  } else {
    slot.moves_at = timing_.end;
  }
  if (timing_.end >= done_.cycle) done_ = {timing_.end, slot.instruction.id};
  probe_.tell_timing(slot.instruction, timing_);
  free_ = {free, slot.instruction.id};
  starting_ = nullptr;
  put_in_flight(slot);
  return true;
}

inline void Pipe::put_in_flight(Slot& slot) {
  size_t place = in_flight_.size();
  // Copies may overtake each other. Vector instructions may not, as they pass values on in registers.
  if (which_ == isa::Pipe::vector && place > 0)
    slot.moves_at = std::max(slot.moves_at, in_flight_[place - 1]->moves_at);
  in_flight_.push(&slot);
  for (; place > 0 && in_flight_[place - 1]->moves_at > slot.moves_at; --place) {
    std::swap(in_flight_[place - 1], in_flight_[place]);
  }
  alarm_.set(slot.moves_at);
}

void Pipe::move_values(Slot& slot) {
  if (std::exchange(slot.moved, true)) return;
  if (launch_.value_watchers.empty()) return execute(slot);
  execute_watched(slot);
}

[[gnu::cold, gnu::noinline]] void Pipe::execute_watched(Slot& slot) {
  const Memories memories{ub->memory(), *launch_.gm};
  for (ValueWatcher* watcher : launch_.value_watchers)
    watcher->before_values_move(probe_.place, slot.instruction, memories);
  execute(slot);
  for (ValueWatcher* watcher : launch_.value_watchers)
    watcher->after_values_move(probe_.place, slot.instruction, memories);
}

void Pipe::list_unmoved(std::vector<Slot*>& slots) const {
  const auto list = [&](Slot* slot) {
    if (slot != nullptr && !slot->moved && !slot->instruction.is_sync()) slots.push_back(slot);
  };
  for (size_t index = 0; index < in_flight_.size(); ++index) list(in_flight_[index]);
  list(starting_);
  for (size_t index = 0; const Queued* queued = queue->peek(index); ++index) list(queued->slot);
}

const isa::InstructionHead* Pipe::stuck_at() const {
  const Queued* wait = queue->peek();
  return wait != nullptr ? &wait->instruction : nullptr;
}

void Pipe::cut_off(Cycle end) {
  if (const Queued* wait = queue->peek()) {
    probe_.tell_stall({wait->instruction}, {which_, StallCause::wait_flag, start_of(*wait), end});
  }
}

}  // namespace aivsim::models
