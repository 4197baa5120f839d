// Whether a result is as expected, and how close it must come by default.
#pragma once

#include <algorithm>

#include "sim/launch/operand.h"

namespace aivsim::launch {

struct Tolerance {
  double rtol = 0;
  double atol = 0;
  /// A default `atol` that is below the type's usual one grows to it, as this share of an element's expected value.
  double share = 0;
  double usual_atol = 0;

  /// How far a result may be from an expected value of this size.
  double at(double size) const { return rtol * size + std::max(atol, std::min(usual_atol, share * size)); }
};

/// The upper quartile of the sizes that are finite and not zero, which a few huge values do not move; else 0.
double typical_size(std::vector<double> values);

/// What the user gave for `output`, or else what suits its expected values. `operands` include the inputs.
Tolerance tolerance_for(const Operand& output, const Tensor& result, const std::vector<Operand>& operands);

struct Mismatch {
  uint64_t count = 0;
  uint64_t first = 0;
  uint64_t last = 0;
  /// Where the difference is greatest.
  uint64_t worst = 0;
};

/// An element is right within the tolerance, or if both are NaN or the same infinity.
std::optional<Mismatch> compare(const Tensor& result, const Tensor& expected, const Tolerance& tolerance);

}  // namespace aivsim::launch
