#include "sim/aclnn/signature.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace aivsim::aclnn {
namespace {

using project::AttributeType;
using project::TensorDeclaration;
using Form = project::CallingFacts::Form;

ArgumentType argument_type(const TensorDeclaration& tensor, bool values_as_arrays) {
  if (tensor.presence == project::Presence::dynamic) return ArgumentType::tensor_list;
  if (tensor.calling.form == Form::scalar) return ArgumentType::scalar;
  if (tensor.calling.form == Form::scalar_list) return ArgumentType::scalar_list;
  if (tensor.calling.form == Form::tensor || !values_as_arrays) return ArgumentType::tensor;
  const std::string& dtype = tensor.dtypes.front();
  if (dtype == "bool") return ArgumentType::booleans;
  return dtype.find("int") != std::string::npos ? ArgumentType::integers : ArgumentType::reals;
}

/// aclnn has no list of lists.
std::optional<ArgumentType> argument_type(AttributeType type) {
  constexpr std::array types{ArgumentType::boolean,  ArgumentType::integer,  ArgumentType::real, ArgumentType::text,
                             ArgumentType::booleans, ArgumentType::integers, ArgumentType::reals};
  const auto index = static_cast<size_t>(type);
  return index < types.size() ? std::optional(types[index]) : std::nullopt;
}

std::vector<Parameter> parameters_of(const project::Operator& definition, uint32_t version, bool values_as_arrays) {
  std::vector<Parameter> parameters;
  for (const TensorDeclaration& input : definition.inputs) {
    if (input.calling.version <= version) parameters.push_back({argument_type(input, values_as_arrays), &input});
  }
  for (const project::AttributeDeclaration& attribute : definition.attributes) {
    const auto type = argument_type(attribute.type);
    if (type && attribute.version <= version) parameters.push_back({.type = *type, .attribute = &attribute});
  }
  for (const TensorDeclaration& output : definition.outputs) {
    if (output.calling.version > version) continue;
    const auto in_place = std::ranges::find_if(
        parameters, [&](const Parameter& known) { return known.input != nullptr && known.input->name == output.name; });
    if (in_place != parameters.end()) {
      in_place->output = &output;
    } else {
      parameters.push_back({.type = argument_type(output, false), .output = &output});
    }
  }
  return parameters;
}

}  // namespace

std::string Signature::declaration() const {
  constexpr std::array spellings{"aclTensor*",   "aclTensorList*", "aclScalar*",    "aclScalarList*",
                                 "aclIntArray*", "aclFloatArray*", "aclBoolArray*", "int64_t",
                                 "double",       "bool",           "char*"};
  const bool computes_shapes = std::ranges::any_of(definition->outputs, &TensorDeclaration::computed_shape);
  std::string text = fmt::format("aclnnStatus {}(", name);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    const bool changes = (parameter.input != nullptr && parameter.output != nullptr) ||
                         (computes_shapes && parameter.type == ArgumentType::tensor);
    const bool is_const = parameter.type < ArgumentType::integer && !changes;
    text += fmt::format("{}{} a{}, ", is_const ? "const " : "", spellings.at(static_cast<size_t>(parameter.type)), i);
  }
  return text + "uint64_t* workspaceSize, aclOpExecutor** executor)";
}

std::vector<Signature> signatures_of(const project::Operator& definition) {
  std::set<uint32_t> versions{0};
  for (const TensorDeclaration& input : definition.inputs) versions.insert(input.calling.version);
  for (const TensorDeclaration& output : definition.outputs) versions.insert(output.calling.version);
  for (const project::AttributeDeclaration& attribute : definition.attributes) versions.insert(attribute.version);
  const bool has_values =
      std::ranges::any_of(definition.inputs, [](auto& input) { return input.calling.form == Form::values; });

  std::vector<Signature> signatures;
  for (const uint32_t version : versions) {
    const std::string name = fmt::format("aclnn{}{}", definition.name, version == 0 ? "" : fmt::format("V{}", version));
    signatures.push_back({&definition, name, name + "GetWorkspaceSize", parameters_of(definition, version, true)});
    if (!has_values) continue;
    signatures.push_back(
        {&definition, name, name + "TensorGetWorkspaceSize", parameters_of(definition, version, false)});
  }
  return signatures;
}

}  // namespace aivsim::aclnn
