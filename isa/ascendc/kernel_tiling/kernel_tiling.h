// The tiling structs of the high-level APIs, under the global names that kernels use.
#pragma once

#include "aivsim/highlevel/tiling_structs.h"

#define AIVSIM_GLOBAL_TILING(name, fields) using AscendC::tiling::name;
AIVSIM_API_TILINGS(AIVSIM_GLOBAL_TILING)
#undef AIVSIM_GLOBAL_TILING
