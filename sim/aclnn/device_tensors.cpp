#include "sim/aclnn/device_tensors.h"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "sim/aclnn/numbers.h"

namespace aivsim::aclnn {
namespace {

/// From its first element to the end of its last.
uint64_t extent_of(const Operand& operand) {
  if (!operand.is_gathered) return operand.bytes();
  const runtime::TensorView& view = *operand.view;
  long double last = 0;
  for (size_t i = 0; i < view.dims.size(); ++i) last += static_cast<long double>(view.dims[i] - 1) * view.strides[i];
  return (static_cast<uint64_t>(std::min(last, 0x1p56L)) + 1) * aclDataTypeSize(view.type);
}

/// Calls `visit` with the byte offsets of each element, in the tensor and in a packed copy, and with its size.
template <typename Visit>
void for_each_element(const Operand& operand, const Visit& visit) {
  const runtime::TensorView& view = *operand.view;
  const uint64_t size = aclDataTypeSize(view.type), count = operand.count();
  for (uint64_t element = 0; element < count; ++element) {
    uint64_t offset = 0, rest = element;
    for (size_t i = view.dims.size(); i-- > 0; rest /= view.dims[i]) offset += rest % view.dims[i] * view.strides[i];
    visit(offset * size, element * size, size);
  }
}

}  // namespace

DeviceTensors::~DeviceTensors() {
  for (const uint8_t* allocation : allocations_) gm_.release(allocation);
}

models::ByteRange DeviceTensors::open(const Operand& operand, const uint8_t* first, uint64_t bytes) {
  const models::ByteRange range = gm_.range_of(first, bytes);
  const models::GmAllocation* allocation = gm_.contains(first) ? gm_.find(range.begin) : nullptr;
  if (allocation == nullptr || range.end > allocation->padded_end()) {
    const std::string why = fmt::format("was given `{}`, whose {} bytes lie in no allocation of aclrtMalloc",
                                        operand.parameter->name(), bytes);
    call_.report(isa::Code::out_of_bounds, why);
    throw CallError(ACLNN_ERR_PARAM_INVALID, why);
  }
  gm_.open(isa::Footprint::of(range.begin, bytes));
  has_footprint_ = true;
  return range;
}

std::vector<std::byte> DeviceTensors::read(const Operand& operand) {
  if (operand.count() == 0) return {};
  const uint8_t* const first = operand.first_byte();
  if (first == nullptr || gm_.contains(first)) footprint_.reads.add(open(operand, first, extent_of(operand)));
  std::vector<std::byte> packed(operand.bytes());
  if (!operand.is_gathered) {
    std::memcpy(packed.data(), first, packed.size());
  } else {
    for_each_element(operand,
                     [&](uint64_t from, uint64_t to, uint64_t size) { std::memcpy(&packed[to], first + from, size); });
  }
  return packed;
}

void DeviceTensors::scatter(const Operand& operand, const uint8_t* packed) {
  uint8_t* const first = operand.first_byte();
  open(operand, first, extent_of(operand));
  for_each_element(operand, [&](uint64_t to, uint64_t from, uint64_t size) {
    std::memcpy(first + to, packed + from, size);
    gm_.mark_written(gm_.range_of(first + to, size));
    footprint_.writes.add(gm_.range_of(first + to, size));
  });
}

void DeviceTensors::fill(const Operand& operand, uint8_t* address, long double value) {
  if (operand.count() == 0) return;
  std::vector<std::byte> element;
  append_number(element, value, operand.view->type);
  const uint64_t bytes = operand.bytes();
  const models::ByteRange range = open(operand, address, bytes);
  for (uint64_t at = 0; at < bytes; at += element.size()) std::memcpy(address + at, element.data(), element.size());
  gm_.mark_written(range);
  footprint_.writes.add(range);
}

uint8_t* DeviceTensors::allocate(const std::string& name, uint64_t bytes, std::span<const std::byte> contents) {
  // Pages that only the device may use take no memory until it does.
  auto* const address = static_cast<uint8_t*>(
      call_.allocate_gm(bytes, {.device_only = contents.empty() && name == project::workspace_name}));
  if (address == nullptr)
    throw CallError(ACLNN_ERR_RUNTIME_ERROR, fmt::format("has no room for the {} bytes of `{}`", bytes, name));
  allocations_.push_back(address);
  gm_.set_name(address, name);
  std::ranges::copy(contents, reinterpret_cast<std::byte*>(address));
  return address;
}

uint8_t* DeviceTensors::place(const Operand& operand) {
  const std::string& name = operand.parameter->name();
  uint8_t* const first = operand.first_byte();
  if (operand.count() == 0 && !gm_.contains(first)) return allocate(name, 0, {});
  if (operand.values && !gm_.contains(first)) return allocate(name, operand.values->size(), *operand.values);
  if (!gm_.contains(first)) {
    const std::string why = fmt::format("was given a {} pointer for `{}`", first == nullptr ? "null" : "host", name);
    call_.report(isa::Code::bad_argument, why,
                 "a kernel can only reach memory from aclrtMalloc; copy the data there with aclrtMemcpy");
    throw CallError(ACLNN_ERR_PARAM_INVALID, why);
  }
  if (operand.is_gathered) return allocate(name, operand.bytes(), read(operand));
  gm_.set_name(first, name);
  return first;
}

void DeviceTensors::submit(aclrtStream stream) {
  if (std::exchange(has_footprint_, false))
    call_.submit(runtime::HostCall::id_of(stream), std::exchange(footprint_, {}));
}

}  // namespace aivsim::aclnn
