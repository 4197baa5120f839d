#pragma once

#include <cstdint>
#include <string>

namespace aivsim::project {

/// What an OpDef says about how a tensor is passed to its aclnn call.
struct CallingFacts {
  /// `values` is an array of numbers.
  enum class Form : uint8_t { tensor, values, scalar, scalar_list };

  Form form = Form::tensor;
  /// The first version of the call that has it.
  uint32_t version = 0;
  bool auto_contiguous = false;
  /// The kernel gets it as it lies, whatever its strides.
  bool takes_strides = false;
  /// A scalar is converted to this ge::DataType, or to the type of this input, if either is set.
  int scalar_type = -1;
  std::string scalar_type_source;
};

}  // namespace aivsim::project
