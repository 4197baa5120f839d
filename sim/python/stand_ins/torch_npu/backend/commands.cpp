// What extensions call in at_npu::native.
#include <ATen/ScalarOps.h>
#include <ATen/ops/empty.h>

#include "backend.h"

namespace at_npu::native {
namespace {

void check_is_plain(int64_t format) {
  // UNDEFINED, NCHW, NHWC, ND and NCDHW only label the dimensions.
  const bool is_plain = (format >= -1 && format <= 2) || format == 30;
  TORCH_CHECK_NOT_IMPLEMENTED(is_plain, "aivsim's stand-in for torch_npu lacks the format ", format,
                              ": it has ND, and none of the Cube unit's, such as FRACTAL_NZ");
}

}  // namespace

OpCommand& OpCommand::Name(const std::string& name) {
  name_ = name;
  return *this;
}

OpCommand& OpCommand::SetCustomHandler(PROC_FUNC handler) {
  handler_ = std::move(handler);
  return *this;
}

void OpCommand::Run() { RunOpApi(name_, handler_); }

void OpCommand::RunOpApi(const std::string& name, const PROC_FUNC& handler, bool sync) {
  TORCH_CHECK_NOT_IMPLEMENTED(handler, "aivsim's stand-in for torch_npu cannot run ", name,
                              " by its name alone; launch the kernel, or call its aclnn functions in SetCustomHandler");
  const c10_npu::NPUStream stream = c10_npu::getCurrentNPUStream();
  c10_npu::check_status(handler(), name.c_str());
  if (sync) stream.synchronize();
}

void OpCommand::RunOpApiV2(const std::string& name, const PROC_FUNC& handler, bool sync) {
  RunOpApi(name, handler, sync);
}

int64_t get_npu_format(const at::Tensor&) { return ACL_FORMAT_ND; }

std::vector<int64_t> get_npu_storage_sizes(const at::Tensor& tensor) { return tensor.sizes().vec(); }

at::Tensor npu_format_cast(const at::Tensor& tensor, int64_t format) {
  check_is_plain(format);
  return tensor;
}

at::Tensor empty_with_format(c10::IntArrayRef sizes, const c10::TensorOptions& options, int64_t format, bool) {
  check_is_plain(format);
  return at::empty(sizes, options);
}

at::Tensor OpPreparation::apply_tensor_without_format(c10::IntArrayRef sizes, const c10::TensorOptions& options) {
  return at::empty(sizes, options);
}

at::Tensor OpPreparation::apply_tensor_without_format(const at::Tensor& like, c10::IntArrayRef sizes) {
  return like.new_empty(sizes);
}

at::Tensor OpPreparation::apply_tensor_without_format(const at::Tensor& like) { return like.new_empty(like.sizes()); }
at::Tensor OpPreparation::apply_tensor(const at::Tensor& like, c10::IntArrayRef sizes) { return like.new_empty(sizes); }
at::Tensor OpPreparation::apply_tensor(const at::Tensor& like) { return like.new_empty(like.sizes()); }

at::Tensor OpPreparation::copy_tensor_host_to_device(const at::Tensor& tensor) {
  return tensor.pin_memory().to(c10::Device(aivsim_npu::npu), tensor.scalar_type(), true, true);
}

at::Tensor OpPreparation::copy_scalar_to_device(const c10::Scalar& scalar, at::ScalarType type) {
  return copy_tensor_host_to_device(c10::scalar_to_tensor(scalar).to(type));
}

at::Tensor OpPreparation::unsafe_empty_workspace(uint64_t bytes) {
  return aivsim_npu::new_tensor(static_cast<int64_t>(bytes), at::kByte, aivsim_npu::npu);
}

}  // namespace at_npu::native
