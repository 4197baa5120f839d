#include "isa/frame/events.h"

#include <bit>

#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

using isa::Flag;
using isa::Origin;
using isa::Pipe;

uint16_t& taken_ids(BlockState& state, Flag event) { return state.taken_ids[index_of(event.from)][index_of(event.to)]; }

/// A queue uses both directions, so what exhausts one exhausts the other.
uint16_t pair_bit(Flag event) { return 1U << (1U << index_of(event.from) | 1U << index_of(event.to)); }

/// The private id, if not even a stand-in is left.
[[gnu::cold, gnu::noinline]] uint8_t stand_in_id(BlockState& state, Flag event) {
  if ((state.exhausted_pairs & pair_bit(event)) == 0) {
    port().report(
        {Code::bad_event_id,
         fmt::format("{} needs an id of {}, and all 8 are taken", api_name(), isa::event_name(event.from, event.to)),
         "an id is held from EnQue to DeQue, from FreeTensor to that buffer's next AllocTensor, and from "
         "AllocEventID to ReleaseEventID; use at most 8 buffers for each position, or call FreeAllEvent on a "
         "queue that is done"});
  }
  state.exhausted_pairs |= pair_bit(event);
  const auto id = static_cast<uint8_t>(isa::first_stand_in_id +
                                       std::countr_one(uint32_t{taken_ids(state, event)} >> isa::first_stand_in_id));
  return id < isa::modelled_event_ids ? id : isa::private_event_id;
}

Flag lowest_free(BlockState& state, Flag event) {
  event.id = static_cast<uint8_t>(std::countr_one(taken_ids(state, event)));
  if (event.id == isa::event_ids) event.id = stand_in_id(state, event);
  return event;
}

Flag event_of(PipePair pipes) { return {model_pipe(pipes.from), model_pipe(pipes.to)}; }

Flag checked_flag(PipePair pipes, int32_t id) {
  const Flag event = event_of(pipes);
  if (pipes.from == pipes.to || pipes.from == PIPE_ALL || pipes.to == PIPE_ALL) {
    stop({Code::bad_argument, fmt::format("{} needs two different pipes, neither of them PIPE_ALL", api_name()),
          "to order the work of one pipe, or of all, use PipeBarrier"});
  }
  const auto number = static_cast<uint32_t>(id);
  if (number >= isa::event_ids &&
      (number >= isa::modelled_event_ids || (block_state().exhausted_pairs & pair_bit(event)) == 0)) {
    stop({Code::bad_event_id,
          fmt::format("{} has the ids 0 to 7, and this is {}", isa::event_name(event.from, event.to), id),
          "take an id from FetchEventID or AllocEventID, or use EVENT_ID0 to EVENT_ID5"});
  }
  return {event.from, event.to, static_cast<uint8_t>(id)};
}

bool is_vector_to_vector(PipePair pipes) { return pipes.from == PIPE_V && pipes.to == PIPE_V; }

}  // namespace

Pipe model_pipe(pipe_t pipe) {
  switch (pipe) {
    case PIPE_S:
    case PIPE_ALL:
      return Pipe::scalar;
    case PIPE_V:
      return Pipe::vector;
    case PIPE_MTE2:
      return Pipe::mte2;
    case PIPE_MTE3:
      return Pipe::mte3;
    default:
      refuse(fmt::format("{} names {}, a pipe of the Cube core, which is not simulated", api_name(),
                         pipe == PIPE_M      ? "PIPE_M"
                         : pipe == PIPE_MTE1 ? "PIPE_MTE1"
                                             : "PIPE_FIX"));
  }
}

Flag take_flag(BlockState& state, Flag event) {
  const Flag flag = lowest_free(state, event);
  if (flag.id != isa::private_event_id) taken_ids(state, flag) |= 1u << flag.id;
  return flag;
}

bool check_has_pipe(const BlockState& state, const char* wanted) {
  if (state.pipe != nullptr) return true;
  port().report({Code::bad_argument,
                 fmt::format("{} asks the kernel's TPipe for {}, and this kernel has made none", api_name(), wanted),
                 "take the tensors from a TPipe, or use an API that the vendor allows with static tensors"});
  return false;
}

void hand_over_by_pipe(Pipe from, Pipe to) {
  BlockState& state = block_state();
  if (!check_has_pipe(state, "an event id")) return isa::hand_over(from, to);
  const Flag flag = lowest_free(state, {from, to});
  set_pooled(flag, Origin::library);
  await_pooled(flag, Origin::library);
}

AscendC::TEventID next_event_id(PipePair pipes, bool take, Loc loc) {
  const ApiCall call(take ? "AllocEventID" : "FetchEventID", loc, CallKind::free);
  BlockState& state = block_state();
  if (state.pipe == nullptr) {
    stop({Code::bad_event_id, fmt::format("{} asks a TPipe for an id, and this kernel has made none", api_name()),
          "declare a TPipe first, or choose the id yourself from EVENT_ID0 to EVENT_ID5"});
  }
  const Flag event = event_of(pipes);
  return static_cast<AscendC::TEventID>((take ? take_flag(state, event) : lowest_free(state, event)).id);
}

void release_event_id(PipePair pipes, int32_t id, Loc loc) {
  const ApiCall call("ReleaseEventID", loc, CallKind::free);
  const bool on_vector = is_vector_to_vector(pipes);
  Flag flag = checked_flag(on_vector ? PipePair{PIPE_V, PIPE_S} : pipes, id);
  if (on_vector) flag.to = Pipe::vector;
  release_flag(block_state(), flag);
}

void raise_flag(const char* api, PipePair pipes, int32_t id, Loc loc) {
  const ApiCall call(api, loc);
  if (is_vector_to_vector(pipes)) return port().issue(isa::Barrier{Pipe::vector}, Origin::user);
  set_pooled(checked_flag(pipes, id), Origin::user);
}

void await_flag(const char* api, PipePair pipes, int32_t id, Loc loc) {
  // The set of V_V was a barrier, which leaves nothing to wait for.
  if (is_vector_to_vector(pipes)) return;
  const ApiCall call(api, loc);
  await_pooled(checked_flag(pipes, id), Origin::user);
}

void drain_pipe(const char* api, pipe_t pipe, Loc loc) {
  const ApiCall call(api, loc);
  if (pipe != PIPE_S) return port().issue(isa::Barrier{model_pipe(pipe)}, Origin::user);
  port().report(
      {Code::bad_argument, "A2 has no barrier on PIPE_S", "remove it: Scalar runs its own instructions in order"});
}

void scalar_step(const char* api, Loc loc) {
  const ApiCall call(api, loc, CallKind::free);
  port().write_registers(1);
}

}  // namespace aivsim::frame
