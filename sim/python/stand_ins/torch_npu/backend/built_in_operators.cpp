// Every other built-in operator: the CPU's kernel, run on GM itself.
#include <ATen/core/List.h>

#include <algorithm>

#include "backend.h"

namespace aivsim_npu {

at::Tensor BuiltIn::on_host(const at::Tensor& tensor, bool is_written, bool is_sparse) {
  if (!is_on_npu(tensor)) return tensor;
  const c10::Storage& storage = tensor.storage();
  at::Tensor view = at::detail::make_tensor<c10::TensorImpl>(
      c10::Storage({}, storage.nbytes(), {storage.mutable_data(), c10::DeviceType::CPU}),
      c10::DispatchKeySet(c10::DispatchKey::CPU), tensor.dtype());
  view.unsafeGetTensorImpl()->set_sizes_and_strides(tensor.sizes(), tensor.strides(), tensor.storage_offset());
  view._set_conj(tensor.is_conj());
  view._set_neg(tensor.is_neg());
  tensors_.push_back(tensor);
  regions_.push_back({view.data_ptr(), tensor.element_size(), tensor.dim(), tensor.sizes().data(),
                      tensor.strides().data(), is_written, is_sparse});
  return view;
}

void BuiltIn::run(c10::Device device, std::function<void()> work) {
  aivsim_run_built_in(
      name_.c_str(), c10_npu::getCurrentNPUStream(device.index()), regions_.data(), regions_.size(),
      [](void* context) { (*static_cast<std::function<void()>*>(context))(); }, &work);
}

namespace {

bool is_written(const c10::Argument& argument) {
  return argument.alias_info() != nullptr && argument.alias_info()->isWrite();
}

/// `value` with each tensor in it replaced.
c10::IValue with_tensors(const c10::IValue& value, const std::function<at::Tensor(const at::Tensor&)>& replace) {
  if (value.isTensor()) return replace(value.toTensor());
  if (!value.isList()) return value;
  const c10::impl::GenericList list = value.toList().copy();
  for (size_t index = 0; index < list.size(); ++index) list.set(index, with_tensors(list.get(index), replace));
  return list;
}

class CpuRun {
 public:
  CpuRun(const c10::OperatorHandle& op, std::vector<c10::IValue> arguments)
      : op_(op), schema_(op.schema()), arguments_(std::move(arguments)), task_(schema_.name()) {}

  void run(torch::jit::Stack& stack) {
    torch::jit::Stack on_host;
    for (size_t index = 0; index < arguments_.size(); ++index) on_host.push_back(argument_on_host(index));
    check_devices();
    task_.run(device(), [&] {
      for (Output& output : outputs_) output.on_host.copy_(output.earlier);
      op_.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), &on_host);
      // Even a result that is declared as new may be an argument, and so lie in GM.
      for (size_t index = 0; index < on_host.size(); ++index) {
        if (!is_written(schema_.returns()[index])) on_host[index] = with_tensors(on_host[index], off_gm);
      }
    });

    BuiltIn delivery(schema_.name());
    std::vector<std::pair<at::Tensor, at::Tensor>> copies;
    const auto deliver = [&](const at::Tensor& to, const at::Tensor& from) {
      copies.emplace_back(delivery.on_host(to, true), from);
      return to;
    };
    for (const Output& output : outputs_) deliver(output.given.resize_(output.on_host.sizes()), output.on_host);
    for (size_t index = 0; index < on_host.size(); ++index) {
      const c10::IValue* argument = argument_returned_as(schema_.returns()[index]);
      // The device's own operators give contiguous results too.
      stack.push_back(argument != nullptr ? *argument : with_tensors(on_host[index], [&](const at::Tensor& result) {
        return result.defined() ? deliver(new_tensor(result.sizes(), result.scalar_type(), device()), result) : result;
      }));
    }
    if (!copies.empty()) {
      delivery.run(device(), [&] {
        for (const auto& [to, from] : copies) to.copy_(from);
      });
    }
    if (makes_host_wait()) c10_npu::getCurrentNPUStream(device().index()).synchronize();
  }

 private:
  /// An `out=` argument, which the CPU's kernel may resize.
  struct Output {
    at::Tensor given;
    at::Tensor earlier;
    at::Tensor on_host;
  };

  static at::Tensor off_gm(const at::Tensor& tensor) {
    const bool is_borrowed = tensor.defined() && tensor.has_storage() && tensor.storage().allocator() == nullptr;
    return is_borrowed ? tensor.clone() : tensor;
  }

  c10::Device device() const { return device_.value_or(c10::Device(npu)); }

  bool uses_some_elements() const {
    const std::string& name = schema_.name();
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    const std::array words{"index", "scatter", "gather", "embedding", "masked_", "take", "put"};
    return std::any_of(words.begin(), words.end(), has);
  }

  c10::IValue argument_on_host(size_t index) {
    const c10::Argument& declared = schema_.arguments()[index];
    const c10::IValue& value = arguments_[index];
    if (value.isDevice()) {
      device_ = value.toDevice();
      return c10::Device(c10::DeviceType::CPU);
    }
    if (value.isGenerator()) return host_generator(value.toGenerator());
    if (value.isNone() && declared.name() == "generator") return host_generator(default_generator());
    return with_tensors(value, [&](const at::Tensor& tensor) {
      if (!is_on_npu(tensor)) {
        has_cpu_operand_ = has_cpu_operand_ || (tensor.defined() && tensor.dim() != 0);
        return tensor;
      }
      if (!device_) device_ = tensor.device();
      at::Tensor view = task_.on_host(tensor, is_written(declared), index == 0 && uses_some_elements());
      if (!declared.is_out()) return view;
      outputs_.push_back({tensor, view, view.new_empty(view.sizes())});
      return outputs_.back().on_host;
    });
  }

  void check_devices() const {
    TORCH_CHECK(!has_cpu_operand_ || !op_.hasTag(at::Tag::pointwise),
                "Expected all tensors to be on the same device, but ", schema_.name(),
                " found at least two devices, npu and cpu");
  }

  const c10::IValue* argument_returned_as(const c10::Argument& result) const {
    for (size_t index = 0; is_written(result) && index < arguments_.size(); ++index) {
      const c10::AliasInfo* alias = schema_.arguments()[index].alias_info();
      if (alias != nullptr && *alias == *result.alias_info()) return &arguments_[index];
    }
    return nullptr;
  }

  /// As it needs values to give a number or a shape.
  bool makes_host_wait() const {
    if (op_.hasTag(at::Tag::data_dependent_output)) return true;
    if (schema_.name() != "aten::index")
      return op_.hasTag(at::Tag::dynamic_output_shape) || schema_.name().find("unique") != std::string::npos;
    bool has_mask = false;
    with_tensors(arguments_[1], [&](const at::Tensor& indices) {
      has_mask = has_mask || (indices.defined() && indices.scalar_type() == at::kBool);
      return indices;
    });
    return has_mask;
  }

  const c10::OperatorHandle& op_;
  const c10::FunctionSchema& schema_;
  std::vector<c10::IValue> arguments_;
  BuiltIn task_;
  c10::optional<c10::Device> device_;
  std::vector<Output> outputs_;
  bool has_cpu_operand_ = false;
};

void run_on_cpu(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  // An extension's own kernel for the CPU must not pass for its kernel for the device.
  const std::string& name = op.schema().name();
  TORCH_CHECK_NOT_IMPLEMENTED(name.rfind("aten::", 0) == 0, name,
                              " has no kernel for PrivateUse1, that is for the NPU");
  TORCH_CHECK_NOT_IMPLEMENTED(
      op.hasComputedKernelForDispatchKey(c10::DispatchKey::CPU), name,
      " has no kernel for the CPU, on which aivsim's stand-in for torch_npu runs built-in operators");
  CpuRun(op, torch::jit::pop(*stack, op.schema().arguments().size())).run(*stack);
}

// Operators that torch would otherwise put together from others, with other rounding and other strides.
TORCH_LIBRARY_IMPL(aten, PrivateUse1, library) {
  c10::Dispatcher& dispatcher = c10::Dispatcher::singleton();
  for (const c10::OperatorName& name : dispatcher.getAllOpNames()) {
    const auto op = dispatcher.findSchema(name);
    if (name.name.rfind("aten::", 0) != 0 || !op || op->hasKernelForDispatchKey(c10::DispatchKey::PrivateUse1))
      continue;
    const bool is_convolution = name.name == "aten::convolution" || name.name == "aten::convolution_backward";
    const bool is_composed = op->hasKernelForDispatchKey(c10::DispatchKey::CPU) &&
                             (op->hasKernelForDispatchKey(c10::DispatchKey::CompositeExplicitAutograd) ||
                              op->hasKernelForDispatchKey(c10::DispatchKey::CompositeExplicitAutogradNonFunctional));
    const auto& results = op->schema().returns();
    const bool is_view = !results.empty() && results[0].alias_info() != nullptr && !is_written(results[0]);
    if (is_convolution || (is_composed && !is_view && !op->hasTag(at::Tag::inplace_view))) {
      library.impl(c10::toString(name).c_str(), torch::CppFunction::makeFromBoxedFunction<run_on_cpu>());
    }
  }
}

TORCH_LIBRARY_IMPL(_, PrivateUse1, library) {
  library.fallback(torch::CppFunction::makeFromBoxedFunction<run_on_cpu>());
}

TORCH_LIBRARY_IMPL(_, AutogradPrivateUse1, library) {
  if (c10::Dispatcher::singleton().hasBackendFallbackForDispatchKey(c10::DispatchKey::AutogradPrivateUse1)) return;
  library.fallback(torch::CppFunction::makeFallthrough());
}

}  // namespace
}  // namespace aivsim_npu
