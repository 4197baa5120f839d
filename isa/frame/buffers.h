// Making and ending buffers, for queues and arenas alike.
#pragma once

#include "isa/frame/block_state.h"

namespace aivsim::frame {

/// Refuses the Cube core's positions.
const char* position_name(TPosition pos);

/// Gives the buffer an id and the open call as its site, and tells the observers. Ends the launch if it leaves UB.
BufferRecord& create_buffer(BlockState& state, isa::Buffer buffer);

/// Ends the launch if `bytes` bytes from `address` do not fit into UB.
void require_room(uint64_t address, uint64_t bytes);

/// Makes the next buffer of a queue.
BufferRecord& add_to_queue(BlockState& state, QueueId id, uint32_t address, uint32_t bytes);

}  // namespace aivsim::frame
