#include "sim/launch/fill.h"

#include <cmath>

#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

/// SplitMix64, since the standard library's distributions differ between machines. Users' results depend on it.
class UniformStream {
 public:
  UniformStream(uint64_t seed, std::string_view name) : state_(seed) {
    for (const char letter : name) state_ = next_bits() ^ static_cast<unsigned char>(letter);
  }

  /// In [0, 1).
  double next() { return static_cast<double>(next_bits() >> 11) * 0x1p-53; }

 private:
  uint64_t next_bits() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  uint64_t state_;
};

void fill_randomly(Tensor& tensor, const RandomFill& fill, std::string_view name, const std::string& place) {
  constexpr int patience = 1000;
  UniformStream stream(fill.seed, name);
  const ElementType type = tensor.type;
  int misses = 0;
  for (uint64_t index = 0, size = tensor.size(); index < size;) {
    const double offset = stream.next() * (fill.high - fill.low);
    const double value = fill.low + (type.is_real() ? offset : std::floor(offset));
    if (value < fill.high) type.store(value, tensor.at(index));
    // Rounding to the type can leave the range; such a value is drawn again.
    const double rounded = type.load(tensor.at(index));
    if (value < fill.high && rounded >= fill.low && rounded < fill.high) {
      ++index;
      misses = 0;
    } else if (++misses == patience) {
      reject(place, "{} has too few values in the range [{}, {})", type.name(), fill.low, fill.high);
    }
  }
}

}  // namespace

Tensor filled(const Fill& fill, ElementType type, const Shape& shape, std::string_view name, const std::string& place) {
  if (const auto* file = std::get_if<DataFile>(&fill)) return file->read_input(type, shape);
  Tensor tensor(type, shape);
  if (const auto* random = std::get_if<RandomFill>(&fill)) {
    fill_randomly(tensor, *random, name, place);
    return tensor;
  }
  const auto* constant = std::get_if<Number>(&fill);
  for (uint64_t index = 0, size = tensor.size(); index < size; ++index) {
    type.store(constant != nullptr ? *constant : Number(static_cast<int64_t>(index)), tensor.at(index));
  }
  return tensor;
}

}  // namespace aivsim::launch
