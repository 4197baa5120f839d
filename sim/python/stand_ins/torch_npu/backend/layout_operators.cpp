// The built-in operators that make, shape and copy tensors. They are boxed, which keeps them apart from the changes to
// their C++ signatures between versions of torch.
#include <ATen/EmptyTensor.h>
#include <c10/util/strides.h>

#include "backend.h"

namespace aivsim_npu {
namespace {

using torch::jit::Stack;

/// Takes an operator's arguments off the stack.
std::vector<c10::IValue> arguments_of(const c10::OperatorHandle& op, Stack* stack) {
  return torch::jit::pop(*stack, op.schema().arguments().size());
}

at::ScalarType type_or_default(const c10::IValue& type) {
  return type.isNone() ? c10::get_default_dtype_as_scalartype() : type.toScalarType();
}

c10::Device device_or_current(const c10::IValue& device) {
  return device.isNone() ? c10::Device(npu) : device.toDevice();
}

void run_as_on_cpu(const c10::OperatorHandle& op, Stack* stack) {
  op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), stack);
}

// (size, dtype, layout, device, pin_memory, memory_format)
void empty(const c10::OperatorHandle& op, Stack* stack) {
  const std::vector<c10::IValue> given = arguments_of(op, stack);
  at::Tensor tensor = new_tensor(given[0].toIntVector(), type_or_default(given[1]), device_or_current(given[3]));
  if (!given[5].isNone()) tensor.unsafeGetTensorImpl()->empty_tensor_restride(given[5].toMemoryFormat());
  stack->emplace_back(std::move(tensor));
}

// (size, stride, dtype, layout, device, pin_memory)
void empty_strided(const c10::OperatorHandle& op, Stack* stack) {
  const std::vector<c10::IValue> given = arguments_of(op, stack);
  stack->emplace_back(new_tensor(given[0].toIntVector(), given[1].toIntVector(), type_or_default(given[2]),
                                 device_or_current(given[4])));
}

// Kernels fill the result in row-major order, whatever the strides of its model.
void empty_like(const c10::OperatorHandle& op, Stack* stack) {
  c10::IValue& format = stack->back();
  if (format.isNone() || format.toMemoryFormat() == c10::MemoryFormat::Preserve) format = c10::MemoryFormat::Contiguous;
  run_as_on_cpu(op, stack);
}

void make_room(const c10::Storage& storage, c10::IntArrayRef sizes, c10::IntArrayRef strides, const at::Tensor& like,
               int64_t offset) {
  const size_t bytes = at::detail::computeStorageNbytes(sizes, strides, like.element_size(), offset);
  if (bytes > storage.nbytes()) resize_storage(storage, bytes);
}

// (self, size, memory_format)
void resize(const c10::OperatorHandle& op, Stack* stack) {
  const auto given = torch::jit::last(*stack, 3);
  const at::Tensor& self = given[0].toTensor();
  const std::vector<int64_t> sizes = given[1].toIntVector();
  at::detail::check_size_nonnegative(sizes);
  if (self.sizes() != sizes)
    make_room(self.storage(), sizes, c10::contiguous_strides(sizes), self, self.storage_offset());
  run_as_on_cpu(op, stack);
}

// (self, storage, offset, size, stride)
void set_storage(const c10::OperatorHandle& op, Stack* stack) {
  const auto given = torch::jit::last(*stack, 5);
  const std::vector<int64_t> sizes = given[3].toIntVector();
  const std::vector<int64_t> strides = given[4].toIntVector();
  const c10::DimVector dense = c10::contiguous_strides(sizes);
  make_room(given[1].toStorage(), sizes, strides.empty() ? c10::IntArrayRef(dense) : strides, given[0].toTensor(),
            given[2].toInt());
  at::Tensor self = given[0].toTensor();
  self.unsafeGetTensorImpl()->set_storage_keep_dtype(given[1].toStorage());
  self.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides.empty() ? c10::IntArrayRef(dense) : strides,
                                                    given[2].toInt());
  arguments_of(op, stack);
  stack->emplace_back(std::move(self));
}

void set_empty(const c10::OperatorHandle&, Stack* stack) {
  const at::Tensor& self = stack->back().toTensor();
  self.set_(new_storage(0, self.device()), 0, {0}, {1});
}

// (self, source, non_blocking)
void copy(const c10::OperatorHandle& op, Stack* stack) {
  const std::vector<c10::IValue> given = arguments_of(op, stack);
  const at::Tensor& to = given[0].toTensor();
  const at::Tensor& from = given[1].toTensor();
  const c10::Device device = is_on_npu(to) ? to.device() : from.device();
  const bool crosses_devices = is_on_npu(from) && from.device() != device;
  if (crosses_devices) c10_npu::getCurrentNPUStream(from.device().index()).synchronize();
  BuiltIn task("aten::copy_");
  const at::Tensor source = task.on_host(from, false);
  const at::Tensor destination = task.on_host(to, true);
  task.run(device, [&] { destination.copy_(source); });
  const at::Tensor& other = is_on_npu(to) ? from : to;
  const bool is_queued = is_on_npu(other) ? !crosses_devices : given[2].toBool() && is_pinned(other.storage().data());
  if (!is_queued) c10_npu::getCurrentNPUStream(device.index()).synchronize();
  stack->emplace_back(to);
}

// Freed memory is never used again, so no stream needs to hold it back.
void record_stream(const c10::OperatorHandle& op, Stack* stack) { arguments_of(op, stack); }

#if !TORCH_IS_AT_LEAST(5)
// (self, device)
void pin(const c10::OperatorHandle& op, Stack* stack) {
  const at::Tensor self = arguments_of(op, stack)[0].toTensor();
  const at::Tensor pinned(at::detail::empty_strided_generic(self.sizes(), self.strides(), pinned_allocator(),
                                                            c10::DispatchKeySet(c10::DispatchKey::CPU),
                                                            self.scalar_type()));
  stack->emplace_back(pinned.copy_(self));
}

void ask_pinned(const c10::OperatorHandle& op, Stack* stack) {
  stack->emplace_back(is_pinned(arguments_of(op, stack)[0].toTensor().storage().data()));
}

// These versions take pinned memory to be CUDA's, unless a device is named.
TORCH_LIBRARY_IMPL(aten, CUDA, library) {
  library.impl("_pin_memory", torch::CppFunction::makeFromBoxedFunction<pin>());
  library.impl("is_pinned", torch::CppFunction::makeFromBoxedFunction<ask_pinned>());
}
#endif

TORCH_LIBRARY_IMPL(aten, PrivateUse1, library) {
  library.impl("empty.memory_format", torch::CppFunction::makeFromBoxedFunction<empty>());
  library.impl("empty_strided", torch::CppFunction::makeFromBoxedFunction<empty_strided>());
  library.impl("empty_like", torch::CppFunction::makeFromBoxedFunction<empty_like>());
  library.impl("resize_", torch::CppFunction::makeFromBoxedFunction<resize>());
  library.impl("set_.source_Storage_storage_offset", torch::CppFunction::makeFromBoxedFunction<set_storage>());
  library.impl("set_", torch::CppFunction::makeFromBoxedFunction<set_empty>());
  library.impl("copy_", torch::CppFunction::makeFromBoxedFunction<copy>());
  library.impl("record_stream", torch::CppFunction::makeFromBoxedFunction<record_stream>());
  // The CPU's kernels for these touch no element.
  for (const char* name : {"as_strided", "view", "unfold", "_reshape_alias", "view_as_real", "view_as_complex",
                           "set_.source_Storage", "set_.source_Tensor", "is_set_to"}) {
    library.impl(name, torch::CppFunction::makeFromBoxedFunction<run_as_on_cpu>());
  }
}

}  // namespace
}  // namespace aivsim_npu
