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

/// "line 12 loads bytes [0..32) of `x`, which nobody has written", if the running block has made such a load.
std::string unwritten_load_phrase(const Probe& probe, const GmSpace& gm);

}  // namespace aivsim::models
