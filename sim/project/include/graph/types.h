// Data types and formats as host code names them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "graph/c_types.h"
#include "graph/error_codes.h"

// Kernels know these names as macros. In a file with both sides, the enumerators below take their place.
#define AIVSIM_TYPE_ENUMS
#ifdef DT_FLOAT
#include "aivsim/type_macros.h"
#endif

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

inline constexpr int64_t UNKNOWN_DIM = -1;
inline constexpr int64_t UNKNOWN_DIM_NUM = -2;
inline const std::vector<int64_t> UNKNOWN_SHAPE = {UNKNOWN_DIM};
inline const std::vector<int64_t> UNKNOWN_RANK = {UNKNOWN_DIM_NUM};
inline constexpr int32_t kDataTypeSizeBitOffset = 1000;

enum DataType {
  DT_FLOAT = C_DT_FLOAT,
  DT_FLOAT16 = C_DT_FLOAT16,
  DT_INT8 = C_DT_INT8,
  DT_INT32 = C_DT_INT32,
  DT_UINT8 = C_DT_UINT8,
  DT_INT16 = C_DT_INT16,
  DT_UINT16 = C_DT_UINT16,
  DT_UINT32 = C_DT_UINT32,
  DT_INT64 = C_DT_INT64,
  DT_UINT64 = C_DT_UINT64,
  DT_DOUBLE = C_DT_DOUBLE,
  DT_BOOL = C_DT_BOOL,
  DT_STRING = C_DT_STRING,
  DT_DUAL_SUB_INT8 = C_DT_DUAL_SUB_INT8,
  DT_DUAL_SUB_UINT8 = C_DT_DUAL_SUB_UINT8,
  DT_COMPLEX64 = C_DT_COMPLEX64,
  DT_COMPLEX128 = C_DT_COMPLEX128,
  DT_QINT8 = C_DT_QINT8,
  DT_QINT16 = C_DT_QINT16,
  DT_QINT32 = C_DT_QINT32,
  DT_QUINT8 = C_DT_QUINT8,
  DT_QUINT16 = C_DT_QUINT16,
  DT_RESOURCE = C_DT_RESOURCE,
  DT_STRING_REF = C_DT_STRING_REF,
  DT_DUAL = C_DT_DUAL,
  DT_VARIANT = C_DT_VARIANT,
  DT_BF16 = C_DT_BF16,
  DT_UNDEFINED = C_DT_UNDEFINED,
  DT_INT4 = C_DT_INT4,
  DT_UINT1 = C_DT_UINT1,
  DT_INT2 = C_DT_INT2,
  DT_UINT2 = C_DT_UINT2,
  DT_COMPLEX32 = C_DT_COMPLEX32,
  DT_HIFLOAT8 = C_DT_HIFLOAT8,
  DT_FLOAT8_E5M2 = C_DT_FLOAT8_E5M2,
  DT_FLOAT8_E4M3FN = C_DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E8M0 = C_DT_FLOAT8_E8M0,
  DT_FLOAT6_E3M2 = C_DT_FLOAT6_E3M2,
  DT_FLOAT6_E2M3 = C_DT_FLOAT6_E2M3,
  DT_FLOAT4_E2M1 = C_DT_FLOAT4_E2M1,
  DT_FLOAT4_E1M2 = C_DT_FLOAT4_E1M2,
  DT_HIFLOAT4 = C_DT_HIFLOAT4,
  DT_MAX = C_DT_MAX,
};

enum Format {
  FORMAT_NCHW = C_FORMAT_NCHW,
  FORMAT_NHWC = C_FORMAT_NHWC,
  FORMAT_ND = C_FORMAT_ND,
  FORMAT_NC1HWC0 = C_FORMAT_NC1HWC0,
  FORMAT_FRACTAL_Z = C_FORMAT_FRACTAL_Z,
  FORMAT_NC1HWC0_C04 = C_FORMAT_NC1HWC0_C04,
  FORMAT_FRACTAL_Z_C04 = C_FORMAT_FRACTAL_Z_C04,
  FORMAT_CHWN = C_FORMAT_CHWN,
  FORMAT_HWCN = C_FORMAT_HWCN,
  FORMAT_C1HWNCoC0 = C_FORMAT_C1HWNCoC0,
  FORMAT_NDHWC = C_FORMAT_NDHWC,
  FORMAT_FRACTAL_ZZ = C_FORMAT_FRACTAL_ZZ,
  FORMAT_FRACTAL_NZ = C_FORMAT_FRACTAL_NZ,
  FORMAT_NCDHW = C_FORMAT_NCDHW,
  FORMAT_DHWCN = C_FORMAT_DHWCN,
  FORMAT_NDC1HWC0 = C_FORMAT_NDC1HWC0,
  FORMAT_FRACTAL_Z_3D = C_FORMAT_FRACTAL_Z_3D,
  FORMAT_CN = C_FORMAT_CN,
  FORMAT_NC = C_FORMAT_NC,
  FORMAT_DHWNC = C_FORMAT_DHWNC,
  FORMAT_FRACTAL_ZN_LSTM = C_FORMAT_FRACTAL_ZN_LSTM,
  FORMAT_RESERVED = C_FORMAT_RESERVED,
  FORMAT_ALL = C_FORMAT_ALL,
  FORMAT_NULL = C_FORMAT_NULL,
  FORMAT_ND_RNN_BIAS = C_FORMAT_ND_RNN_BIAS,
  FORMAT_FRACTAL_ZN_RNN = C_FORMAT_FRACTAL_ZN_RNN,
  FORMAT_NCL = C_FORMAT_NCL,
  FORMAT_FRACTAL_NZ_C0_16 = C_FORMAT_FRACTAL_NZ_C0_16,
  FORMAT_FRACTAL_NZ_C0_32 = C_FORMAT_FRACTAL_NZ_C0_32,
  FORMAT_MAX = C_FORMAT_MAX,
};

/// In bytes; for a type below a byte, kDataTypeSizeBitOffset plus its bits; -1 if it has no size.
int GetSizeByDataType(DataType type);
int64_t GetSizeInBytes(int64_t elements, DataType type);
const char* GetFormatName(Format format);

inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
inline int32_t GetSubFormat(int32_t format) { return (format >> 8) & 0xffff; }

}  // namespace ge
