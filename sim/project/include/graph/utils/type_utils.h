#pragma once

#include <string>

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

class TypeUtils {
 public:
  static bool GetDataTypeLength(DataType type, uint32_t& length);

  static std::string DataTypeToSerialString(DataType type);
  static DataType SerialStringToDataType(const std::string& name);
  static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
  static Format SerialStringToFormat(const std::string& name);
  static Format DataFormatToFormat(const std::string& name) { return SerialStringToFormat(name); }

  static AscendString DataTypeToAscendString(DataType type) { return DataTypeToSerialString(type).c_str(); }
  static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }
};

}  // namespace ge
