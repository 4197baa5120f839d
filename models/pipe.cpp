#include "models/pipe.h"

namespace aivsim::models {

Pipe::Pipe(const sc_core::sc_module_name& name, isa::Pipe which, CoreContext& core)
    : Timed(core.launch.agenda, core.place.core, which),
      sc_module(name),
      core_(core),
      launch_(core.launch),
      which_(which) {}

void Pipe::begin_launch(uint32_t queue_depth) {
  depth_ = queue_depth;
  queue_.assign(std::bit_ceil(queue_depth), {});
  mask_ = queue_.size() - 1;
  in_flight_.clear();
  pushed_ = left_ = 0;
  starting_ = nullptr;
  free_ = done_ = {};
  listener_ = nullptr;
  reset();
}

std::optional<Moment> Pipe::drained() const {
  if (!is_idle()) return std::nullopt;
  return done_.cycle >= free_.cycle ? done_ : free_;
}

void Pipe::on_time() {
  const Cycle now = launch_.now();
  // With many cores, what waits here has left the host's cache.
  if (starting_ != nullptr) {
    prefetch(starting_, 3 * size_t{host_line_bytes});
    prefetch(&head(), 2 * size_t{host_line_bytes});
  }
  while (!in_flight_.empty() && in_flight_.front()->moves_at <= now) {
    Slot& slot = *in_flight_.pop();
    move_values(slot);
    launch_.slots.give_back(slot);
  }
  if (starting_ != nullptr && schedule_work()) advance();
  if (!in_flight_.empty()) wake_at(in_flight_.front()->moves_at);
}

inline void Pipe::leave_queue(Queued& queued, Cycle cycle) {
  queued.cycle = cycle;
  ++left_;
}

[[gnu::always_inline]] inline void Pipe::run_wait(Queued& wait, Moment release, StallCause cause) {
  const Cycle start = start_of(wait);
  const Cycle end = std::max(start, release.cycle);
  if (end > start) core_.tell_stall({wait.instruction}, {which_, cause, start, end, core_.ref(release.cause)});
  core_.tell_timing({wait.instruction, wait.cycle, start, end, ahead_of(wait), release.cause});
  leave_queue(wait, end);
  free_ = {end, wait.instruction.id};
}

[[gnu::always_inline]] inline event::SyncTiming Pipe::leave_to_fire(Queued& sync) {
  const Cycle start = start_of(sync);
  const Cycle end = std::max(start, done_.cycle) + launch_.chip.sync.flag;
  const isa::InstructionId released_by = done_.cycle > start ? done_.cause : isa::no_instruction;
  const event::SyncTiming timing{sync.instruction, sync.cycle, start, end, ahead_of(sync), released_by};
  leave_queue(sync, start);
  free_ = {start, sync.instruction.id};
  return timing;
}

[[gnu::always_inline]] inline void Pipe::run_set(Queued& set) {
  const event::SyncTiming timing = leave_to_fire(set);
  core_.tell_timing(timing);
  core_.flags.fire(set.instruction.flag, {timing.end, set.instruction.id});
}

void Pipe::run_signal(Queued& signal) {
  const isa::Instruction& instruction = signal.slot->instruction;
  const event::SyncTiming timing = leave_to_fire(signal);
  core_.tell_timing(instruction,
                    {timing.issued, timing.start, timing.end, timing.behind, core_.ref(timing.released_by)});
  core_.cross_core.signal(instruction.as<isa::SignalCores>()->channel, core_.place.block,
                          {timing.end, core_.ref(instruction.id)});
  launch_.slots.give_back(*signal.slot);
}

inline void Pipe::start_work(Queued& work) {
  const Cycle start = start_of(work);
  starting_ = work.slot;
  timing_ = {.issued = work.cycle, .start = start, .end = start, .behind = ahead_of(work)};
  leave_queue(work, start);
}

void Pipe::advance() {
  const uint64_t left_before = left_;
  while (left_ != pushed_) {
    Queued& next = queue_[left_ & mask_];
    prefetch(&queue_[(left_ + 4) & mask_], 1);
    if (const Slot* coming = queue_[(left_ + 2) & mask_].slot) prefetch(coming, 3 * size_t{host_line_bytes});
    const isa::Form form = next.instruction.form;
    if (form == isa::Form::set_flag) {
      run_set(next);
    } else if (form == isa::Form::wait_flag) {
      const Moment* fired = core_.flags.take(next.instruction.flag, *this);
      if (fired == nullptr) break;
      run_wait(next, *fired, StallCause::wait_flag);
    } else if (form == isa::Form::barrier) {
      run_wait(next, done_.cycle > start_of(next) ? done_ : Moment{}, StallCause::barrier);
    } else if (form == isa::Form::signal_cores) {
      run_signal(next);
    } else {
      start_work(next);
      if (!schedule_work()) break;
    }
  }
  if (listener_ != nullptr && (left_ != left_before || is_idle())) std::exchange(listener_, nullptr)->wake_now();
}

bool Pipe::schedule_work() {
  Slot& slot = *starting_;
  const Cycle free = schedule(slot.instruction, timing_);
  if (free == never) return false;

  Jitter& jitter = launch_.jitter;
  if (jitter.enabled()) {
    // Delays alone must not use up the budget.
    if (timing_.end < launch_.max_cycles / 2) timing_.end += jitter.delay(which_);
    slot.moves_at = jitter.instant(std::max(timing_.start, launch_.now()), timing_.end);
  } else {
    slot.moves_at = timing_.end;
  }
  if (timing_.end >= done_.cycle) done_ = {timing_.end, slot.instruction.id};
  core_.tell_timing(slot.instruction, timing_);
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
  wake_at(slot.moves_at);
}

void Pipe::move_values(Slot& slot) {
  if (!std::exchange(slot.moved, true)) execute(slot);
}

void Pipe::list_unmoved(std::vector<Slot*>& slots) const {
  const auto list = [&](Slot* slot) {
    if (slot != nullptr && !slot->moved && !slot->instruction.is_sync()) slots.push_back(slot);
  };
  for (size_t index = 0; index < in_flight_.size(); ++index) list(in_flight_[index]);
  list(starting_);
  for (uint64_t number = left_; number < pushed_; ++number) list(queue_[number & mask_].slot);
}

void Pipe::cut_off(Cycle end) {
  if (const isa::InstructionHead* wait = stuck_at()) {
    core_.tell_stall({*wait}, {which_, StallCause::wait_flag, start_of(head()), end});
  }
}

}  // namespace aivsim::models
