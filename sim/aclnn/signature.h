// The aclnn functions of an operator, as the vendor's build derives them from its OpDef.
#pragma once

#include "sim/project/loader/operator_project.h"

namespace aivsim::aclnn {

enum class ArgumentType : uint8_t {
  tensor,
  tensor_list,
  scalar,
  scalar_list,
  integers,
  reals,
  booleans,
  integer,
  real,
  boolean,
  text,
};

/// It points into its Operator. A tensor that is computed in place is both an input and an output.
struct Parameter {
  ArgumentType type = ArgumentType::tensor;
  const project::TensorDeclaration* input = nullptr;
  const project::TensorDeclaration* output = nullptr;
  const project::AttributeDeclaration* attribute = nullptr;

  const project::TensorDeclaration& tensor() const { return input != nullptr ? *input : *output; }
  const std::string& name() const { return attribute != nullptr ? attribute->name : tensor().name; }
};

/// One function that ends in GetWorkspaceSize.
struct Signature {
  const project::Operator* definition = nullptr;
  /// The function that launches, after which the header is named: "aclnnAddV2".
  std::string launch_name;
  std::string name;
  /// Without the last two.
  std::vector<Parameter> parameters;

  /// In C. The parameters are named by their place, since an OpDef may use any word: `a0`, `a1` and so on.
  std::string declaration() const;
};

/// For each version of the operator: one, or two if inputs can come as arrays of values or as tensors.
std::vector<Signature> signatures_of(const project::Operator& definition);

}  // namespace aivsim::aclnn
