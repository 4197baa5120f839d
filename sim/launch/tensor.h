// A tensor in the host's memory.
#pragma once

#include <string>
#include <vector>

#include "sim/launch/element.h"

namespace aivsim::launch {

using Shape = std::vector<int64_t>;

/// Stops growing far beyond any memory, so that sizes in bytes can be added without overflow.
uint64_t element_count(const Shape& shape);
inline constexpr uint64_t too_many_elements = uint64_t{1} << 48;

/// "[2, 3]".
std::string text_of(const Shape& shape);
/// The coordinates of a flat index.
Shape coordinates_of(uint64_t index, const Shape& shape);

/// Row-major, in the host's byte order.
struct Tensor {
  Tensor(ElementType type, Shape shape);

  uint64_t size() const { return bytes.size() / type.bytes; }
  std::byte* at(uint64_t index) { return bytes.data() + index * type.bytes; }
  const std::byte* at(uint64_t index) const { return bytes.data() + index * type.bytes; }

  ElementType type;
  Shape shape;
  std::vector<std::byte> bytes;
};

/// Rounds to a floating-point type. Throws InputError, starting with `place`, for a value that an integer cannot hold.
Tensor converted(Tensor tensor, ElementType type, const std::string& place);

/// Visits a shape in row-major order, and follows along in an array with other strides.
class StridedWalk {
 public:
  StridedWalk(Shape shape, std::vector<uint64_t> strides);

  uint64_t offset() const { return offset_; }
  void advance();

 private:
  Shape shape_;
  std::vector<uint64_t> strides_;
  Shape position_;
  uint64_t offset_ = 0;
};

/// Through `output`, beside an array of the shape `input`, by NumPy's rules. None if they do not allow it.
std::optional<StridedWalk> broadcast(const Shape& input, const Shape& output);

}  // namespace aivsim::launch
