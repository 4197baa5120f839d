// The pipes' names in Ascend C, and TPipe's pool of event ids.
#pragma once

#include "isa/frame/block_state.h"

namespace aivsim::frame {

/// Refuses the Cube core's pipes. PIPE_ALL becomes Scalar.
isa::Pipe model_pipe(pipe_t pipe);

/// `event` with its lowest free id, which is taken from then on. If there is none, that is a finding and
/// another id stands in.
isa::Flag take_flag(BlockState& state, isa::Flag event);

/// Reports a kernel without a TPipe, which the open call asks for `wanted`. Returns whether there is one.
bool check_has_pipe(const BlockState& state, const char* wanted);

/// A set and its wait, as APIs hide inside them. The id is TPipe's lowest free one, so it may meet one picked by hand.
void hand_over_by_pipe(isa::Pipe from, isa::Pipe to);

/// These two take any flag from `take_flag`. One without an id of its own is waited for as soon as it is set.
inline void set_pooled(isa::Flag flag, isa::Origin origin) {
  if (flag.id == isa::private_event_id) return isa::hand_over(flag.from, flag.to);
  isa::port().issue(isa::SetFlag{flag}, origin);
}
inline void await_pooled(isa::Flag flag, isa::Origin origin) {
  if (flag.id != isa::private_event_id) isa::port().issue(isa::WaitFlag{flag}, origin);
}

inline void release_flag(BlockState& state, isa::Flag flag) {
  state.taken_ids[isa::index_of(flag.from)][isa::index_of(flag.to)] &= ~(1u << flag.id);
}

}  // namespace aivsim::frame
