// What the handles of aclnn/acl_meta.h stand for.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "aclnn/acl_meta.h"

namespace aivsim::runtime {

struct TensorView {
  aclDataType type = ACL_DT_UNDEFINED;
  aclFormat format = ACL_FORMAT_ND;
  std::vector<int64_t> dims;
  /// One for each of `dims`.
  std::vector<int64_t> strides;
  int64_t offset = 0;
  std::vector<int64_t> storage_dims;
  void* data = nullptr;

  /// Gives it this shape, contiguous.
  void reshape(std::vector<int64_t> shape);
};

}  // namespace aivsim::runtime

/// An executor shares the view: it outlives the tensor, and follows a change of its address.
struct aclTensor {
  std::shared_ptr<aivsim::runtime::TensorView> view;
};

struct aclScalar {
  aclDataType type;
  std::array<std::byte, 16> bytes;
};

struct aclIntArray {
  std::vector<int64_t> items;
};
struct aclFloatArray {
  std::vector<float> items;
};
struct aclBoolArray {
  std::vector<uint8_t> items;
};
struct aclTensorList {
  std::vector<const aclTensor*> items;
};
struct aclScalarList {
  std::vector<const aclScalar*> items;
};

struct aclOpExecutor {
  virtual ~aclOpExecutor() = default;

  bool is_repeatable = false;
};

namespace aivsim::runtime {

// A used executor is recognised, as programs do launch one twice. Callers hold the simulation's lock.
aclOpExecutor* keep_executor(std::unique_ptr<aclOpExecutor> executor);
/// Null unless the handle is alive.
aclOpExecutor* executor_of(aclOpExecutor* handle);

}  // namespace aivsim::runtime
