// Variables of which each block has its own, although all blocks share the host's globals.
#pragma once

#include "isa/port.h"

namespace aivsim::isa {

/// Makes `block_idx`, `block_num` and the `__BLOCK_LOCAL__` variables those of the port's block.
/// Scalar calls it before a block's code starts or goes on.
void resume_block(Port& port);

}  // namespace aivsim::isa
