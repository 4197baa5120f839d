#include "sim/launch/number.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace aivsim::launch {

double real_of(Number number) {
  return std::visit([](auto value) { return static_cast<double>(value); }, number);
}

std::optional<Integer> integer_of(Number number) {
  if (const auto* whole = std::get_if<Integer>(&number)) return *whole;
  const double real = std::get<double>(number);
  const double nearest = std::nearbyint(real);
  const double slack = std::min(std::abs(real) * 0x1p-50, 1e-3);
  if (!(std::abs(real - nearest) <= slack && std::abs(nearest) < first_inexact)) return std::nullopt;
  return static_cast<int64_t>(nearest);
}

std::optional<int64_t> whole_of(Number number) {
  const auto whole = integer_of(number);
  if (!whole || *whole < INT64_MIN || *whole > INT64_MAX) return std::nullopt;
  return static_cast<int64_t>(*whole);
}

Number as_written(double real) {
  if (!(std::abs(real) >= first_inexact && std::abs(real) < 0x1p100)) return real;
  // A double keeps 15 digits of what was written.
  const std::string digits = fmt::format("{:.0f}", std::abs(real));
  return digits.find_last_not_of('0') < 15 ? Number(static_cast<Integer>(real)) : Number(real);
}

std::string text_of(Number number) {
  return std::visit([](auto value) { return fmt::format("{}", value); }, number);
}

}  // namespace aivsim::launch
