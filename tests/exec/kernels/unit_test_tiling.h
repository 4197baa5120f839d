// What the operator libraries' unit tests force into their sources, in place of a generated header.
#pragma once

#include "kernel_operator.h"
#include "ramp_tiling.h"

#define __aicore__

inline void InitRampTilingData(uint8_t* tiling, RampTiling* data) { memcpy(data, tiling, sizeof(RampTiling)); }

#define GET_TILING_DATA(data, tiling) \
  RampTiling data;                    \
  InitRampTilingData(tiling, &data)
