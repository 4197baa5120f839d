// Single numbers, which keep every bit of a 64-bit integer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace aivsim::launch {

/// Holds every int64 and uint64.
using Integer = __int128;
using Number = std::variant<Integer, double>;

/// From here on, doubles skip integers.
inline constexpr double first_inexact = 0x1p53;

double real_of(Number number);
/// None for a fraction, and for a double that may have lost bits. A formula's rounding error is forgiven.
std::optional<Integer> integer_of(Number number);
/// The same, within int64.
std::optional<int64_t> whole_of(Number number);
/// A real that the user wrote. One such as 1e18 is that very integer.
Number as_written(double real);
std::string text_of(Number number);

}  // namespace aivsim::launch
