#include "graph/types.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "graph/tensor.h"
#include "graph/utils/type_utils.h"

namespace ge {
namespace {

struct TypeFacts {
  DataType type;
  const char* name;
  int bits;
};

#define AIVSIM_TYPE(type, bits) \
  TypeFacts { type, #type, bits }
constexpr std::array type_facts{
    AIVSIM_TYPE(DT_FLOAT, 32),        AIVSIM_TYPE(DT_FLOAT16, 16),    AIVSIM_TYPE(DT_BF16, 16),
    AIVSIM_TYPE(DT_DOUBLE, 64),       AIVSIM_TYPE(DT_BOOL, 8),        AIVSIM_TYPE(DT_INT8, 8),
    AIVSIM_TYPE(DT_INT16, 16),        AIVSIM_TYPE(DT_INT32, 32),      AIVSIM_TYPE(DT_INT64, 64),
    AIVSIM_TYPE(DT_UINT8, 8),         AIVSIM_TYPE(DT_UINT16, 16),     AIVSIM_TYPE(DT_UINT32, 32),
    AIVSIM_TYPE(DT_UINT64, 64),       AIVSIM_TYPE(DT_COMPLEX32, 32),  AIVSIM_TYPE(DT_COMPLEX64, 64),
    AIVSIM_TYPE(DT_COMPLEX128, 128),  AIVSIM_TYPE(DT_QINT8, 8),       AIVSIM_TYPE(DT_QINT16, 16),
    AIVSIM_TYPE(DT_QINT32, 32),       AIVSIM_TYPE(DT_QUINT8, 8),      AIVSIM_TYPE(DT_QUINT16, 16),
    AIVSIM_TYPE(DT_INT4, 4),          AIVSIM_TYPE(DT_INT2, 2),        AIVSIM_TYPE(DT_UINT2, 2),
    AIVSIM_TYPE(DT_UINT1, 1),         AIVSIM_TYPE(DT_HIFLOAT8, 8),    AIVSIM_TYPE(DT_FLOAT8_E5M2, 8),
    AIVSIM_TYPE(DT_FLOAT8_E4M3FN, 8), AIVSIM_TYPE(DT_FLOAT8_E8M0, 8), AIVSIM_TYPE(DT_FLOAT6_E3M2, 6),
    AIVSIM_TYPE(DT_FLOAT6_E2M3, 6),   AIVSIM_TYPE(DT_FLOAT4_E2M1, 4), AIVSIM_TYPE(DT_FLOAT4_E1M2, 4),
    AIVSIM_TYPE(DT_HIFLOAT4, 4),
};
#undef AIVSIM_TYPE

#define AIVSIM_FORMAT(name) \
  std::pair { FORMAT_##name, #name }
constexpr std::array format_names{
    AIVSIM_FORMAT(NCHW),
    AIVSIM_FORMAT(NHWC),
    AIVSIM_FORMAT(ND),
    AIVSIM_FORMAT(NC1HWC0),
    AIVSIM_FORMAT(FRACTAL_Z),
    AIVSIM_FORMAT(NC1HWC0_C04),
    AIVSIM_FORMAT(FRACTAL_Z_C04),
    AIVSIM_FORMAT(CHWN),
    AIVSIM_FORMAT(HWCN),
    AIVSIM_FORMAT(C1HWNCoC0),
    AIVSIM_FORMAT(NDHWC),
    AIVSIM_FORMAT(FRACTAL_ZZ),
    AIVSIM_FORMAT(FRACTAL_NZ),
    AIVSIM_FORMAT(NCDHW),
    AIVSIM_FORMAT(DHWCN),
    AIVSIM_FORMAT(NDC1HWC0),
    AIVSIM_FORMAT(FRACTAL_Z_3D),
    AIVSIM_FORMAT(CN),
    AIVSIM_FORMAT(NC),
    AIVSIM_FORMAT(DHWNC),
    AIVSIM_FORMAT(FRACTAL_ZN_LSTM),
    AIVSIM_FORMAT(ALL),
    AIVSIM_FORMAT(ND_RNN_BIAS),
    AIVSIM_FORMAT(FRACTAL_ZN_RNN),
    AIVSIM_FORMAT(NCL),
    AIVSIM_FORMAT(FRACTAL_NZ_C0_16),
    AIVSIM_FORMAT(FRACTAL_NZ_C0_32),
};
#undef AIVSIM_FORMAT

TypeFacts facts_of(DataType type) {
  const auto* found = std::find_if(type_facts.begin(), type_facts.end(), [&](auto& row) { return row.type == type; });
  return found != type_facts.end() ? *found : TypeFacts{type, "UNDEFINED", 0};
}

}  // namespace

int GetSizeByDataType(DataType type) {
  const int bits = facts_of(type).bits;
  if (bits == 0) return -1;
  return bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

int64_t GetSizeInBytes(int64_t elements, DataType type) {
  const int bits = facts_of(type).bits;
  int64_t total = 0;
  if (elements < 0 || bits == 0 || __builtin_mul_overflow(elements, bits, &total)) return -1;
  return total / 8 + (total % 8 != 0 ? 1 : 0);
}

const char* GetFormatName(Format format) {
  for (const auto& [known, name] : format_names) {
    if (known == format) return name;
  }
  return "RESERVED";
}

std::string TypeUtils::DataTypeToSerialString(DataType type) { return facts_of(type).name; }

DataType TypeUtils::SerialStringToDataType(const std::string& name) {
  for (const TypeFacts& row : type_facts) {
    if (row.name == name) return row.type;
  }
  return DT_UNDEFINED;
}

Format TypeUtils::SerialStringToFormat(const std::string& name) {
  for (const auto& [format, known] : format_names) {
    if (known == name) return format;
  }
  return FORMAT_RESERVED;
}

bool TypeUtils::GetDataTypeLength(DataType type, uint32_t& length) {
  const int size = GetSizeByDataType(type);
  if (size > 0) length = size;
  return size > 0;
}

int64_t Shape::GetShapeSize() const {
  if (dims_.empty()) return 0;
  int64_t size = 1;
  for (const int64_t dim : dims_) {
    if (dim < 0) return UNKNOWN_DIM;
    if (__builtin_mul_overflow(size, dim, &size)) return 0;
  }
  return size;
}

}  // namespace ge
