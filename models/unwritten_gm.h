// Follows which bytes of GM hold values that somebody wrote, and raises `uninitialized` where others are used.
#pragma once

#include "isa/dma.h"
#include "models/events/probe.h"
#include "models/gm_space.h"

namespace aivsim::models {

/// The pages must be open.
std::vector<ByteRange> unwritten_runs(const GmSpace& gm, ByteRange range);

/// Call before the values move. These also open the pages.
void track_scalar_access(const Probe& probe, const isa::Instruction& instruction, GmSpace& gm);
void track_store(const Probe& probe, const isa::Instruction& instruction, GmSpace& gm);

/// Call after the values have moved. What came from unwritten GM counts as unwritten in UB.
void track_load(Probe& probe, const isa::Instruction& instruction, const GmSpace& gm, isa::UbMemory& ub);

}  // namespace aivsim::models
