#pragma once

#include <set>

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// The lines on which a cast to or from bfloat16_t outlives optimisation. `view` is from DeviceView.
std::set<Place> bfloat_casts_in(llvm::Function& view, Emitter& emitter);

}  // namespace aivsim::compiler
