// What the host helpers share: checking arguments, and handing out sizes.
#pragma once

#include <fmt/core.h>

#include <array>
#include <optional>

#include "aivsim/tiling/types.h"
#include "isa/highlevel/tmp_size.h"

namespace aivsim::tiling {

using highlevel::TmpSize;
namespace tmp_size = highlevel::tmp_size;

/// A size beyond 32 bits becomes the largest, which fits nowhere either.
uint32_t saturated(uint64_t bytes);
/// Writes nothing, and returns false, if there is no size.
bool hand_out(std::optional<TmpSize> size, uint32_t& max, uint32_t& min);
inline uint32_t most(std::optional<TmpSize> size) { return size ? saturated(size->max) : 0; }
inline uint32_t least(std::optional<TmpSize> size) { return size ? saturated(size->min) : 0; }

/// `count` elements and their padding to a whole block.
inline uint32_t padded_count(uint32_t count, uint32_t size) {
  const uint32_t block = 32 / size;
  return (count + block - 1) / block * block;
}

struct Matrix {
  uint32_t rows, columns;
};

/// One call of a helper. Each check that fails logs an error under the helper's name.
class Helper {
 public:
  explicit Helper(const char* name = __builtin_FUNCTION()) : name_(name) {}

  template <typename... Values>
  bool require(bool holds, fmt::format_string<Values...> message, Values&&... values) const {
    if (!holds) log_error(fmt::format(message, std::forward<Values>(values)...));
    return holds;
  }
  /// That of half or float.
  bool takes_size(uint32_t size) const;
  bool has_room(uint32_t bytes, TmpSize size) const;

  /// The number of elements, which may be 0.
  std::optional<uint32_t> count(const ge::Shape& shape) const;
  /// The last dimension, and the product of the others.
  std::optional<Matrix> matrix(const ge::Shape& shape) const;

  /// The first N dimensions, which `layout` names.
  template <size_t N>
  std::optional<std::array<uint32_t, N>> dimensions(const ge::Shape& shape, const char* layout) const {
    if (!has_dimensions(shape, N, layout)) return {};
    std::array<uint32_t, N> extents{};
    for (size_t i = 0; i < N; ++i) extents[i] = static_cast<uint32_t>(shape.GetDim(i));
    return extents;
  }

 private:
  void log_error(const std::string& message) const;
  bool has_dimensions(const ge::Shape& shape, size_t least_rank, const char* layout) const;

  const char* name_;
};

}  // namespace aivsim::tiling
