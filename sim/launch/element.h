// The element types of launch files, and single values of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace aivsim::launch {

/// A double alone would lose the low bits of a 64-bit integer.
using Number = std::variant<int64_t, double>;

double real_of(Number number);
/// None if it is fractional or too large. A formula's rounding error is forgiven.
std::optional<int64_t> whole_of(Number number);
std::string text_of(Number number);

struct ElementType {
  enum class Kind : char { boolean = 'b', signed_integer = 'i', unsigned_integer = 'u', real = 'f', bfloat = 'g' };

  Kind kind = Kind::unsigned_integer;
  uint32_t bytes = 1;

  bool is_real() const { return kind == Kind::real || kind == Kind::bfloat; }
  bool operator==(const ElementType&) const = default;

  /// NumPy's name, or "bfloat16".
  std::string name() const;
  /// As a kernel spells it.
  std::string c_name() const;
  double default_tolerance() const;

  /// For integers: the least value, and one more than the greatest.
  double lowest() const;
  double limit() const;
  /// A floating-point type holds every number, rounded.
  bool holds(Number number) const;

  double load(const std::byte* from) const;
  Number load_exact(const std::byte* from) const;
  /// An integer type needs a whole number, and wraps it around.
  void store(Number number, std::byte* to) const;
  /// With enough digits to tell the value from its neighbours.
  std::string show(const std::byte* from) const;
};

inline constexpr ElementType float32{ElementType::Kind::real, 4};
inline constexpr ElementType bfloat16{ElementType::Kind::bfloat, 2};

std::span<const ElementType> element_types();
std::vector<std::string> element_type_names();
std::optional<ElementType> element_type_named(std::string_view name);
std::optional<ElementType> element_type_spelt_in_c(std::string_view name);

}  // namespace aivsim::launch
