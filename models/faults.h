// The wording of the faults that end a launch in the model.
#pragma once

#include "isa/port.h"
#include "models/events/observer.h"
#include "models/gm_space.h"
#include "models/host/kernel_guard.h"

namespace aivsim::models {

isa::Diagnostic outside_ub(const isa::Access& access);
isa::Diagnostic outside_gm(const isa::Access& access, const GmSpace& gm);
std::optional<isa::Diagnostic> watched(const isa::UbWatch& watch, const isa::Instruction& instruction);
isa::Diagnostic crashed(const Crash& crash, const GmSpace& gm);
isa::Diagnostic out_of_cycles(Cycle limit);

}  // namespace aivsim::models
