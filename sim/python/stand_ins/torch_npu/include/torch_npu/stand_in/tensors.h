// Part of aivsim's stand-in for torch_npu: tensors, which are all in the format ND, and the running of commands.
#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <string>
#include <vector>

#include "torch_npu/stand_in/streams.h"

// torch_npu's headers leave these in every extension's scope.
using std::string;  // NOLINT(misc-unused-using-decls)
using std::vector;  // NOLINT(misc-unused-using-decls)

namespace torch_npu::utils {

inline c10::DeviceType get_npu_device_type() { return c10::DeviceType::PrivateUse1; }
inline bool is_npu(const at::Device& device) { return device.type() == get_npu_device_type(); }
inline bool is_npu(const at::Tensor& tensor) { return is_npu(tensor.device()); }
inline bool is_npu(const at::TensorOptions& options) { return is_npu(options.device()); }

}  // namespace torch_npu::utils

namespace at_npu::key {

constexpr c10::DeviceType NativeDeviceType = c10::DeviceType::PrivateUse1;
constexpr c10::DispatchKey NativeDispatchKey = c10::DispatchKey::PrivateUse1;

}  // namespace at_npu::key

namespace at_npu::native {

using PROC_FUNC = std::function<int()>;

/// Runs a handler at once. A built-in operator of the toolkit, which has none, is refused by name.
class TORCH_NPU_API OpCommand {
 public:
  OpCommand& Name(const std::string& name);
  OpCommand& SetCustomHandler(PROC_FUNC handler);
  template <typename... Any>
  OpCommand& Input(const Any&...) {
    return *this;
  }
  template <typename... Any>
  OpCommand& Output(const Any&...) {
    return *this;
  }
  template <typename... Any>
  OpCommand& Attr(const Any&...) {
    return *this;
  }
  void Run();

  static void RunOpApi(const std::string& name, const PROC_FUNC& handler, bool sync = false);
  static void RunOpApiV2(const std::string& name, const PROC_FUNC& handler, bool sync = false);

 private:
  std::string name_;
  PROC_FUNC handler_;
};

TORCH_NPU_API int64_t get_npu_format(const at::Tensor& tensor);
TORCH_NPU_API std::vector<int64_t> get_npu_storage_sizes(const at::Tensor& tensor);
// These two throw for a format that moves elements, such as FRACTAL_NZ.
TORCH_NPU_API at::Tensor npu_format_cast(const at::Tensor& tensor, int64_t format);
TORCH_NPU_API at::Tensor empty_with_format(c10::IntArrayRef sizes, const c10::TensorOptions& options, int64_t format,
                                           bool keep_format = false);

TORCH_NPU_API at::Tensor from_blob(void* data, c10::IntArrayRef sizes, const c10::TensorOptions& options = {});
TORCH_NPU_API at::Tensor from_blob(void* data, c10::IntArrayRef sizes, c10::IntArrayRef strides,
                                   const c10::TensorOptions& options = {});

struct TORCH_NPU_API OpPreparation {
  static at::Tensor apply_tensor_without_format(c10::IntArrayRef sizes, const c10::TensorOptions& options);
  static at::Tensor apply_tensor_without_format(const at::Tensor& like, c10::IntArrayRef sizes);
  static at::Tensor apply_tensor_without_format(const at::Tensor& like);
  static at::Tensor apply_tensor(const at::Tensor& like, c10::IntArrayRef sizes);
  static at::Tensor apply_tensor(const at::Tensor& like);
  static at::Tensor copy_tensor_host_to_device(const at::Tensor& tensor);
  static at::Tensor copy_scalar_to_device(const c10::Scalar& scalar, at::ScalarType type);
  static at::Tensor unsafe_empty_workspace(uint64_t bytes);
};

}  // namespace at_npu::native
