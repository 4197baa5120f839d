// What might mend a run's errors. Only a trial can tell whether it does.
#pragma once

#include "sim/fix/trial.h"

namespace aivsim::fix {

/// Whether a missing sync can be its cause.
bool needs_sync(const Finding& error);

/// Patches that each add something to `patch`, the most likely first. `trial` is that of the patched program.
std::vector<Patch> remedies_for(const Trial& trial, const Patch& patch);

}  // namespace aivsim::fix
