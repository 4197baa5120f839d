// Changes to UB buffers and their queues. These records cost no time.
#pragma once

#include "isa/site.h"

namespace aivsim::isa {

enum class BufferKind : uint8_t {
  queue,    ///< one of a TQue's or TQueBind's buffers
  plain,    ///< a TBuf, or from a LocalMemAllocator
  placed,   ///< a tensor placed by address; may alias others on purpose
  pool,     ///< a TBufPool's region, which holds other buffers
  scratch,  ///< from PopStackBuffer: the free rest of UB, which does not count as allocated
};

struct Buffer {
  BufferId id = no_buffer;
  BufferKind kind = BufferKind::plain;
  uint32_t address = 0;
  /// As allocated, so rounded up where the allocator rounds.
  uint32_t bytes = 0;
  /// Its place among its queue's buffers, and their number.
  uint8_t slot = 0;
  uint8_t slots = 1;
  /// Of a queue's buffer: the pipe that AllocTensor holds back until it is free.
  Pipe filler = Pipe::scalar;
  /// "VECIN", "VECOUT" or "VECCALC".
  const char* position = "VECCALC";
  /// The call that made it.
  SiteId site = no_site;
};

enum class BufferChange : uint8_t {
  created,    ///< a queue's buffer starts out free
  retired,    ///< its TPipe or pool was reset or destroyed, so its bytes may be given out again
  allocated,  ///< AllocTensor
  enqueued,
  dequeued,
  freed,
};

}  // namespace aivsim::isa
