// The one place where a lowering's copy becomes an instruction.
#pragma once

#include "aivsim/copy.h"
#include "isa/dma.h"

namespace aivsim::frame {

/// `bursts` bursts of `burst_bytes` bytes, whose starts lie a pitch apart.
isa::Dma make_dma(const Transfer& ends, uint32_t bursts, uint64_t burst_bytes, uint64_t gm_pitch, uint64_t ub_pitch);

/// Checks the UB address, and applies the core's atomic mode.
void issue_dma(isa::Dma dma);

void issue_ub_copy(UbRef dst, UbRef src, DType type, const AscendC::DataCopyParams& params);

/// The same ends, further on by some bytes.
Transfer advanced(Transfer ends, uint64_t gm_bytes, uint64_t ub_bytes);

}  // namespace aivsim::frame
