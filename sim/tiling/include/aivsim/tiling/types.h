// What the host helpers take and fill.
#pragma once

#include "aivsim/highlevel/options.h"
#include "aivsim/highlevel/tiling_structs.h"
#include "graph/tensor.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

}  // namespace AscendC

// The macro style keeps its fields as the bytes of the plain struct, so one helper fills either.
#define AIVSIM_HOST_TILING(name, fields)                                             \
  BEGIN_TILING_DATA_DEF(name)                                                        \
  operator AscendC::tiling::name&() { return *aivsim_at<AscendC::tiling::name>(0); } \
  fields(TILING_DATA_FIELD_DEF) END_TILING_DATA_DEF

namespace optiling {
AIVSIM_API_TILINGS(AIVSIM_HOST_TILING)
}  // namespace optiling

#undef AIVSIM_HOST_TILING
