// The variables that loaded kernels declare `__gm__`. On the device they lie in GM with the kernel's binary.
#pragma once

#include "models/gm_space.h"

namespace aivsim::models {

/// Allocates and fills those that GM does not hold, or no longer does. Call it before each launch.
void place_gm_variables(GmSpace& gm);

}  // namespace aivsim::models
