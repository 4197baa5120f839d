// A formula as steps on a stack, and the two ways to work them out.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/launch/number.h"

namespace aivsim::launch {

enum class Operation : uint8_t {
  // No operand.
  literal,
  variable,
  // One.
  negate,
  abs,
  sign,
  floor,
  ceil,
  trunc,
  round,
  real_function,
  // Two.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  fmod,
  power,
  atan2,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  unequal,
  both,
  either,
  min,
  max,
  minimum,
  maximum,
  // Three.
  choose,
};

constexpr size_t operand_count(Operation operation) {
  return operation < Operation::negate ? 0 : operation < Operation::add ? 1 : operation < Operation::choose ? 2 : 3;
}

struct Step {
  Operation operation;
  double (*function)(double) = nullptr;
  size_t variable = 0;
  Number literal;
};
using Steps = std::vector<Step>;

/// Variables are numbered as in `names`. Throws InputError, starting with `place`.
Steps parse_formula(const std::string& text, const std::vector<std::string>& names, const std::string& place);

/// Works out `count` results in doubles, and leaves them in `a`.
void apply(const Step& step, double* a, const double* b, const double* c, size_t count);

/// Works in doubles, on many elements at once.
class BlockEvaluator {
 public:
  static constexpr size_t block = 512;

  BlockEvaluator(const Steps& steps, size_t variables);

  /// Where the values of a variable go.
  std::span<double> variable(size_t index) { return std::span(variables_).subspan(index * block, block); }
  /// Valid until the next call. With `noise`, the first term of each sum is off by that share of itself.
  std::span<double> evaluate(size_t count, bool watch_size, double noise = 0);
  /// After `watch_size`: whether this element met a value so large that doubles may have lost a bit of an integer.
  bool grew_large(size_t element) const { return peaks_[element] >= first_inexact; }

 private:
  const Steps& steps_;
  std::vector<double> variables_;
  std::vector<double> stack_;
  std::vector<double> peaks_;
};

struct ExactResult {
  Number value;
  /// Whether an integer on the way to it had to be rounded.
  bool lost_bits = false;
};

/// Works in fractions of 128-bit integers, and in doubles only where it must.
ExactResult evaluate_exactly(const Steps& steps, std::span<const Number> variables);

}  // namespace aivsim::launch
