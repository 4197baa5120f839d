// DumpTensor, in the device's format.
#include <algorithm>
#include <cstring>
#include <span>

#include "aivsim/debug.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

constexpr double most_empty_places = 1 << 20;

template <typename T>
T dumped(const uint8_t* data, uint64_t index) {
  T value;
  std::memcpy(static_cast<void*>(&value), data + index * sizeof value, sizeof value);
  return value;
}

std::string element_text(DType type, const uint8_t* data, uint64_t index) {
  const auto real = [](double value) { return fmt::format("{:f}", value); };
  switch (type) {
    case DType::s4:
      return std::to_string(int{int4b_t(data[index / 2] >> (index % 2 * 4))});
    case DType::s8:
      return std::to_string(dumped<int8_t>(data, index));
    case DType::s16:
      return std::to_string(dumped<int16_t>(data, index));
    case DType::u16:
      return std::to_string(dumped<uint16_t>(data, index));
    case DType::s32:
      return std::to_string(dumped<int32_t>(data, index));
    case DType::u32:
      return std::to_string(dumped<uint32_t>(data, index));
    case DType::s64:
      return std::to_string(dumped<int64_t>(data, index));
    case DType::u64:
      return std::to_string(dumped<uint64_t>(data, index));
    case DType::f16:
      return real(dumped<half>(data, index).ToFloat());
    case DType::bf16:
      return real(dumped<bfloat16_t>(data, index).ToFloat());
    case DType::f32:
      return real(dumped<float>(data, index));
    case DType::f64:
      return real(dumped<double>(data, index));
    default:
      return std::to_string(data[index]);
  }
}

std::string_view dumped_type_name(DType type) {
  return std::array<std::string_view, 14>{
      "int4",  "int8",   "uint8",   "int16",    "uint16",  "int32",   "uint32",
      "int64", "uint64", "float16", "bfloat16", "float32", "float64", "uint8"}[static_cast<size_t>(type)];
}

/// Appends one bracket of the shape. Places beyond the dumped elements show a dash.
void append_nested(std::string& text, std::span<const uint32_t> shape, const Dump& dump, const uint8_t* data,
                   uint64_t& next) {
  text += '[';
  for (uint32_t index = 0; index < shape[0]; ++index) {
    if (index != 0) text += shape.size() > 1 ? ",\n" : dump.shape != nullptr ? "," : ", ";
    if (shape.size() > 1) {
      append_nested(text, shape.subspan(1), dump, data, next);
    } else {
      text += next < dump.count ? element_text(dump.type, data, next++) : "-";
    }
  }
  text += ']';
}

void print_dump(const Dump& dump, const uint8_t* data, uint64_t address, const char* position) {
  std::string text = fmt::format("DumpTensor: desc={}, addr={:#x}, data_type={}, position={}, dump_size={}\n",
                                 dump.desc, address, dumped_type_name(dump.type), position, dump.count);
  std::span<const uint32_t> shape(&dump.count, 1);
  if (dump.shape != nullptr && dump.shape->shapeDim != 0) {
    shape = std::span(dump.shape->shape).first(std::min<size_t>(dump.shape->shapeDim, most_shape_dims));
  }
  double places = 1;
  for (const uint32_t extent : shape) places *= std::max(extent, 1u);
  if (places > static_cast<double>(dump.count) + most_empty_places) {
    return port().report(
        {Code::bad_argument,
         fmt::format("DumpTensor is given a shape of {:.0f} elements, to print {}", places, dump.count),
         "pass the shape of the dumped elements, or none"});
  }
  uint64_t next = 0;
  append_nested(text, shape, dump, data, next);
  std::puts(text.c_str());
}

uint64_t dumped_bytes(const Dump& dump) { return (uint64_t{dump.count} * isa::bits_of(dump.type) + 7) / 8; }

}  // namespace

void dump_tensor(UbRef tensor, const Dump& dump, Loc loc) {
  const ApiCall call("DumpTensor", loc, CallKind::free);
  if (tensor.address + dumped_bytes(dump) > isa::ub_capacity) {
    stop({Code::out_of_bounds,
          fmt::format("DumpTensor reads {} bytes from UB address {}, past the end of UB", dumped_bytes(dump),
                      tensor.address),
          "dumpSize counts elements"});
  }
  print_dump(dump, port().settled_ub().at(tensor.address), tensor.address, "UB");
}

void dump_tensor(GmRef tensor, const Dump& dump, Loc loc) {
  const ApiCall call("DumpTensor", loc, CallKind::free);
  const uint64_t address = port().gm_address(tensor.pointer, dumped_bytes(dump));
  port().settled_ub();
  print_dump(dump, tensor.pointer, address, "GM");
}

}  // namespace aivsim::frame
