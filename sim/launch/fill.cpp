#include "sim/launch/fill.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

constexpr size_t fill_block = 512;

/// SplitMix64, since the standard library's distributions differ between machines. Users' results depend on it.
class UniformStream {
 public:
  UniformStream(uint64_t seed, std::string_view name) : state_(seed) {
    for (const char letter : name) state_ = next_bits() ^ static_cast<unsigned char>(letter);
  }

  /// In [0, 1).
  double next() { return static_cast<double>(static_cast<int64_t>(next_bits() >> 11)) * 0x1p-53; }

  /// In [0, count), for up to 2^64.
  Integer below(Integer count) {
    if (count <= Integer{1} << 53) {
      const auto narrow = static_cast<int64_t>(count);
      return std::min(static_cast<int64_t>(next() * static_cast<double>(narrow)), narrow - 1);
    }
    const int unused = __builtin_clzll(static_cast<uint64_t>(count - 1));
    uint64_t drawn = 0;
    do drawn = next_bits() >> unused;
    while (drawn >= count);
    return drawn;
  }

 private:
  uint64_t next_bits() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  uint64_t state_;
};

void draw_reals(Tensor& tensor, double low, double high, UniformStream stream, const std::string& place) {
  constexpr size_t patience = 1000;
  const ElementType type = tensor.type;
  // Rounding to the type can leave the range; such a value is drawn again.
  const auto is_outside = [&](double value) {
    std::array<std::byte, sizeof(double)> rounded{};
    type.store(std::span(&value, 1), rounded.data());
    const double stored = type.load(rounded.data());
    return !(value < high && stored >= low && stored < high);
  };
  std::array<double, fill_block> drawn{};
  // Rounding keeps the order, so all that lies between two values that fitted fits too.
  double least = high, most = low;
  size_t misses = 0;
  for (uint64_t index = 0, size = tensor.size(); index < size;) {
    const size_t count = std::min<uint64_t>(fill_block, size - index);
    size_t kept = 0;
    for (size_t at = 0; at < count; ++at) {
      const double value = low + stream.next() * (high - low);
      if (!(least <= value && value <= most)) [[unlikely]] {
        if (is_outside(value)) continue;
        least = std::min(least, value);
        most = std::max(most, value);
      }
      drawn[kept++] = value;
    }
    type.store(std::span(drawn).first(kept), tensor.at(index));
    index += kept;
    misses = kept == 0 ? misses + count : 0;
    if (misses >= patience) reject(place, "{} has too few values in the range [{}, {})", type.name(), low, high);
  }
}

/// Stores the low bytes of `next()` in each element.
template <typename Next>
void store_integers(Tensor& tensor, Next next) {
  std::array<uint64_t, fill_block> bits{};
  for (uint64_t index = 0, size = tensor.size(); index < size; index += fill_block) {
    const std::span<uint64_t> some = std::span(bits).first(std::min<uint64_t>(fill_block, size - index));
    for (uint64_t& value : some) value = static_cast<uint64_t>(next());
    tensor.type.store_bits(some, tensor.at(index));
  }
}

std::vector<Number> special_values(ElementType type) {
  if (!type.is_real()) {
    std::vector<Number> values{type.lowest(), type.limit() - 1, Integer{0}, Integer{1}};
    if (type.lowest() < 0) values.emplace_back(Integer{-1});
    return values;
  }
  std::vector<Number> values{double{NAN}};
  for (const double size : {0.0, double{INFINITY}, type.greatest(), type.least_normal(), type.least_subnormal()}) {
    values.insert(values.end(), {size, -size});
  }
  return values;
}

/// Each appears at least once if there is room, and two tensors meet in many pairs of them.
void mix_in_special_values(Tensor& tensor, UniformStream stream) {
  const std::vector<Number> values = special_values(tensor.type);
  const uint64_t size = tensor.size();
  for (uint64_t count = 0; count < size / 4; ++count) {
    const auto index = static_cast<uint64_t>(stream.below(size));
    tensor.type.store(values[static_cast<size_t>(stream.below(values.size()))], tensor.at(index));
  }
  const auto turn = static_cast<size_t>(stream.below(values.size()));
  const uint64_t gap = std::max<uint64_t>(size / values.size(), 1);
  for (size_t at = 0; at < values.size() && at * gap < size; ++at) {
    tensor.type.store(values[(at + turn) % values.size()], tensor.at(at * gap));
  }
}

void fill_randomly(Tensor& tensor, const RandomFill& fill, std::string_view name, const std::string& place) {
  UniformStream stream(fill.seed, name);
  if (tensor.type.is_real()) {
    draw_reals(tensor, real_of(fill.low), real_of(fill.high), stream, place);
  } else {
    const Integer low = integer_of(fill.low).value();
    const Integer count = integer_of(fill.high).value() - low;
    store_integers(tensor, [&] { return low + stream.below(count); });
  }
  if (fill.special) mix_in_special_values(tensor, UniformStream(~fill.seed, name));
}

void fill_with_indices(Tensor& tensor) {
  if (!tensor.type.is_real()) return store_integers(tensor, [index = uint64_t{0}]() mutable { return index++; });
  std::array<double, fill_block> indices{};
  for (uint64_t index = 0, size = tensor.size(); index < size; index += fill_block) {
    std::iota(indices.begin(), indices.end(), static_cast<double>(index));
    tensor.type.store(std::span(indices).first(std::min<uint64_t>(fill_block, size - index)), tensor.at(index));
  }
}

void repeat_values(Tensor& tensor, std::span<const Number> values) {
  const uint64_t size = tensor.size();
  uint64_t done = std::min<uint64_t>(values.size(), size);
  for (uint64_t index = 0; index < done; ++index) tensor.type.store(values[index], tensor.at(index));
  for (; done < size; done *= 2) std::copy(tensor.at(0), tensor.at(std::min(done, size - done)), tensor.at(done));
}

}  // namespace

Tensor filled(const Fill& fill, ElementType type, const Shape& shape, std::string_view name, const std::string& place) {
  if (const auto* file = std::get_if<DataFile>(&fill)) return file->read_input(type, shape);
  Tensor tensor(type, shape);
  if (const auto* random = std::get_if<RandomFill>(&fill)) fill_randomly(tensor, *random, name, place);
  if (const auto* literal = std::get_if<LiteralFill>(&fill)) repeat_values(tensor, literal->values);
  if (const auto* constant = std::get_if<Number>(&fill)) repeat_values(tensor, {constant, 1});
  if (std::holds_alternative<IndexFill>(fill)) fill_with_indices(tensor);
  return tensor;
}

}  // namespace aivsim::launch
