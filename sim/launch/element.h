// The element types of launch files, and single values of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/launch/number.h"

namespace aivsim::launch {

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
  Integer lowest() const;
  Integer limit() const;
  /// For floating-point types, as in std::numeric_limits.
  double epsilon() const;
  double greatest() const;
  double least_normal() const;
  double least_subnormal() const { return least_normal() * epsilon(); }
  /// A floating-point type holds every number, rounded.
  bool holds(Number number) const;

  double load(const std::byte* from) const;
  Number load_exact(const std::byte* from) const;
  /// An integer type needs a whole number, and wraps it around.
  void store(Number number, std::byte* to) const;
  /// Many at once. An integer type must hold each value.
  void load(const std::byte* from, std::span<double> values) const;
  void store(std::span<const double> values, std::byte* to) const;
  /// For an integer type, which wraps them around.
  void store_bits(std::span<const uint64_t> values, std::byte* to) const;
  /// With enough digits to tell the value from its neighbours.
  std::string show(const std::byte* from) const;
};

inline constexpr ElementType float32{ElementType::Kind::real, 4};
inline constexpr ElementType bfloat16{ElementType::Kind::bfloat, 2};

std::span<const ElementType> element_types();
std::vector<std::string> element_type_names();
/// As NumPy, torch, the vendor or C++ spells it, in any letter case.
std::optional<ElementType> element_type_named(std::string_view spelling);
std::optional<ElementType> element_type_spelt_in_c(std::string_view name);

}  // namespace aivsim::launch
