#include "sim/project/loader/element_types.h"

#include <array>

#include "graph/utils/type_utils.h"

namespace aivsim::project {
namespace {

struct TypeNames {
  ge::DataType type;
  const char* numpy;
  const char* kernel;
};

constexpr std::array type_names{
    TypeNames{ge::DT_FLOAT, "float32", "float"},      TypeNames{ge::DT_FLOAT16, "float16", "half"},
    TypeNames{ge::DT_BF16, "bfloat16", "bfloat16_t"}, TypeNames{ge::DT_DOUBLE, "float64", "double"},
    TypeNames{ge::DT_BOOL, "bool", "bool"},           TypeNames{ge::DT_INT4, "int4", "AscendC::int4b_t"},
    TypeNames{ge::DT_INT8, "int8", "int8_t"},         TypeNames{ge::DT_INT16, "int16", "int16_t"},
    TypeNames{ge::DT_INT32, "int32", "int32_t"},      TypeNames{ge::DT_INT64, "int64", "int64_t"},
    TypeNames{ge::DT_UINT8, "uint8", "uint8_t"},      TypeNames{ge::DT_UINT16, "uint16", "uint16_t"},
    TypeNames{ge::DT_UINT32, "uint32", "uint32_t"},   TypeNames{ge::DT_UINT64, "uint64", "uint64_t"},
    TypeNames{ge::DT_COMPLEX64, "complex64", ""},     TypeNames{ge::DT_COMPLEX128, "complex128", ""},
};

}  // namespace

std::string dtype_name(ge::DataType type) {
  for (const TypeNames& row : type_names) {
    if (row.type == type) return row.numpy;
  }
  return ge::TypeUtils::DataTypeToSerialString(type);
}

std::string kernel_type_name(ge::DataType type) {
  for (const TypeNames& row : type_names) {
    if (row.type == type) return row.kernel;
  }
  return "";
}

}  // namespace aivsim::project
