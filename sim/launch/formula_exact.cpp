#include <cmath>
#include <utility>

#include "sim/launch/formula_steps.h"

namespace aivsim::launch {
namespace {

Integer size_of(Integer value) { return value < 0 ? -value : value; }

struct Fraction {
  Integer top = 0;
  /// Above 0.
  Integer bottom = 1;
};

/// Arithmetic on fractions. Once it has overflowed, its results mean nothing.
class Fractions {
 public:
  bool overflowed() const { return overflowed_; }

  /// None if the result is no fraction.
  std::optional<Fraction> apply(Operation operation, Fraction a, Fraction b) {
    // clang-format off
    switch (operation) {
      case Operation::negate: return negated(a);
      case Operation::abs: return Fraction{size_of(a.top), a.bottom};
      case Operation::sign: return Fraction{a.top < 0 ? -1 : a.top > 0 ? 1 : 0};
      case Operation::floor: return floor(a);
      case Operation::ceil: return negated(floor(negated(a)));
      case Operation::trunc: return Fraction{a.top / a.bottom};
      case Operation::round: return nearest_even(a);
      case Operation::add: return sum(a, b);
      case Operation::subtract: return sum(a, negated(b));
      case Operation::multiply: return product(a, b);
      case Operation::divide: return b.top == 0 ? std::nullopt : std::optional(product(a, inverse(b)));
      case Operation::remainder:
      case Operation::fmod: return b.top == 0 ? std::nullopt : std::optional(rest(a, b, operation == Operation::fmod));
      case Operation::power: return power(a, b);
      case Operation::less: return Fraction{order(a, b) < 0};
      case Operation::less_or_equal: return Fraction{order(a, b) <= 0};
      case Operation::greater: return Fraction{order(a, b) > 0};
      case Operation::greater_or_equal: return Fraction{order(a, b) >= 0};
      case Operation::equal: return Fraction{order(a, b) == 0};
      case Operation::unequal: return Fraction{order(a, b) != 0};
      case Operation::both: return Fraction{a.top != 0 && b.top != 0};
      case Operation::either: return Fraction{a.top != 0 || b.top != 0};
      case Operation::min:
      case Operation::minimum: return order(a, b) < 0 ? a : b;
      case Operation::max:
      case Operation::maximum: return order(a, b) > 0 ? a : b;
      default: return std::nullopt;
    }
    // clang-format on
  }

 private:
  static Fraction negated(Fraction a) { return {-a.top, a.bottom}; }
  static Fraction inverse(Fraction a) { return {a.top < 0 ? -a.bottom : a.bottom, size_of(a.top)}; }
  static Fraction floor(Fraction a) { return {a.top / a.bottom - (a.top % a.bottom < 0 ? 1 : 0)}; }

  static Fraction reduced(Integer top, Integer bottom) {
    if (bottom == 1) return {top};
    Integer divisor = bottom;
    for (Integer rest = size_of(top) % divisor; rest != 0;) divisor = std::exchange(rest, divisor % rest);
    return {top / divisor, bottom / divisor};
  }

  /// The least Integer counts as an overflow, since it has no negative.
  Integer checked(bool overflows, Integer result) {
    overflowed_ = overflowed_ || overflows || result == static_cast<Integer>(-0x1p127);
    return overflowed_ ? 1 : result;
  }

  /// By sizes, since clang's check of a signed product needs a function that libgcc lacks.
  Integer times(Integer a, Integer b) {
    unsigned __int128 size = 0;
    const bool overflows = __builtin_mul_overflow(static_cast<unsigned __int128>(size_of(a)),
                                                  static_cast<unsigned __int128>(size_of(b)), &size);
    const Integer product = checked(overflows || size >> 127 != 0, static_cast<Integer>(size));
    return (a < 0) != (b < 0) ? -product : product;
  }

  Fraction sum(Fraction a, Fraction b) {
    Integer top = 0;
    const bool overflows = __builtin_add_overflow(times(a.top, b.bottom), times(b.top, a.bottom), &top);
    return reduced(checked(overflows, top), times(a.bottom, b.bottom));
  }

  Fraction product(Fraction a, Fraction b) { return reduced(times(a.top, b.top), times(a.bottom, b.bottom)); }
  Integer order(Fraction a, Fraction b) { return sum(a, negated(b)).top; }

  Fraction nearest_even(Fraction a) {
    const Fraction raised = sum(a, {1, 2});
    const Integer up = floor(raised).top;
    return {raised.bottom == 1 && up % 2 != 0 ? up - 1 : up};
  }

  Fraction rest(Fraction a, Fraction b, bool truncates) {
    const Fraction quotient = product(a, inverse(b));
    return sum(a, negated(product(b, truncates ? Fraction{quotient.top / quotient.bottom} : floor(quotient))));
  }

  std::optional<Fraction> power(Fraction base, Fraction exponent) {
    if (exponent.bottom != 1 || (base.top == 0 && exponent.top < 0)) return std::nullopt;
    if (exponent.top < 0) base = inverse(base);
    Fraction result{1};
    for (Integer bits = size_of(exponent.top); bits != 0 && !overflowed_; bits /= 2) {
      if (bits % 2 != 0) result = product(result, base);
      if (bits > 1) base = product(base, base);
    }
    return result;
  }

  bool overflowed_ = false;
};

/// A value on the stack.
struct Held {
  double real = 0;
  std::optional<Fraction> exact;
  bool lost_bits = false;

  static Held of(Fraction fraction, bool lost_bits) {
    return {static_cast<double>(fraction.top) / static_cast<double>(fraction.bottom), fraction, lost_bits};
  }

  /// Reals such as 2.0 and 0.25 are as good as fractions.
  static Held of(Number number, bool lost_bits) {
    if (const auto* whole = std::get_if<Integer>(&number)) return of(Fraction{*whole}, lost_bits);
    const double real = std::get<double>(number);
    const double scaled = real * 0x1p16;
    if (!(std::abs(real) < first_inexact) || scaled != std::trunc(scaled)) return {real, std::nullopt, lost_bits};
    return {real, Fractions().apply(Operation::multiply, {static_cast<Integer>(scaled)}, {1, 1 << 16}), lost_bits};
  }

  bool is_large() const { return exact && std::abs(real) >= first_inexact; }
};

bool compares(Operation operation) { return operation >= Operation::less && operation <= Operation::either; }

Held result_of(const Step& step, const Held& a, const Held& b) {
  const bool lost_bits = a.lost_bits || b.lost_bits;
  Fractions fractions;
  if (a.exact && b.exact) {
    const auto result = fractions.apply(step.operation, *a.exact, *b.exact);
    if (result && !fractions.overflowed()) return Held::of(*result, lost_bits);
  }
  double real = a.real;
  apply(step, &real, &b.real, nullptr, 1);
  // Rounding changes no order between values that stay apart.
  if (a.real != b.real && !lost_bits) {
    if (compares(step.operation)) return Held::of(real, false);
    if (step.operation >= Operation::min) return real == a.real ? a : b;
  }
  const bool overflows = fractions.overflowed() && std::abs(real) >= first_inexact;
  return Held::of(real, lost_bits || overflows || a.is_large() || b.is_large());
}

}  // namespace

ExactResult evaluate_exactly(const Steps& steps, std::span<const Number> variables) {
  thread_local std::vector<Held> stack;
  stack.clear();
  for (const Step& step : steps) {
    const size_t count = operand_count(step.operation);
    const Held* const operands = stack.data() + stack.size() - count;
    Held result;
    if (count == 0) {
      result = Held::of(step.operation == Operation::literal ? step.literal : variables[step.variable], false);
    } else if (step.operation == Operation::choose) {
      result = operands[operands[0].real != 0 ? 1 : 2];
      result.lost_bits = result.lost_bits || operands[0].lost_bits;
    } else {
      result = result_of(step, operands[0], operands[count - 1]);
    }
    stack.resize(stack.size() - count);
    stack.push_back(result);
  }
  const Held& last = stack.back();
  if (last.exact && last.exact->bottom == 1) return {last.exact->top, last.lost_bits};
  // A fraction must not pass for the integer that it rounds to.
  return {last.real, last.lost_bits || (last.exact && integer_of(as_written(last.real)))};
}

}  // namespace aivsim::launch
