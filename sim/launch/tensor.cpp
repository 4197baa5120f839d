#include "sim/launch/tensor.h"

#include <algorithm>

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

Tensor::Tensor(ElementType type, Shape shape)
    : type(type), shape(std::move(shape)), bytes(element_count(this->shape) * type.bytes) {}

Tensor converted(Tensor tensor, ElementType type, const std::string& place) {
  if (tensor.type == type) return tensor;
  Tensor result(type, tensor.shape);
  for (uint64_t index = 0; index < result.size(); ++index) {
    const Number value = tensor.type.load_exact(tensor.at(index));
    if (!type.holds(value)) reject(place, "element {} is {}, which {} cannot hold", index, text_of(value), type.name());
    type.store(value, result.at(index));
  }
  return result;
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
