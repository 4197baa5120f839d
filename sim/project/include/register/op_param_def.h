// The tensors and attributes of an OpDef.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "aivsim/attribute_type.h"
#include "aivsim/calling_facts.h"
#include "graph/types.h"

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class DependScope : uint32_t { ALL, TILING };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };
enum class ScalarType : uint32_t { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

struct ScalarVar {
  template <typename T>
  ScalarVar(ScalarType /*type*/, T number) : aivsim_value(static_cast<long double>(number)) {}
  /// Holds every 64-bit integer.
  long double aivsim_value;
};

}  // namespace ops

namespace aivsim::project {

struct ParameterFacts {
  std::string name;
  std::optional<ops::Option> presence;
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  /// A free list combines with every column, instead of having an entry for each.
  bool free_types = false;
  bool free_formats = false;
  std::string followed;
  ops::FollowType follows = ops::FollowType::ALL;
  bool value_depend = false;
  bool computed_shape = false;
  /// One for all columns, or one for each.
  std::vector<long double> initial_values;
  CallingFacts calling;
};

struct AttributeFacts {
  std::string name;
  AttributeType type = AttributeType::integer;
  bool has_default = false;
  /// The default is in the member that suits the type.
  std::vector<int64_t> integers;
  std::vector<float> reals;
  std::string text;
  std::vector<std::vector<int64_t>> lists;
  /// The first version of the aclnn call that has it.
  uint32_t version = 0;
};

}  // namespace aivsim::project

namespace ops {

class OpParamDef {
 public:
  explicit OpParamDef(const char* name) { aivsim_facts.name = name; }

  OpParamDef& ParamType(Option presence);
  OpParamDef& DataType(std::vector<ge::DataType> types);
  OpParamDef& DataTypeList(std::vector<ge::DataType> types);
  OpParamDef& Format(std::vector<ge::Format> formats);
  OpParamDef& FormatList(std::vector<ge::Format> formats);
  OpParamDef& Follow(const char* name, FollowType what = FollowType::ALL);
  OpParamDef& ValueDepend(Option option, DependScope scope = DependScope::ALL);
  OpParamDef& OutputShapeDependOnCompute();
  OpParamDef& InitValue(uint64_t value);
  OpParamDef& InitValue(const ScalarVar& value);
  OpParamDef& InitValue(const std::vector<ScalarVar>& values);

  OpParamDef& AutoContiguous();
  OpParamDef& IgnoreContiguous();
  OpParamDef& Scalar();
  OpParamDef& ScalarList();
  OpParamDef& To(ge::DataType type);
  OpParamDef& To(const char* name);
  OpParamDef& Version(uint32_t version);

  // These shape the generated graph interface, not the launch.
  OpParamDef& UnknownShapeFormat(const std::vector<ge::Format>& /*formats*/) { return *this; }
  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>& /*types*/) { return *this; }
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>& /*formats*/) { return *this; }
  OpParamDef& Comment(const char* /*text*/) { return *this; }

  aivsim::project::ParameterFacts aivsim_facts;
};

class OpAttrDef {
 public:
  explicit OpAttrDef(const char* name) { aivsim_facts.name = name; }

  OpAttrDef& Bool() { return declare(Kind::boolean); }
  OpAttrDef& Int() { return declare(Kind::integer); }
  OpAttrDef& Float() { return declare(Kind::real); }
  OpAttrDef& String() { return declare(Kind::text); }
  OpAttrDef& ListBool() { return declare(Kind::booleans); }
  OpAttrDef& ListInt() { return declare(Kind::integers); }
  OpAttrDef& ListFloat() { return declare(Kind::reals); }
  OpAttrDef& ListListInt() { return declare(Kind::integer_lists); }

  OpAttrDef& Bool(bool value);
  OpAttrDef& Int(int64_t value);
  OpAttrDef& Float(float value);
  OpAttrDef& String(const char* value);
  OpAttrDef& ListBool(const std::vector<bool>& values);
  OpAttrDef& ListInt(std::vector<int64_t> values);
  OpAttrDef& ListFloat(std::vector<float> values);
  OpAttrDef& ListListInt(std::vector<std::vector<int64_t>> values);

  /// An attribute may be left out if it has a default, whatever this says.
  OpAttrDef& AttrType(Option /*presence*/) { return *this; }
  OpAttrDef& Version(uint32_t version);
  OpAttrDef& Comment(const char* /*text*/) { return *this; }

  aivsim::project::AttributeFacts aivsim_facts;

 private:
  using Kind = aivsim::project::AttributeType;
  OpAttrDef& declare(Kind type, bool has_default = false);
};

}  // namespace ops
