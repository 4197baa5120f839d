// torch's device "npu", on aivsim's GM. It is compiled on first use against the user's own torch, from 2.1 on. Where
// their virtual functions differ, ours go without `override`.
#pragma once

#include <ATen/core/Generator.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <torch/library.h>
#include <torch/version.h>

#include "simulator.h"
#include "torch_npu/stand_in/tensors.h"

#define TORCH_IS_AT_LEAST(minor) (TORCH_VERSION_MAJOR > 2 || TORCH_VERSION_MINOR >= (minor))

namespace aivsim_npu {

constexpr c10::DeviceType npu = c10::DeviceType::PrivateUse1;

inline bool is_on_npu(const at::Tensor& tensor) { return tensor.defined() && tensor.device().type() == npu; }

/// Offers a function to the Python package, as torch.ops.aivsim_npu.NAME.
#define OFFER_TO_PYTHON(library) TORCH_LIBRARY_FRAGMENT(aivsim_npu, library)

// memory.cpp
c10::Storage new_storage(size_t bytes, c10::Device device);
void resize_storage(const c10::Storage& storage, size_t bytes);
at::Tensor new_tensor(c10::IntArrayRef sizes, c10::IntArrayRef strides, at::ScalarType type, c10::Device device);
at::Tensor new_tensor(c10::IntArrayRef sizes, at::ScalarType type, c10::Device device);
c10::Allocator* pinned_allocator();
bool is_pinned(const void* data);

// generator.cpp
at::Generator new_generator(c10::DeviceIndex device);
const at::Generator& default_generator();
/// The CPU's generator that draws the numbers of one of ours.
at::Generator host_generator(const at::Generator& generator);

/// Work that the CPU does on GM, as one task of the current stream.
class BuiltIn {
 public:
  explicit BuiltIn(std::string name) : name_(std::move(name)) {}

  /// A tensor of the CPU on the same memory, to be touched only inside `run`. One of the CPU stays as it is.
  at::Tensor on_host(const at::Tensor& tensor, bool is_written, bool is_sparse = false);
  void run(c10::Device device, std::function<void()> work);

 private:
  std::string name_;
  std::vector<at::Tensor> tensors_;
  std::vector<AivsimRegion> regions_;
};

}  // namespace aivsim_npu
