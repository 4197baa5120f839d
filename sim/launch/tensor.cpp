#include "sim/launch/tensor.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "sim/launch/messages.h"

namespace aivsim::launch {

uint64_t element_count(const Shape& shape) {
  if (std::find(shape.begin(), shape.end(), 0) != shape.end()) return 0;
  uint64_t count = 1;
  for (const int64_t extent : shape) {
    if (static_cast<uint64_t>(extent) > too_many_elements / count) return too_many_elements;
    count *= extent;
  }
  return count;
}

std::string text_of(const Shape& shape) {
  std::vector<std::string> extents;
  for (const int64_t extent : shape) extents.push_back(std::to_string(extent));
  return "[" + joined(extents) + "]";
}

Shape coordinates_of(uint64_t index, const Shape& shape) {
  Shape coordinates(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    coordinates[axis] = static_cast<int64_t>(index % shape[axis]);
    index /= shape[axis];
  }
  return coordinates;
}

Tensor::Tensor(ElementType type, Shape shape) : type(type), shape(std::move(shape)) {
  constexpr size_t huge_page = 2 << 20;
  const size_t size = element_count(this->shape) * type.bytes;
  bytes.reserve(size);
  // A fault for each small page would cost more than computing the values.
  void* start = bytes.data();
  size_t room = size;
  if (std::align(huge_page, huge_page, start, room) != nullptr)
    ::madvise(start, room / huge_page * huge_page, MADV_HUGEPAGE);
  bytes.resize(size);
}

Tensor converted(Tensor tensor, ElementType type, const std::string& place) {
  if (tensor.type == type) return tensor;
  Tensor result(type, tensor.shape);
  std::array<double, 512> reals{};
  for (uint64_t index = 0; type.is_real() && index < result.size(); index += reals.size()) {
    const std::span<double> some = std::span(reals).first(std::min<uint64_t>(reals.size(), result.size() - index));
    tensor.type.load(tensor.at(index), some);
    type.store(some, result.at(index));
  }
  for (uint64_t index = 0; !type.is_real() && index < result.size(); ++index) {
    const Number value = tensor.type.load_exact(tensor.at(index));
    if (!type.holds(value)) {
      const bool is_rounded = type.bytes == 8 && tensor.type.is_real() && std::abs(real_of(value)) >= first_inexact;
      reject(place, "element {} is {}, which {} {}", index, text_of(value), (is_rounded ? tensor.type : type).name(),
             is_rounded ? fmt::format("may have rounded; compute and save it as {}", type.name()) : "cannot hold");
    }
    type.store(value, result.at(index));
  }
  return result;
}

std::optional<StridedWalk> broadcast(const Shape& input, const Shape& output) {
  if (input.size() > output.size()) return std::nullopt;
  std::vector<uint64_t> strides(output.size());
  uint64_t stride = 1;
  for (size_t back = 1; back <= input.size(); ++back) {
    const int64_t extent = input[input.size() - back];
    if (extent == 1) continue;
    if (extent != output[output.size() - back]) return std::nullopt;
    strides[output.size() - back] = stride;
    stride *= extent;
  }
  return StridedWalk(output, strides);
}

StridedWalk::StridedWalk(Shape shape, std::vector<uint64_t> strides)
    : shape_(std::move(shape)), strides_(std::move(strides)), position_(shape_.size()) {}

void StridedWalk::advance() {
  for (size_t axis = shape_.size(); axis-- > 0;) {
    offset_ += strides_[axis];
    if (++position_[axis] < shape_[axis]) return;
    offset_ -= strides_[axis] * shape_[axis];
    position_[axis] = 0;
  }
}

}  // namespace aivsim::launch
