// A GM access that runs a little past its allocation. The device meets other memory there and goes on, and so does the
// model: such reads give poison, and such writes are dropped.
#pragma once

#include "isa/dma.h"
#include "models/gm_space.h"

namespace aivsim::models {

bool is_slight_overrun(const isa::Footprint& bytes, const GmSpace& gm);

/// How many of these bytes lie in the allocation, padding included. They may be a slight overrun, but no worse.
uint64_t bytes_inside(uint64_t address, uint64_t bytes, const GmSpace& gm);

/// As isa::execute, for a copy that is a slight overrun.
void execute_overrun(const isa::Dma& copy, isa::UbMemory& ub, const GmSpace& gm);

}  // namespace aivsim::models
