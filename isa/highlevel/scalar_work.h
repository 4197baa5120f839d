// The device's high-level APIs are C++ too. These are the cycles of their own Scalar code, measured by running it here.
#pragma once

#include "isa/port.h"

namespace aivsim::highlevel {

enum class ScalarWork : uint32_t {
  next_round = 5,        ///< a loop's step and the offsets of its operands
  splitting_space = 55,  ///< dividing the temporary space into rounds and a tail
  choosing_path = 110,   ///< picking among many cases by the shape
  listing_blocks = 130,  ///< the 32 addresses of a transpose
};

/// They count as instructions of one cycle, like the writes of a register.
inline void charge(ScalarWork work, uint32_t times = 1) {
  isa::port().write_registers(static_cast<uint32_t>(work) * times);
}

}  // namespace aivsim::highlevel
