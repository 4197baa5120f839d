// Where the fields of a tiling struct lie.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

namespace aivsim::project {

enum class FieldKind : uint8_t { signed_integer, unsigned_integer, real, boolean, structure };

/// A number, a struct, or an array of either. A whole tiling is a struct without a name.
struct TilingField {
  std::string name;
  FieldKind kind = FieldKind::structure;
  /// From the start of the enclosing struct.
  size_t offset = 0;
  /// Of one element.
  size_t size = 0;
  /// Outermost first; empty unless this is an array.
  std::vector<size_t> extents;
  std::string struct_name;
  std::vector<TilingField> members;
};

template <typename T>
constexpr FieldKind field_kind() {
  if (std::is_same_v<T, bool>) return FieldKind::boolean;
  if (std::is_floating_point_v<T>) return FieldKind::real;
  return std::is_signed_v<T> ? FieldKind::signed_integer : FieldKind::unsigned_integer;
}

}  // namespace aivsim::project
