#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

// Lengths count elements.
BEGIN_TILING_DATA_DEF(SwiGluTiling)
TILING_DATA_FIELD_DEF(uint64_t, total);
TILING_DATA_FIELD_DEF(uint64_t, perCore);
TILING_DATA_FIELD_DEF(uint32_t, tile);
TILING_DATA_FIELD_DEF(uint8_t, buffers);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(SwiGlu, SwiGluTiling)

}  // namespace optiling
