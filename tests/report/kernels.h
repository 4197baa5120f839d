// Kernels whose limits are known by their construction.
#pragma once

#include <cstdint>
#include <functional>

#include "tests/support/rig.h"

namespace aivsim::test::kernels {

using Kernel = std::function<void()>;

struct Tiling {
  uint32_t blocks = 1;
  uint32_t tiles = 8;
  uint32_t tile = 4096;
  uint32_t buffers = 2;
  /// Vector instructions for each tile.
  uint32_t additions = 1;
};

/// z = x + y through TQue.
Kernel queued_add(Rig& rig, Tiling tiling);
/// Copies in, adds and copies out, with a barrier over all pipes after each.
Kernel serial_add(Rig& rig, Tiling tiling);
/// Each block reads its own tile again and again.
Kernel rereading(Rig& rig, Tiling tiling);
/// Adds without the flag that should follow its copy.
Kernel racy_add(Rig& rig);
Kernel scalar_sum(uint32_t elements);
/// Each addition needs the one before it.
Kernel addition_chain(uint32_t length);
Kernel meeting(uint32_t rounds);
Kernel deadlock();
/// Copies, vector work, scalar accesses, flags, barriers and meetings in a seeded order. It may race, but it ends.
Kernel random_program(Rig& rig, uint32_t seed, uint32_t length);

}  // namespace aivsim::test::kernels
