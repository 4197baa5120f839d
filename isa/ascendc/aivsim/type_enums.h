// DT_* and FORMAT_* as a .asc source sees them. There they are no macros, so host code may use the names for its own.
#pragma once

namespace AscendC {

enum DataType {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_DOUBLE,
  DT_BOOL,
  DT_BF16 = 27,
  DT_UNDEFINED,
  DT_INT4,
};

enum Format { FORMAT_NCHW, FORMAT_NHWC, FORMAT_ND, FORMAT_NC1HWC0, FORMAT_FRACTAL_Z, FORMAT_FRACTAL_NZ = 29 };

}  // namespace AscendC
