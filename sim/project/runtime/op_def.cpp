#include "register/op_def_registry.h"

namespace ops {
namespace {

using Form = aivsim::project::CallingFacts::Form;

/// Naming a tensor or an attribute again continues its declaration.
template <typename T>
T& declaration_named(std::list<T>& declarations, const char* name) {
  for (T& declaration : declarations) {
    if (declaration.aivsim_facts.name == name) return declaration;
  }
  return declarations.emplace_back(name);
}

}  // namespace

OpParamDef& OpParamDef::ParamType(Option presence) {
  aivsim_facts.presence = presence;
  return *this;
}

OpParamDef& OpParamDef::DataType(std::vector<ge::DataType> types) {
  aivsim_facts.types = std::move(types);
  aivsim_facts.free_types = false;
  return *this;
}

OpParamDef& OpParamDef::DataTypeList(std::vector<ge::DataType> types) {
  aivsim_facts.types = std::move(types);
  aivsim_facts.free_types = true;
  return *this;
}

OpParamDef& OpParamDef::Format(std::vector<ge::Format> formats) {
  aivsim_facts.formats = std::move(formats);
  aivsim_facts.free_formats = false;
  return *this;
}

OpParamDef& OpParamDef::FormatList(std::vector<ge::Format> formats) {
  aivsim_facts.formats = std::move(formats);
  aivsim_facts.free_formats = true;
  return *this;
}

OpParamDef& OpParamDef::Follow(const char* name, FollowType what) {
  aivsim_facts.followed = name;
  aivsim_facts.follows = what;
  return *this;
}

OpParamDef& OpParamDef::ValueDepend(Option option, DependScope /*scope*/) {
  aivsim_facts.value_depend = option != IGNORE;
  if (option != IGNORE && aivsim_facts.calling.form == Form::tensor) aivsim_facts.calling.form = Form::values;
  return *this;
}

OpParamDef& OpParamDef::OutputShapeDependOnCompute() {
  aivsim_facts.computed_shape = true;
  return *this;
}

OpParamDef& OpParamDef::InitValue(uint64_t value) { return InitValue(ScalarVar(ScalarType::UINT64, value)); }

OpParamDef& OpParamDef::InitValue(const ScalarVar& value) { return InitValue(std::vector{value}); }

OpParamDef& OpParamDef::InitValue(const std::vector<ScalarVar>& values) {
  aivsim_facts.initial_values.clear();
  for (const ScalarVar& value : values) aivsim_facts.initial_values.push_back(value.aivsim_value);
  return *this;
}

OpParamDef& OpParamDef::AutoContiguous() {
  aivsim_facts.calling.auto_contiguous = true;
  return *this;
}

OpParamDef& OpParamDef::IgnoreContiguous() {
  aivsim_facts.calling.takes_strides = true;
  return *this;
}

OpParamDef& OpParamDef::Scalar() {
  aivsim_facts.calling.form = Form::scalar;
  return *this;
}

OpParamDef& OpParamDef::ScalarList() {
  aivsim_facts.calling.form = Form::scalar_list;
  return *this;
}

OpParamDef& OpParamDef::To(ge::DataType type) {
  aivsim_facts.calling.scalar_type = type;
  return *this;
}

OpParamDef& OpParamDef::To(const char* name) {
  aivsim_facts.calling.scalar_type_source = name;
  return *this;
}

OpParamDef& OpParamDef::Version(uint32_t version) {
  aivsim_facts.calling.version = version;
  return *this;
}

OpAttrDef& OpAttrDef::Version(uint32_t version) {
  aivsim_facts.version = version;
  return *this;
}

OpAttrDef& OpAttrDef::declare(Kind type, bool has_default) {
  aivsim_facts.type = type;
  aivsim_facts.has_default = has_default;
  return *this;
}

OpAttrDef& OpAttrDef::Bool(bool value) {
  aivsim_facts.integers = {value ? 1 : 0};
  return declare(Kind::boolean, true);
}

OpAttrDef& OpAttrDef::Int(int64_t value) {
  aivsim_facts.integers = {value};
  return declare(Kind::integer, true);
}

OpAttrDef& OpAttrDef::Float(float value) {
  aivsim_facts.reals = {value};
  return declare(Kind::real, true);
}

OpAttrDef& OpAttrDef::String(const char* value) {
  aivsim_facts.text = value != nullptr ? value : "";
  return declare(Kind::text, true);
}

OpAttrDef& OpAttrDef::ListBool(const std::vector<bool>& values) {
  aivsim_facts.integers.assign(values.begin(), values.end());
  return declare(Kind::booleans, true);
}

OpAttrDef& OpAttrDef::ListInt(std::vector<int64_t> values) {
  aivsim_facts.integers = std::move(values);
  return declare(Kind::integers, true);
}

OpAttrDef& OpAttrDef::ListFloat(std::vector<float> values) {
  aivsim_facts.reals = std::move(values);
  return declare(Kind::reals, true);
}

OpAttrDef& OpAttrDef::ListListInt(std::vector<std::vector<int64_t>> values) {
  aivsim_facts.lists = std::move(values);
  return declare(Kind::integer_lists, true);
}

OpParamDef& OpAICoreConfig::Input(const char* name) { return declaration_named(aivsim_inputs, name); }

OpParamDef& OpAICoreConfig::Output(const char* name) { return declaration_named(aivsim_outputs, name); }

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
  aivsim_settings[key] = value;
  return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function) {
  aivsim_tiling = function;
  return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* soc, const OpAICoreConfig& config) {
  aivsim_configs[soc] = config;
  return *this;
}

OpAICoreDef& OpAICoreDef::LaunchWithZeroEleOutputTensors(bool launch) {
  aivsim_launch_empty = launch;
  return *this;
}

OpAttrDef& OpDef::Attr(const char* name) { return declaration_named(aivsim_attributes, name); }

OpDef& OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function) {
  aivsim_infer_shape = function;
  return *this;
}

}  // namespace ops
