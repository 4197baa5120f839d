#include "models/pipe.h"

namespace aivsim::models {
namespace {

/// With many cores, what waits in a queue has left the host's cache.
void prefetch(const Slot& slot) {
  for (size_t offset = 0; offset < sizeof slot; offset += host_line_bytes) {
    __builtin_prefetch(reinterpret_cast<const char*>(&slot) + offset);
  }
}

}  // namespace

Pipe::Pipe(const sc_core::sc_module_name& name, isa::Pipe which, CoreContext& core)
    : sc_module(name), which_(which), core_(core) {
  SC_METHOD(on_timer);
  sensitive << timer_;
  dont_initialize();
}

void Pipe::begin_launch(uint32_t queue_depth) {
  depth_ = queue_depth;
  queue_.clear();
  in_flight_.clear();
  pushed_ = left_ = 0;
  starting_.reset();
  free_ = done_ = {};
  listener_ = nullptr;
  timer_at_ = never;
  reset();
}

void Pipe::push(Slot& slot) {
  ++pushed_;
  queue_.push(&slot);
  if (queue_.size() == 1) advance();
}

std::optional<Moment> Pipe::drained() const {
  if (!queue_.empty()) return std::nullopt;
  return done_.cycle >= free_.cycle ? done_ : free_;
}

void Pipe::wake_at(Cycle cycle) {
  if (cycle >= timer_at_) return;
  timer_at_ = cycle;
  timer_.notify(core_.launch.time_until(cycle));
}

void Pipe::on_timer() {
  timer_at_ = never;
  const Cycle now = core_.launch.now();
  while (!in_flight_.empty() && in_flight_.front()->moves_at <= now) {
    Slot& slot = *in_flight_.pop();
    move_values(slot);
    core_.slots.give_back(slot);
  }
  if (starting_) advance();
  if (!in_flight_.empty()) wake_at(in_flight_.front()->moves_at);
}

void Pipe::advance() {
  const uint64_t left_before = left_;
  while (!queue_.empty()) {
    Slot& slot = *queue_.front();
    if (queue_.size() > 4) prefetch(*queue_[4]);
    if (const auto* wait = slot.instruction.as<isa::WaitFlag>()) {
      if (!run_wait(slot, wait->flag)) break;
    } else if (slot.instruction.as<isa::Barrier>()) {
      run_barrier(slot);
    } else if (slot.instruction.is_sync()) {
      run_set(slot);
    } else if (!run_work(slot)) {
      break;
    }
  }
  if (listener_ != nullptr && (left_ != left_before || queue_.empty())) std::exchange(listener_, nullptr)->notify();
}

Timing Pipe::timing_at_head(const Slot& slot) const {
  const Cycle start = std::max(slot.issued, free_.cycle);
  return {.issued = slot.issued,
          .start = start,
          .end = start,
          .behind = start > slot.issued ? free_.cause.id : isa::no_instruction};
}

void Pipe::leave_queue(const Slot& slot, Cycle cycle) {
  departures_[left_++ % max_queue_depth] = {cycle, core_.ref(slot.instruction)};
}

void Pipe::finish(Slot& slot, const Timing& timing, Cycle free) {
  core_.tell_timing(slot.instruction, timing);
  free_ = {free, core_.ref(slot.instruction)};
  queue_.pop();
  core_.launch.prefetcher.step();
}

bool Pipe::run_wait(Slot& slot, isa::Flag flag) {
  const Moment* fired = core_.flags.take(flag, *this);
  if (fired == nullptr) return false;
  Timing timing = timing_at_head(slot);
  timing.end = std::max(timing.start, fired->cycle);
  timing.released_by = fired->cause;
  core_.tell_stall(slot.instruction, {which_, StallCause::wait_flag, timing.start, timing.end, fired->cause});
  leave_queue(slot, timing.end);
  finish(slot, timing, timing.end);
  core_.slots.give_back(slot);
  return true;
}

void Pipe::run_barrier(Slot& slot) {
  Timing timing = timing_at_head(slot);
  if (done_.cycle > timing.start) {
    timing.end = done_.cycle;
    timing.released_by = done_.cause;
  }
  core_.tell_stall(slot.instruction, {which_, StallCause::barrier, timing.start, timing.end, done_.cause});
  leave_queue(slot, timing.end);
  finish(slot, timing, timing.end);
  core_.slots.give_back(slot);
}

void Pipe::run_set(Slot& slot) {
  Timing timing = timing_at_head(slot);
  if (done_.cycle > timing.start) timing.released_by = done_.cause;
  timing.end = std::max(timing.start, done_.cycle) + core_.launch.chip.sync.flag;
  leave_queue(slot, timing.start);
  finish(slot, timing, timing.start);

  const Moment fired{timing.end, core_.ref(slot.instruction)};
  if (const auto* set = slot.instruction.as<isa::SetFlag>()) {
    core_.flags.fire(set->flag, fired);
  } else {
    core_.cross_core.signal(slot.instruction.as<isa::SignalCores>()->channel, core_.place.block, fired);
  }
  core_.slots.give_back(slot);
}

bool Pipe::run_work(Slot& slot) {
  if (!starting_) {
    starting_ = timing_at_head(slot);
    leave_queue(slot, starting_->start);
  }
  Timing& timing = *starting_;
  const Cycle free = schedule(slot.instruction, timing);
  if (free == never) return false;

  Jitter& jitter = core_.launch.jitter;
  // Delays alone must not use up the budget.
  if (timing.end < core_.launch.max_cycles / 2) timing.end += jitter.delay(which_);
  slot.moves_at = jitter.instant(std::max(timing.start, core_.launch.now()), timing.end);
  if (timing.end >= done_.cycle) done_ = {timing.end, core_.ref(slot.instruction)};
  finish(slot, timing, free);
  starting_.reset();
  put_in_flight(slot);
  return true;
}

void Pipe::put_in_flight(Slot& slot) {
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
  if (!std::exchange(slot.moved, true)) execute(slot.instruction);
}

void Pipe::list_unmoved(std::vector<Slot*>& slots) const {
  for (const Fifo<Slot*>* list : {&in_flight_, &queue_}) {
    for (size_t index = 0; index < list->size(); ++index) {
      Slot* slot = (*list)[index];
      if (!slot->moved && !slot->instruction.is_sync()) slots.push_back(slot);
    }
  }
}

void Pipe::cut_off(Cycle end) {
  if (const Slot* slot = stuck_at()) {
    core_.tell_stall(slot->instruction, {which_, StallCause::wait_flag, timing_at_head(*slot).start, end});
  }
}

}  // namespace aivsim::models
