// The pipes' names in Ascend C, and TPipe's pool of event ids.
#pragma once

#include "isa/frame/block_state.h"

namespace aivsim::frame {

/// Refuses the Cube core's pipes. PIPE_ALL becomes Scalar.
isa::Pipe model_pipe(pipe_t pipe);

/// `event` with its lowest free id, which is taken from then on. Ends the launch if there is none.
isa::Flag take_flag(BlockState& state, isa::Flag event);

inline void release_flag(BlockState& state, isa::Flag flag) {
  state.taken_ids[isa::index_of(flag.from)][isa::index_of(flag.to)] &= ~(1u << flag.id);
}

}  // namespace aivsim::frame
