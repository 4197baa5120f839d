#include "models/faults.h"
#include "models/overrun.h"
#include "models/scalar.h"

namespace aivsim::models {
namespace {

/// Scalar lets simulated time catch up before a pipe has more than this in flight.
constexpr size_t most_run_ahead = 2 * max_queue_depth;

struct StoredCopy {
  isa::Dma copy;
  std::array<isa::Access, 2> accesses;
};

}  // namespace

[[gnu::always_inline]] inline isa::InstructionHead ScalarUnit::announce_sync(isa::Form form, isa::Pipe pipe,
                                                                             isa::Origin origin, uint32_t flag) {
  isa::InstructionHead sync = draft(form, pipe, origin);
  sync.id = ++last_id_;
  sync.flag = flag;
  probe_.log.issue(probe_.place, sync);
  return sync;
}

[[gnu::always_inline]] inline void ScalarUnit::dispatch(const isa::InstructionHead& instruction, Slot* slot) {
  PipePorts& target = pipe(instruction.pipe);
  if (const std::optional<Moment> room = target.queue->room(); !room || room->cycle > cycle_) {
    wait_for_room(slot != nullptr ? slot->instruction : isa::Instruction{instruction});
  }
  target.queue->push(instruction, slot, cycle_);
  if (slot != nullptr && target.status->in_flight() > most_run_ahead) catch_up();
}

[[gnu::cold]] void ScalarUnit::wait_for_room(const isa::Instruction& instruction) {
  sc_core::sc_port<InstructionSink>& queue = pipe(instruction.pipe).queue;
  std::optional<Moment> room;
  while (!(room = queue->room())) {
    queue->await_room(*this);
    sleep_on(instruction, StallCause::queue_full);
  }
  stall_until(room->cycle, probe_.ref(room->cause), instruction, StallCause::queue_full);
}

template <typename Body>
void ScalarUnit::issue_work(Slot& slot, const Body& body) {
  // One call can issue millions.
  if (cycle_ > launch_.max_cycles) stop_at_limit();
  cycle_ += costs_.of_operands();
  slot.overruns = !prepare(slot.instruction);
  announce(slot.instruction, body);
  dispatch(slot.instruction, &slot);
}

void ScalarUnit::issue(const isa::Dma& copy) {
  Slot& slot = slots_.take();
  const auto* stored = new (slot.hold<StoredCopy>(draft(isa::Form::dma, copy.pipe)))
      StoredCopy{copy, isa::accesses_of(copy, gm_contents->space().address_of(copy.gm.pointer))};
  if (copy.bytes() != 0) slot.instruction.accesses = stored->accesses;
  issue_work(slot, copy);
  if (copy.pipe == isa::Pipe::mte3) move_on();
}

void ScalarUnit::issue(const isa::VectorInstruction& instruction) {
  Slot& slot = slots_.take();
  new (slot.hold<isa::VectorInstruction>(draft(isa::Form::vector, isa::Pipe::vector))) auto(instruction);
  slot.accesses.clear();
  slot.instruction.exact = isa::add_accesses(instruction, slot.accesses);
  slot.instruction.accesses = slot.accesses;
  issue_work(slot, instruction);
}

void ScalarUnit::issue(isa::SetFlag set, isa::Origin origin) {
  const isa::InstructionHead head = announce_sync(isa::Form::set_flag, set.flag.from, origin, set.flag.index());
  auto_sync_.note_set(set.flag, head.id);
  if (head.pipe != isa::Pipe::scalar) return dispatch(head, nullptr);
  fire_from_scalar({head});
  flags->fire(head.flag, {cycle_, head.id});
}

void ScalarUnit::issue(isa::WaitFlag wait, isa::Origin origin) {
  const isa::InstructionHead head = announce_sync(isa::Form::wait_flag, wait.flag.to, origin, wait.flag.index());
  auto_sync_.note_wait(wait.flag);
  if (head.pipe != isa::Pipe::scalar) return dispatch(head, nullptr);
  wait_on_scalar({head});
}

void ScalarUnit::issue(isa::Barrier barrier, isa::Origin origin) {
  const isa::InstructionHead head = announce_sync(isa::Form::barrier, barrier.pipe, origin);
  auto_sync_.note_barrier(barrier.pipe, head.id);
  if (head.pipe != isa::Pipe::scalar) return dispatch(head, nullptr);
  wait_for_all_pipes({head});
}

void ScalarUnit::issue(const isa::SignalCores& signal, isa::Origin origin) {
  Slot& slot = slots_.take();
  new (slot.hold<isa::SignalCores>(draft(isa::Form::signal_cores, signal.pipe, origin))) auto(signal);
  announce(slot.instruction, signal);
  move_on();
  if (handshakes_ != nullptr) handshakes_->signal(probe_.place.core, last_id_);
  if (signal.pipe != isa::Pipe::scalar) return dispatch(slot.instruction, &slot);
  fire_from_scalar(slot.instruction);
  other_cores->signal(signal.channel, block_index, {cycle_, probe_.ref(slot.instruction.id)});
  slots_.give_back(slot);
}

void ScalarUnit::issue(const isa::WaitCores& wait, isa::Origin origin) {
  isa::Instruction instruction{draft(isa::Form::wait_cores, isa::Pipe::scalar, origin), &wait};
  announce(instruction, wait);
  move_on();
  const Cycle start = cycle_;
  const uint64_t round = other_cores->begin_wait(wait.channel, block_index);
  std::optional<CrossCoreAccess::Signal> last;
  while (!(last = other_cores->end_of(wait.channel, round, *this))) {
    sleep_on(instruction, StallCause::cross_core);
  }
  stall_until(last->cycle + launch_.chip.sync.cross_core, last->instruction, instruction, StallCause::cross_core);
  if (handshakes_ != nullptr) handshakes_->pass_wait(probe_.place.core);
  retire(instruction, start, last->instruction);
  catch_up();
}

void ScalarUnit::issue_again(Cycle lead, const isa::Instruction& recorded) {
  cycle_ += lead;
  if (cycle_ > launch_.max_cycles) stop_at_limit();
  if (const auto* set = recorded.as<isa::SetFlag>()) return issue(*set, recorded.origin);
  if (const auto* wait = recorded.as<isa::WaitFlag>()) return issue(*wait, recorded.origin);
  if (const auto* barrier = recorded.as<isa::Barrier>()) return issue(*barrier, recorded.origin);
  if (const auto* signal = recorded.as<isa::SignalCores>()) return issue(*signal, recorded.origin);
  if (const auto* wait = recorded.as<isa::WaitCores>()) return issue(*wait, recorded.origin);

  isa::Instruction instruction = recorded;
  if (launch_.auto_sync) insert_syncs(instruction);
  instruction.id = ++last_id_;
  auto_sync_.note_work(instruction);
  if (instruction.pipe == isa::Pipe::scalar) return;
  Slot& slot = slots_.take();
  slot.instruction = instruction;
  slot.moved = true;
  dispatch(instruction, &slot);
}

const isa::VectorResults& ScalarUnit::vector_results() {
  isa::hand_over(isa::Pipe::vector, isa::Pipe::scalar);
  return vector_registers->results();
}

bool ScalarUnit::check_bounds(const isa::Access& access, isa::Pipe pipe) {
  uint64_t end = isa::ub_capacity;
  if (access.space == isa::Space::gm) {
    const GmAllocation* allocation = gm_contents->space().find(access.bytes.address);
    end = allocation != nullptr ? allocation->padded_end() : 0;
  }
  if (access.bytes.address < end && access.bytes.end() <= end) return true;
  report_outside(access, pipe);
  return false;
}

[[gnu::cold, gnu::noinline]] void ScalarUnit::report_outside(const isa::Access& access, isa::Pipe pipe) {
  isa::Diagnostic fault =
      access.space == isa::Space::ub ? outside_ub(access) : outside_gm(access, gm_contents->space());
  fault.pipe = pipe;
  fault.access = access;
  if (access.space == isa::Space::ub || !is_slight_overrun(access.bytes, gm_contents->space())) stop(std::move(fault));
  report(std::move(fault));
}

[[gnu::cold, gnu::noinline]] void ScalarUnit::check_watches(const isa::Instruction& instruction) {
  for (const isa::UbWatch& watch : watches) {
    if (std::optional<isa::Diagnostic> fault = watched(watch, instruction)) stop(std::move(*fault));
  }
}

bool ScalarUnit::prepare(const isa::Instruction& instruction) {
  bool is_inside = true;
  for (const isa::Access& access : instruction.accesses) is_inside &= check_bounds(access, instruction.pipe);
  if (!watches.empty()) check_watches(instruction);
  if (launch_.auto_sync && compiler_syncs) insert_syncs(instruction);
  return is_inside;
}

void ScalarUnit::insert_syncs(const isa::Instruction& instruction) {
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

void ScalarUnit::retire(const isa::Instruction& instruction, Cycle start, InstructionRef released_by) {
  lead_in_ = 0;
  const Cycle occupancy = instruction.is_sync() ? 0 : cycle_ - start;
  probe_.tell_timing(
      instruction,
      {.issued = start, .start = start, .end = cycle_, .released_by = released_by, .occupancy = occupancy});
}

void ScalarUnit::fire_from_scalar(const isa::Instruction& instruction) {
  const Cycle start = cycle_;
  cycle_ += launch_.chip.sync.flag;
  retire(instruction, start);
}

void ScalarUnit::wait_on_scalar(const isa::Instruction& wait) {
  const Cycle start = cycle_;
  const Moment* fired = nullptr;
  while (!(fired = flags->take(wait.flag, *this))) sleep_on(wait, StallCause::wait_flag);
  stall_until(fired->cycle, probe_.ref(fired->cause), wait, StallCause::wait_flag);
  retire(wait, start, probe_.ref(fired->cause));
  catch_up();
}

void ScalarUnit::wait_for_all_pipes(const isa::Instruction& barrier) {
  const Cycle start = cycle_;
  Moment last{start};
  for (PipePorts* each : pipes_) {
    std::optional<Moment> drained;
    while (!(drained = each->status->drained(*this))) sleep_on(barrier, StallCause::barrier);
    // A cycle later, as after a flag: the values have then moved.
    if (drained->cause != isa::no_instruction && drained->cycle >= last.cycle) {
      last = {drained->cycle + launch_.chip.sync.flag, drained->cause};
    }
  }
  stall_until(last.cycle, probe_.ref(last.cause), barrier, StallCause::barrier);
  retire(barrier, start, probe_.ref(last.cause));
  catch_up();
}

}  // namespace aivsim::models
