#include "models/faults.h"
#include "models/scalar.h"

namespace aivsim::models {
namespace {

/// Scalar lets simulated time catch up before a pipe has more than this in flight.
constexpr size_t most_run_ahead = 2 * max_queue_depth;

}  // namespace

void ScalarUnit::issue(const isa::Dma& copy) {
  clock_ += costs_.of_operands();
  Slot& slot = draft(copy.pipe, copy);
  isa::add_accesses(copy, core_.gm.space().address_of(copy.gm.pointer), slot.instruction.accesses);
  prepare(slot.instruction);
  dispatch(slot);
}

void ScalarUnit::issue(const isa::VectorInstruction& instruction) {
  clock_ += costs_.of_operands();
  Slot& slot = draft(isa::Pipe::vector, instruction);
  slot.instruction.exact = isa::add_accesses(instruction, slot.instruction.accesses);
  prepare(slot.instruction);
  dispatch(slot);
}

void ScalarUnit::issue(isa::SetFlag set, isa::Origin origin) {
  Slot& slot = draft(set.flag.from, set, origin);
  if (set.flag.from != isa::Pipe::scalar) return dispatch(slot);
  core_.flags.fire(set.flag, fire_from_scalar(slot));
}

void ScalarUnit::issue(isa::WaitFlag wait, isa::Origin origin) {
  Slot& slot = draft(wait.flag.to, wait, origin);
  if (wait.flag.to != isa::Pipe::scalar) return dispatch(slot);
  announce(slot.instruction);
  const Cycle start = clock_;
  const Moment* fired = nullptr;
  while (!(fired = core_.flags.take(wait.flag, *this))) sleep_on(wake_, slot.instruction, StallCause::wait_flag);
  stall_until(*fired, slot.instruction, StallCause::wait_flag);
  retire(slot, start, fired->cause);
  catch_up();
}

void ScalarUnit::issue(isa::Barrier barrier, isa::Origin origin) {
  Slot& slot = draft(barrier.pipe, barrier, origin);
  if (barrier.pipe == isa::Pipe::scalar) {
    wait_for_all_pipes(slot);
  } else {
    dispatch(slot);
  }
}

void ScalarUnit::issue(const isa::SignalCores& signal, isa::Origin origin) {
  Slot& slot = draft(signal.pipe, signal, origin);
  if (signal.pipe != isa::Pipe::scalar) return dispatch(slot);
  core_.cross_core.signal(signal.channel, block_index, fire_from_scalar(slot));
}

void ScalarUnit::issue(const isa::WaitCores& wait, isa::Origin origin) {
  Slot& slot = draft(isa::Pipe::scalar, wait, origin);
  announce(slot.instruction);
  const Cycle start = clock_;
  CrossCore& cores = core_.cross_core;
  const uint64_t round = cores.begin_wait(wait.channel, block_index);
  std::optional<Moment> last;
  while (!(last = cores.end_of(wait.channel, round)))
    sleep_on(cores.progress(), slot.instruction, StallCause::cross_core);
  stall_until({last->cycle + core_.launch.chip.sync.cross_core, last->cause}, slot.instruction, StallCause::cross_core);
  retire(slot, start, last->cause);
  catch_up();
}

const isa::VectorResults& ScalarUnit::vector_results() {
  isa::hand_over(isa::Pipe::vector, isa::Pipe::scalar);
  return vector_.results();
}

void ScalarUnit::check_bounds(const isa::Access& access, isa::Pipe pipe) {
  const bool in_ub = access.space == isa::Space::ub;
  uint64_t end = isa::ub_capacity;
  if (!in_ub) {
    const GmAllocation* allocation = core_.gm.space().find(access.bytes.address);
    end = allocation != nullptr ? allocation->padded_end() : 0;
  }
  if (access.bytes.address < end && access.bytes.end() <= end) return;
  isa::Diagnostic fault = in_ub ? outside_ub(access) : outside_gm(access, core_.gm.space());
  fault.pipe = pipe;
  fault.access = access;
  stop(std::move(fault));
}

void ScalarUnit::prepare(const isa::Instruction& instruction) {
  for (const isa::Access& access : instruction.accesses) check_bounds(access, instruction.pipe);
  for (const isa::UbWatch& watch : watches) {
    if (std::optional<isa::Diagnostic> fault = watched(watch, instruction)) stop(std::move(*fault));
  }
  if (!core_.launch.options.auto_sync || !compiler_syncs) return;

  const auto sync_after = [&](isa::Pipe earlier) {
    if (auto_sync_.needs_sync(instruction, earlier)) isa::hand_over(earlier, instruction.pipe, isa::Origin::auto_sync);
  };
  if (instruction.pipe == isa::Pipe::scalar) {
    // Against the flow of data: waiting for a later stage usually covers the earlier ones.
    for (const isa::Pipe earlier : {isa::Pipe::mte3, isa::Pipe::vector, isa::Pipe::mte2}) sync_after(earlier);
    return;
  }
  sync_after(isa::Pipe::scalar);
  if (instruction.pipe == isa::Pipe::vector && auto_sync_.needs_sync(instruction, isa::Pipe::vector)) {
    issue(isa::Barrier{isa::Pipe::vector}, isa::Origin::auto_sync);
  }
}

void ScalarUnit::announce(isa::Instruction& instruction) {
  instruction.id = ++last_id_;
  core_.launch.prefetcher.step();
  auto_sync_.note(instruction);
  core_.launch.tell(&Observer::on_issue, core_.place, instruction);
}

void ScalarUnit::dispatch(Slot& slot) {
  announce(slot.instruction);
  Pipe& target = pipe(slot.instruction.pipe);
  const Moment* room = nullptr;
  while (!(room = target.room())) {
    target.notify_on_progress(wake_);
    sleep_on(wake_, slot.instruction, StallCause::queue_full);
  }
  stall_until(*room, slot.instruction, StallCause::queue_full);
  slot.issued = clock_;
  target.push(slot);
  if (target.in_flight() > most_run_ahead) catch_up();
}

void ScalarUnit::retire(Slot& slot, Cycle start, InstructionRef released_by) {
  const Cycle occupancy = slot.instruction.is_sync() ? 0 : clock_ - start;
  core_.tell_timing(
      slot.instruction,
      {.issued = start, .start = start, .end = clock_, .released_by = released_by, .occupancy = occupancy});
  core_.slots.give_back(slot);
}

Moment ScalarUnit::fire_from_scalar(Slot& slot) {
  announce(slot.instruction);
  const InstructionRef self = core_.ref(slot.instruction);
  const Cycle start = clock_;
  clock_ += core_.launch.chip.sync.flag;
  retire(slot, start);
  return {clock_, self};
}

void ScalarUnit::wait_for_all_pipes(Slot& slot) {
  announce(slot.instruction);
  const Cycle start = clock_;
  Moment last{start};
  for (Pipe* each : pipes_) {
    std::optional<Moment> drained;
    while (!(drained = each->drained())) {
      each->notify_on_progress(wake_);
      sleep_on(wake_, slot.instruction, StallCause::barrier);
    }
    // A cycle later, as after a flag: the values have then moved.
    if (drained->cause.id != isa::no_instruction && drained->cycle >= last.cycle) {
      last = {drained->cycle + core_.launch.chip.sync.flag, drained->cause};
    }
  }
  stall_until(last, slot.instruction, StallCause::barrier);
  retire(slot, start, last.cause);
  catch_up();
}

}  // namespace aivsim::models
