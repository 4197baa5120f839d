#include "sim/launch/element.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "aivsim/types.h"

namespace aivsim::launch {
namespace {

using Kind = ElementType::Kind;

constexpr std::array<ElementType, 13> all_element_types{{{Kind::real, 2},
                                                         bfloat16,
                                                         float32,
                                                         {Kind::real, 8},
                                                         {Kind::signed_integer, 1},
                                                         {Kind::signed_integer, 2},
                                                         {Kind::signed_integer, 4},
                                                         {Kind::signed_integer, 8},
                                                         {Kind::unsigned_integer, 1},
                                                         {Kind::unsigned_integer, 2},
                                                         {Kind::unsigned_integer, 4},
                                                         {Kind::unsigned_integer, 8},
                                                         {Kind::boolean, 1}}};

/// Calls `action` with a value of the C++ type that `type` stands for.
template <typename Action>
auto with_cpp_type(ElementType type, const Action& action) {
  if (type.kind == Kind::bfloat) return action(bfloat16_t{});
  if (type.kind == Kind::real) return type.bytes == 4 ? action(0.0F) : type.bytes == 2 ? action(half{}) : action(0.0);
  const bool is_signed = type.kind == Kind::signed_integer;
  if (type.bytes == 1) return is_signed ? action(int8_t{}) : action(uint8_t{});
  if (type.bytes == 2) return is_signed ? action(int16_t{}) : action(uint16_t{});
  if (type.bytes == 4) return is_signed ? action(int32_t{}) : action(uint32_t{});
  return is_signed ? action(int64_t{}) : action(uint64_t{});
}

template <typename T>
T unaligned(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

}  // namespace

double real_of(Number number) {
  const auto* whole = std::get_if<int64_t>(&number);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(number);
}

std::optional<int64_t> whole_of(Number number) {
  if (const auto* whole = std::get_if<int64_t>(&number)) return *whole;
  const double real = std::get<double>(number);
  const double nearest = std::nearbyint(real);
  const double slack = std::min(std::abs(real) * 0x1p-50, 1e-3);
  if (!(std::abs(real - nearest) <= slack && nearest >= -0x1p63 && nearest < 0x1p63)) return std::nullopt;
  return static_cast<int64_t>(nearest);
}

std::string text_of(Number number) {
  return std::visit([](auto value) { return fmt::format("{}", value); }, number);
}

std::string ElementType::name() const {
  if (kind == Kind::boolean) return "bool";
  const char* family = kind == Kind::real             ? "float"
                       : kind == Kind::bfloat         ? "bfloat"
                       : kind == Kind::signed_integer ? "int"
                                                      : "uint";
  return fmt::format("{}{}", family, bytes * 8);
}

std::string ElementType::c_name() const {
  if (kind == Kind::real) return bytes == 2 ? "half" : bytes == 4 ? "float" : "double";
  return kind == Kind::boolean ? name() : name() + "_t";
}

double ElementType::default_tolerance() const {
  if (kind == Kind::real) return bytes == 2 ? 1e-3 : 1e-4;
  return kind == Kind::bfloat ? 1e-2 : 0;
}

double ElementType::lowest() const { return kind == Kind::signed_integer ? -limit() : 0; }

double ElementType::limit() const {
  if (kind == Kind::boolean) return 2;
  return static_cast<double>(uint64_t{1} << (bytes * 8 - 1)) * (kind == Kind::signed_integer ? 1 : 2);
}

bool ElementType::holds(Number number) const {
  if (is_real()) return true;
  const auto whole = whole_of(number);
  if (!whole) return real_of(number) >= 0x1p63 && real_of(number) < limit();
  return real_of(*whole) >= lowest() && (bytes == 8 || real_of(*whole) < limit());
}

double ElementType::load(const std::byte* from) const {
  if (kind == Kind::boolean) return *from != std::byte{0} ? 1 : 0;
  return with_cpp_type(*this, [&]<typename T>(T) { return static_cast<double>(unaligned<T>(from)); });
}

Number ElementType::load_exact(const std::byte* from) const {
  if (is_real()) return load(from);
  if (bytes < 8) return static_cast<int64_t>(load(from));
  const auto whole = unaligned<int64_t>(from);
  return whole >= 0 || kind == Kind::signed_integer ? Number(whole) : Number(load(from));
}

void ElementType::store(Number number, std::byte* to) const {
  if (kind == Kind::boolean) number = int64_t{real_of(number) != 0};
  with_cpp_type(*this, [&]<typename T>(T value) {
    if constexpr (std::is_integral_v<T>) {
      const auto whole = whole_of(number);
      value = static_cast<T>(whole ? static_cast<uint64_t>(*whole) : static_cast<uint64_t>(real_of(number)));
    } else {
      value = static_cast<T>(real_of(number));
    }
    std::memcpy(to, &value, sizeof(T));
  });
}

std::string ElementType::show(const std::byte* from) const {
  if (kind == Kind::unsigned_integer && bytes == 8) return std::to_string(unaligned<uint64_t>(from));
  if (!is_real() || bytes == 8) return text_of(load_exact(from));
  if (std::isnan(load(from))) return "nan";
  return bytes == 4 ? fmt::format("{}", unaligned<float>(from)) : fmt::format("{:.5}", load(from));
}

std::span<const ElementType> element_types() { return all_element_types; }

std::vector<std::string> element_type_names() {
  std::vector<std::string> names;
  for (const ElementType type : element_types()) names.push_back(type.name());
  return names;
}

std::optional<ElementType> element_type_named(std::string_view name) {
  for (const ElementType type : element_types()) {
    if (type.name() == name) return type;
  }
  return std::nullopt;
}

std::optional<ElementType> element_type_spelt_in_c(std::string_view name) {
  if (name == "int") name = "int32_t";
  if (name == "unsigned") name = "uint32_t";
  if (name == "size_t") name = "uint64_t";
  for (const ElementType type : element_types()) {
    if (type.c_name() == name) return type;
  }
  return std::nullopt;
}

}  // namespace aivsim::launch
