#include <algorithm>
#include <cmath>

#include "sim/launch/formula_steps.h"

namespace aivsim::launch {
namespace {

/// With the divisor's sign, as in NumPy.
double floored_remainder(double dividend, double divisor) {
  const double remainder = std::fmod(dividend, divisor);
  return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

}  // namespace

void apply(const Step& step, double* a, const double* b, const double* c, size_t count) {
  const auto unary = [&](const auto& rule) { std::transform(a, a + count, a, rule); };
  const auto binary = [&](const auto& rule) { std::transform(a, a + count, b, a, rule); };
  // clang-format off
  switch (step.operation) {
    case Operation::literal:
    case Operation::variable: return;
    case Operation::negate: return unary([](double x) { return -x; });
    case Operation::abs: return unary([](double x) { return std::abs(x); });
    case Operation::sign: return unary([](double x) { return x < 0 ? -1.0 : x > 0 ? 1.0 : 0.0; });
    case Operation::floor: return unary([](double x) { return std::floor(x); });
    case Operation::ceil: return unary([](double x) { return std::ceil(x); });
    case Operation::trunc: return unary([](double x) { return std::trunc(x); });
    case Operation::round: return unary([](double x) { return std::rint(x); });
    case Operation::real_function: return unary(step.function);
    case Operation::add: return binary([](double x, double y) { return x + y; });
    case Operation::subtract: return binary([](double x, double y) { return x - y; });
    case Operation::multiply: return binary([](double x, double y) { return x * y; });
    case Operation::divide: return binary([](double x, double y) { return x / y; });
    case Operation::remainder: return binary(floored_remainder);
    case Operation::fmod: return binary([](double x, double y) { return std::fmod(x, y); });
    case Operation::power: return binary([](double x, double y) { return y == 2 ? x * x : std::pow(x, y); });
    case Operation::atan2: return binary([](double x, double y) { return std::atan2(x, y); });
    case Operation::less: return binary([](double x, double y) { return x < y ? 1.0 : 0.0; });
    case Operation::less_or_equal: return binary([](double x, double y) { return x <= y ? 1.0 : 0.0; });
    case Operation::greater: return binary([](double x, double y) { return x > y ? 1.0 : 0.0; });
    case Operation::greater_or_equal: return binary([](double x, double y) { return x >= y ? 1.0 : 0.0; });
    case Operation::equal: return binary([](double x, double y) { return x == y ? 1.0 : 0.0; });
    case Operation::unequal: return binary([](double x, double y) { return x != y ? 1.0 : 0.0; });
    case Operation::both: return binary([](double x, double y) { return x != 0 && y != 0 ? 1.0 : 0.0; });
    case Operation::either: return binary([](double x, double y) { return x != 0 || y != 0 ? 1.0 : 0.0; });
    case Operation::min: return binary([](double x, double y) { return std::min(x, y); });
    case Operation::max: return binary([](double x, double y) { return std::max(x, y); });
    // NumPy's, which unlike min and max pass NaN on.
    case Operation::minimum: return binary([](double x, double y) { return x < y || std::isnan(x) ? x : y; });
    case Operation::maximum: return binary([](double x, double y) { return x > y || std::isnan(x) ? x : y; });
    case Operation::choose:
      for (size_t at = 0; at < count; ++at) a[at] = a[at] != 0 ? b[at] : c[at];
  }
  // clang-format on
}

BlockEvaluator::BlockEvaluator(const Steps& steps, size_t variables)
    : steps_(steps), variables_(variables * block), peaks_(block) {
  size_t height = 0;
  size_t highest = 0;
  for (const Step& step : steps) {
    height = height + 1 - operand_count(step.operation);
    highest = std::max(highest, height);
  }
  stack_.resize((highest + 2) * block);
}

std::span<double> BlockEvaluator::evaluate(size_t count, bool watch_size, double noise) {
  if (watch_size) std::fill_n(peaks_.begin(), count, 0);
  double* free = stack_.data();
  for (const Step& step : steps_) {
    double* const top = free - operand_count(step.operation) * block;
    free = top + block;
    if (step.operation == Operation::literal) std::fill_n(top, count, real_of(step.literal));
    if (step.operation == Operation::variable) std::copy_n(variable(step.variable).begin(), count, top);
    if (noise != 0 && (step.operation == Operation::add || step.operation == Operation::subtract)) {
      // Unequal shares, so that the errors of two sums do not undo each other.
      const double share = noise * (1 + static_cast<double>((&step - steps_.data()) % 7) / 3);
      for (size_t at = 0; at < count; ++at) top[at] *= 1 + share;
    }
    apply(step, top, top + block, top + 2 * block, count);
    for (size_t at = 0; watch_size && at < count; ++at) peaks_[at] = std::max(peaks_[at], std::abs(top[at]));
  }
  return {stack_.data(), count};
}

}  // namespace aivsim::launch
