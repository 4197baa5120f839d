#pragma once
#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(RampStep)
TILING_DATA_FIELD_DEF(int16_t, slope);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RampStepOp, RampStep)

BEGIN_TILING_DATA_DEF(RampTiling)
TILING_DATA_FIELD_DEF(uint8_t, biased);
TILING_DATA_FIELD_DEF_ARR(uint32_t, 2, extents);
TILING_DATA_FIELD_DEF_STRUCT(RampStep, step);
TILING_DATA_FIELD_DEF(float, offset);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RampV2, RampTiling)

BEGIN_TILING_DATA_DEF(CountTiling)
TILING_DATA_FIELD_DEF(int64_t, count);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RampV2_7, CountTiling)
}  // namespace optiling
