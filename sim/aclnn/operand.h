// The arguments of an aclnn call, as tensors and attributes of its operator.
#pragma once

#include "sim/aclnn/signature.h"
#include "sim/runtime/aclnn_objects.h"

namespace aivsim::aclnn {

/// For what the vendor's library answers with this status too.
class CallError : public InputError {
 public:
  CallError(aclnnStatus code, const std::string& why) : InputError(why), status(code) {}

  aclnnStatus status;
};

/// One tensor of the kernel. A list has several.
struct Operand {
  const Parameter* parameter = nullptr;
  std::shared_ptr<runtime::TensorView> view;
  /// Of a scalar or an array, which have no place in GM yet; and of a tensor that the tiling reads.
  std::optional<std::vector<std::byte>> values;
  /// The kernel gets a contiguous copy.
  bool is_gathered = false;

  uint64_t count() const;
  uint64_t bytes() const;
  uint8_t* first_byte() const;
};

struct CallArguments {
  std::vector<Operand> operands;
  std::vector<project::AttributeArgument> attributes;
};

/// `arguments` point at the values of the signature's parameters. Throws CallError, and InputError for what aivsim does
/// not run.
CallArguments read_arguments(const Signature& signature, const void* const* arguments);

std::string dtype_name(aclDataType type);

}  // namespace aivsim::aclnn
