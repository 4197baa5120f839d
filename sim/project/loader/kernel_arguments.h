// Lays out what a project's entry receives.
#pragma once

#include "sim/project/loader/kernel_build.h"

namespace aivsim::project {

/// Sets `launch.bind`. The tiling's allocation gets at least `tiling_capacity` bytes.
void bind_arguments(PreparedLaunch& launch, const MatchedCall& matched, KernelFunction kernel, size_t tiling_capacity);

}  // namespace aivsim::project
