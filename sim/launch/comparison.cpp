#include "sim/launch/comparison.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace aivsim::launch {
namespace {

class MismatchCount {
 public:
  void add(uint64_t index, double distance) {
    if (mismatch_.count++ == 0) mismatch_.first = index;
    mismatch_.last = index;
    if (distance > greatest_) mismatch_.worst = index;
    greatest_ = std::max(greatest_, distance);
  }

  std::optional<Mismatch> result() const { return mismatch_.count > 0 ? std::optional(mismatch_) : std::nullopt; }

 private:
  Mismatch mismatch_;
  double greatest_ = 0;
};

/// Doubles cannot tell neighbouring 64-bit integers apart.
void compare_wide_integer(const Tensor& result, const Tensor& expected, uint64_t index, double allowed,
                          MismatchCount& mismatches) {
  const Integer difference = std::get<Integer>(result.type.load_exact(result.at(index))) -
                             std::get<Integer>(result.type.load_exact(expected.at(index)));
  const Integer distance = difference < 0 ? -difference : difference;
  if (distance > static_cast<Integer>(std::min(allowed, 0x1p65))) mismatches.add(index, static_cast<double>(distance));
}

}  // namespace

std::optional<Mismatch> compare(const Tensor& result, const Tensor& expected, const Tolerance& tolerance) {
  constexpr size_t stretch = 512;
  const ElementType type = result.type;
  const bool is_wide_integer = !type.is_real() && type.bytes == 8;
  std::array<double, stretch> got{}, wanted{};
  MismatchCount mismatches;
  for (uint64_t first = 0, size = result.size(); first < size; first += stretch) {
    const size_t count = std::min<uint64_t>(stretch, size - first);
    if (std::memcmp(result.at(first), expected.at(first), count * type.bytes) == 0) continue;
    type.load(result.at(first), std::span(got).first(count));
    type.load(expected.at(first), std::span(wanted).first(count));
    for (size_t at = 0; at < count; ++at) {
      const double allowed = tolerance.at(std::abs(wanted[at]));
      const double distance = std::abs(got[at] - wanted[at]);
      if (is_wide_integer) {
        compare_wide_integer(result, expected, first + at, allowed, mismatches);
      } else if (std::isfinite(distance)) {
        if (distance > allowed) mismatches.add(first + at, distance);
      } else if (got[at] != wanted[at] && !(std::isnan(got[at]) && std::isnan(wanted[at]))) {
        mismatches.add(first + at, INFINITY);
      }
    }
  }
  return mismatches.result();
}

}  // namespace aivsim::launch
