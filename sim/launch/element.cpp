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

// These two take their pointers by value. A store might change a lambda's captures, which prevents a vector loop.
template <typename T, typename Value>
void convert_to(std::span<const Value> values, std::byte* to) {
  for (size_t at = 0; at < values.size(); ++at) {
    const auto value = static_cast<T>(values[at]);
    std::memcpy(to + at * sizeof(T), &value, sizeof(T));
  }
}

template <typename T>
void convert_from(const std::byte* from, std::span<double> values) {
  for (size_t at = 0; at < values.size(); ++at) values[at] = static_cast<double>(unaligned<T>(from + at * sizeof(T)));
}

template <typename Value>
void store_as(ElementType type, std::span<const Value> values, std::byte* to) {
  with_cpp_type(type, [&]<typename T>(T) { convert_to<T>(values, to); });
}

}  // namespace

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

Integer ElementType::lowest() const { return kind == Kind::signed_integer ? -limit() : 0; }

Integer ElementType::limit() const {
  return kind == Kind::boolean ? 2 : Integer{1} << (bytes * 8 - (kind == Kind::signed_integer ? 1 : 0));
}

double ElementType::epsilon() const {
  return kind == Kind::bfloat ? 0x1p-7 : bytes == 2 ? 0x1p-10 : bytes == 4 ? 0x1p-23 : 0x1p-52;
}

double ElementType::least_normal() const {
  return kind == Kind::bfloat || bytes == 4 ? 0x1p-126 : bytes == 2 ? 0x1p-14 : 0x1p-1022;
}

double ElementType::greatest() const { return (2 - epsilon()) * (2 / least_normal()); }

bool ElementType::holds(Number number) const {
  if (is_real()) return true;
  const auto whole = integer_of(number);
  return whole && *whole >= lowest() && *whole < limit();
}

void ElementType::load(const std::byte* from, std::span<double> values) const {
  with_cpp_type(*this, [&]<typename T>(T) { convert_from<T>(from, values); });
  if (kind != Kind::boolean) return;
  for (double& value : values) value = value != 0 ? 1 : 0;
}

double ElementType::load(const std::byte* from) const {
  double value = 0;
  load(from, {&value, 1});
  return value;
}

Number ElementType::load_exact(const std::byte* from) const {
  if (is_real()) return load(from);
  if (bytes < 8) return static_cast<int64_t>(load(from));
  return kind == Kind::signed_integer ? Integer{unaligned<int64_t>(from)} : Integer{unaligned<uint64_t>(from)};
}

void ElementType::store(std::span<const double> values, std::byte* to) const { store_as(*this, values, to); }

void ElementType::store_bits(std::span<const uint64_t> values, std::byte* to) const {
  if (kind != Kind::boolean) return store_as(*this, values, to);
  std::ranges::transform(values, to, [](uint64_t value) { return std::byte{value != 0}; });
}

void ElementType::store(Number number, std::byte* to) const {
  if (is_real()) return store(std::array{real_of(number)}, to);
  store_bits(std::array{static_cast<uint64_t>(integer_of(number).value_or(0))}, to);
}

std::string ElementType::show(const std::byte* from) const {
  if (!is_real() || bytes == 8) return text_of(load_exact(from));
  if (std::isnan(load(from))) return "nan";
  return bytes == 4 ? fmt::format("{}", unaligned<float>(from)) : fmt::format("{:.5}", load(from));
}

std::span<const ElementType> element_types() { return all_element_types; }

}  // namespace aivsim::launch
