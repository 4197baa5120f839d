#include "sim/aclnn/operand.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "sim/aclnn/numbers.h"
#include "sim/project/loader/element_types.h"

namespace aivsim::aclnn {
namespace {

using runtime::TensorView;

template <typename T>
T argument_at(const void* place) {
  return *static_cast<const T*>(place);
}

aclDataType type_named(const std::string& name) {
  for (int type = ACL_FLOAT; type <= ACL_COMPLEX32; ++type) {
    if (dtype_name(static_cast<aclDataType>(type)) == name) return static_cast<aclDataType>(type);
  }
  return ACL_DT_UNDEFINED;
}

bool is_contiguous(const TensorView& view) {
  TensorView packed;
  packed.reshape(view.dims);
  for (size_t i = 0; i < view.dims.size(); ++i) {
    if (view.dims[i] > 1 && view.strides[i] != packed.strides[i]) return false;
  }
  return true;
}

/// Its elements lie in the order of its shape.
bool is_plain(aclFormat format) {
  constexpr std::array blocked{ACL_FORMAT_NC1HWC0,    ACL_FORMAT_FRACTAL_Z, ACL_FORMAT_NC1HWC0_C04,
                               ACL_FORMAT_FRACTAL_NZ, ACL_FORMAT_NDC1HWC0,  ACL_FRACTAL_Z_3D};
  return std::ranges::count(blocked, format) == 0;
}

template <typename Item, typename Array>
std::optional<project::AttributeValue> list_attribute(const void* place) {
  const auto* const array = argument_at<const Array*>(place);
  if (array == nullptr) return std::nullopt;
  return std::vector<Item>(array->items.begin(), array->items.end());
}

/// Nothing for a null pointer.
std::optional<project::AttributeValue> attribute_at(const void* place, ArgumentType type) {
  switch (type) {
    case ArgumentType::integer:
      return argument_at<int64_t>(place);
    case ArgumentType::real:
      return argument_at<double>(place);
    case ArgumentType::boolean:
      return argument_at<bool>(place);
    case ArgumentType::integers:
      return list_attribute<int64_t, aclIntArray>(place);
    case ArgumentType::reals:
      return list_attribute<double, aclFloatArray>(place);
    case ArgumentType::booleans:
      return list_attribute<int64_t, aclBoolArray>(place);
    default:
      if (const char* text = argument_at<const char*>(place)) return std::string(text);
      return std::nullopt;
  }
}

class ArgumentReader {
 public:
  explicit ArgumentReader(const Signature& signature) : definition_(*signature.definition) {}

  void read(const Parameter& parameter, const void* place) {
    if (parameter.attribute != nullptr) {
      const auto value = attribute_at(place, parameter.type);
      if (value) call_.attributes.push_back({parameter.name(), *value});
      if (!value && !parameter.attribute->default_value) fail_for_null(parameter);
    } else if (const void* const object = argument_at<const void*>(place)) {
      read_object(parameter, object);
    } else if (parameter.tensor().presence != project::Presence::optional) {
      fail_for_null(parameter);
    }
  }

  CallArguments finish() {
    for (Operand& operand : call_.operands) {
      if (operand.values) convert_values(operand);
    }
    return std::move(call_);
  }

 private:
  [[noreturn]] static void fail_for_null(const Parameter& parameter) {
    throw CallError(ACLNN_ERR_PARAM_NULLPTR, fmt::format("`{}` is null", parameter.name()));
  }

  void read_object(const Parameter& parameter, const void* object) {
    switch (parameter.type) {
      case ArgumentType::tensor:
        return add_tensor(parameter, static_cast<const aclTensor*>(object));
      case ArgumentType::tensor_list:
        for (const aclTensor* tensor : static_cast<const aclTensorList*>(object)->items) add_tensor(parameter, tensor);
        return;
      case ArgumentType::scalar:
        return add_scalars(parameter, {static_cast<const aclScalar*>(object)});
      case ArgumentType::scalar_list:
        return add_scalars(parameter, static_cast<const aclScalarList*>(object)->items);
      case ArgumentType::integers:
        return add_array(parameter, static_cast<const aclIntArray*>(object)->items, ACL_INT64);
      case ArgumentType::reals:
        return add_array(parameter, static_cast<const aclFloatArray*>(object)->items, ACL_FLOAT);
      default:
        return add_array(parameter, static_cast<const aclBoolArray*>(object)->items, ACL_BOOL);
    }
  }

  void add_tensor(const Parameter& parameter, const aclTensor* tensor) {
    if (tensor == nullptr) fail_for_null(parameter);
    Operand& operand = call_.operands.emplace_back(Operand{&parameter, tensor->view});
    const TensorView& view = *tensor->view;
    const std::string& name = parameter.name();
    long double count = 1;
    for (const int64_t dim : view.dims) count *= dim < 0 ? 0x1p60L : static_cast<long double>(dim);
    if (count >= 0x1p58L)
      throw CallError(ACLNN_ERR_PARAM_INVALID, fmt::format("`{}` has the shape {}", name, view.dims));
    if (!is_plain(view.format)) {
      throw InputError(
          fmt::format("`{}` has a blocked format, such as FRACTAL_NZ, which aivsim does not pass; use ND", name));
    }
    if (count == 0 || is_contiguous(view)) return;

    // The framework copies inputs only for an operator that asks for it, and otherwise ignores their strides.
    const bool copies =
        std::ranges::any_of(definition_.inputs, [](auto& input) { return input.calling.auto_contiguous; });
    const bool has_plain_strides =
        std::ranges::all_of(view.strides, [](int64_t stride) { return stride >= 0 && stride < int64_t{1} << 40; });
    operand.is_gathered = copies && parameter.input != nullptr && !parameter.input->calling.takes_strides &&
                          has_plain_strides && aclDataTypeSize(view.type) != 0;
    if (operand.is_gathered) return;
    throw InputError(
        fmt::format("`{}` is strided (shape {}, strides {}), and the kernel would take it as contiguous. Pass a "
                    "contiguous tensor{}",
                    name, view.dims, view.strides,
                    parameter.input != nullptr && !copies ? ", or give this input AutoContiguous() in the OpDef" : ""));
  }

  void add_values(const Parameter& parameter, std::vector<std::byte> values, size_t count, aclDataType type) {
    const auto view = std::make_shared<TensorView>(TensorView{.type = type});
    view->reshape({static_cast<int64_t>(count)});
    call_.operands.push_back({&parameter, view, std::move(values)});
  }

  template <typename Item>
  void add_array(const Parameter& parameter, const std::vector<Item>& items, aclDataType type) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
    add_values(parameter, {bytes.begin(), bytes.end()}, items.size(), type);
  }

  void add_scalars(const Parameter& parameter, const std::vector<const aclScalar*>& scalars) {
    if (scalars.empty() || std::ranges::count(scalars, nullptr) != 0) fail_for_null(parameter);
    std::vector<std::byte> values;
    for (const aclScalar* scalar : scalars)
      append_number(values, number_in(scalar->bytes.data(), scalar->type), scalars[0]->type);
    add_values(parameter, std::move(values), scalars.size(), scalars[0]->type);
  }

  aclDataType wanted_type(const Operand& operand) const {
    const project::TensorDeclaration& declared = operand.parameter->tensor();
    if (declared.calling.scalar_type >= 0) return static_cast<aclDataType>(declared.calling.scalar_type);
    for (const Operand& other : call_.operands) {
      if (other.parameter->name() == declared.calling.scalar_type_source) return other.view->type;
    }
    const bool is_scalar =
        operand.parameter->type == ArgumentType::scalar || operand.parameter->type == ArgumentType::scalar_list;
    const bool fits = std::ranges::count(declared.dtypes, dtype_name(operand.view->type)) != 0;
    return is_scalar || fits ? operand.view->type : type_named(declared.dtypes.front());
  }

  void convert_values(Operand& operand) const {
    const aclDataType given = operand.view->type, wanted = wanted_type(operand);
    if (given == wanted || !operand.values) return;
    std::vector<std::byte> converted;
    for (size_t at = 0; at < operand.values->size(); at += aclDataTypeSize(given)) {
      append_number(converted, number_in(&(*operand.values)[at], given), wanted);
    }
    operand.values = std::move(converted);
    operand.view->type = wanted;
  }

  const project::Operator& definition_;
  CallArguments call_;
};

uint64_t bytes_of(uint64_t count, aclDataType type) {
  return type == ACL_INT4 ? (count + 1) / 2 : count * aclDataTypeSize(type);
}

}  // namespace

// ACL and the graph engine number their types alike.
std::string dtype_name(aclDataType type) {
  return project::dtype_name(type < 0 ? ge::DT_UNDEFINED : static_cast<ge::DataType>(type));
}

uint64_t Operand::count() const {
  return std::accumulate(view->dims.begin(), view->dims.end(), uint64_t{1}, std::multiplies<>());
}

uint64_t Operand::bytes() const { return bytes_of(count(), view->type); }

uint8_t* Operand::first_byte() const {
  return view->data == nullptr ? nullptr : static_cast<uint8_t*>(view->data) + bytes_of(view->offset, view->type);
}

CallArguments read_arguments(const Signature& signature, const void* const* arguments) {
  ArgumentReader reader(signature);
  for (const Parameter& parameter : signature.parameters) reader.read(parameter, *arguments++);
  return reader.finish();
}

}  // namespace aivsim::aclnn
