// A fixed `atol` would pass any result for small expected values, so the default shrinks with them. It shrinks less
// where larger numbers have cancelled, since their rounding errors remain.
#include <algorithm>
#include <bit>
#include <cmath>

#include "sim/launch/comparison.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

/// Enough of the values that are finite and not zero to stand for all.
std::vector<double> sample_of(const Tensor& tensor) {
  constexpr uint64_t wanted = 4096;
  constexpr uint64_t enough = 64;
  std::vector<double> values;
  // Each stretch gives one element, from a place that varies so that no column is favoured.
  for (const uint64_t stretch : {tensor.size() / wanted + 1, uint64_t{1}}) {
    values.clear();
    for (uint64_t count = 0; (count + 1) * stretch <= tensor.size(); ++count) {
      const double value = tensor.type.load(tensor.at(count * stretch + (count * 0x9E3779B1 >> 8) % stretch));
      if (value != 0 && std::isfinite(value)) values.push_back(value);
    }
    if (values.size() >= enough) break;
  }
  return values;
}

/// The usual worth of a value's last set bit. After a cancellation, that is still the last place of the terms.
double grain_of(std::vector<double> values) {
  for (double& value : values) {
    int exponent = 0;
    const auto digits = static_cast<uint64_t>(std::ldexp(std::frexp(std::abs(value), &exponent), 53));
    value = std::ldexp(1, exponent - 53 + std::countr_zero(digits));
  }
  return typical_size(std::move(values));
}

struct Inputs {
  double size = 0;
  uint64_t most_elements = 0;
};

Inputs inputs_in(const std::vector<Operand>& operands) {
  Inputs inputs;
  for (const Operand& operand : operands) {
    if (!operand.initial || lower_case(operand.name) == "workspace") continue;
    inputs.most_elements = std::max(inputs.most_elements, operand.initial->size());
    if (operand.spec.type.is_real()) inputs.size = std::max(inputs.size, typical_size(sample_of(*operand.initial)));
  }
  return inputs;
}

/// Room for the estimate of Reciprocal, or for a chain of roundings in 16 bits.
double share_for(ElementType type) { return type == bfloat16 ? 0.05 : type.bytes == 2 ? 0.02 : 0.005; }

double atol_by_size(const Operand& output, const Tensor& result, const Inputs& inputs) {
  constexpr double roundings = 8;
  const ElementType type = result.type;
  const std::vector<double> wanted = sample_of(output.expected.value());
  const std::vector<double> got = sample_of(result);
  const double size = typical_size(wanted);
  const double terms = static_cast<double>(inputs.most_elements) / static_cast<double>(result.size());
  const double grain = grain_of(got);
  const double in_formula = roundings * output.formula_rounding.value_or(0);
  const double in_inputs = roundings * type.epsilon() * inputs.size;
  const bool sums_up = !output.formula_rounding && terms >= 2;

  // Zeros have no size, and neither has what a sum in float64 leaves of them.
  if (size == 0 || (sums_up && size < 0x1p-44 * inputs.size)) {
    const double for_sums = in_inputs * (sums_up ? terms : 1);
    return inputs.size == 0 ? INFINITY : std::max({share_for(type) * inputs.size, in_formula, for_sums});
  }
  double atol = std::max(share_for(type) * size, in_formula);
  if (grain > 16 * grain_of(wanted)) atol = std::max(atol, std::min(2 * grain, 0.75 * size));
  if (!output.formula_rounding) atol = std::max(atol, std::min(in_inputs, size / 8));
  if (sums_up && !got.empty()) atol = std::max(atol, in_inputs * std::sqrt(terms));
  return atol;
}

}  // namespace

double typical_size(std::vector<double> values) {
  std::erase_if(values, [](double value) { return value == 0 || !std::isfinite(value); });
  if (values.empty()) return 0;
  const auto quartile = values.begin() + static_cast<ptrdiff_t>((values.size() - 1) * 3 / 4);
  std::ranges::nth_element(values, quartile, {}, [](double value) { return std::abs(value); });
  return std::abs(*quartile);
}

Tolerance tolerance_for(const Operand& output, const Tensor& result, const std::vector<Operand>& operands) {
  const ElementType type = result.type;
  const double usual = type.default_tolerance();
  Tolerance tolerance{output.spec.rtol.value_or(usual), output.spec.atol.value_or(usual)};
  if (output.spec.atol || !type.is_real() || result.size() == 0) return tolerance;
  // Kernels differ in how they round below the normal numbers. Half has so few of those that one step must do.
  const double least = type.bytes == 2 && type != bfloat16 ? type.least_subnormal() : type.least_normal();
  const double atol = std::clamp(atol_by_size(output, result, inputs_in(operands)), least, usual);
  // The report shows the figure that is used.
  return {tolerance.rtol, std::strtod(fmt::format("{:.1e}", atol).c_str(), nullptr), share_for(type), usual};
}

}  // namespace aivsim::launch
