#include <cmath>
#include <numbers>

#include "isa/highlevel/formulas.h"

namespace aivsim::highlevel::formula {
namespace {

/// π in parts of 8 bits and a rest. Up to 65504 an angle holds π less than 2^15 times, so the products are exact.
constexpr std::array<double, 5> pi_parts = [] {
  std::array<double, 5> parts{};
  double rest = std::numbers::pi;
  double scale = 64;
  for (size_t i = 0; i + 1 < parts.size(); ++i, scale *= 256) {
    parts[i] = static_cast<double>(static_cast<int64_t>(rest * scale)) / scale;
    rest -= parts[i];
  }
  parts.back() = rest + 1.2246467991473532e-16;
  return parts;
}();

/// x - `count` `part` π, where `part` is a power of two.
void reduce_angle(const Tile& angle, const Tile& x, const Tile& count, double part) {
  op::mul(angle, count, -pi_parts[0] * part);
  op::add(angle, angle, x);
  for (size_t i = 1; i < pi_parts.size(); ++i) op::axpy(angle, count, -pi_parts[i] * part);
}

/// The sine, or the cosine, from the nearest zero of that function.
void sine_wave(const Tile& out, const Tile& x, bool cosine, const Tile& turns, const Tile& angle) {
  op::mul(out, x, std::numbers::inv_pi);
  op::cast(turns, out, cosine ? Rounding::down : Rounding::nearest);
  const Tile& zero = cosine ? out : turns;
  if (cosine) op::add(zero, turns, 0.5);
  reduce_angle(angle, x, zero, 1);

  // The wave rises and falls at alternate zeros; half of an odd number leaves 0.5.
  op::mul(turns, turns, 0.5);
  op::cast(out, turns, Rounding::down);
  op::sub(turns, turns, out);
  op::mul(turns, turns, cosine ? 4 : -4);
  op::add(turns, turns, cosine ? -1 : 1);
  op::mul(angle, angle, turns);
  sine_series(out, angle, turns);
}

/// From the tangent of an angle to that of half of it.
void halve_angle(const Tile& tangent, const Tile& slot) {
  op::mul(slot, tangent, tangent);
  op::add(slot, slot, 1);
  op::sqrt(slot, slot);
  op::add(slot, slot, 1);
  op::div(tangent, tangent, slot);
}

/// `factor` times the arc tangent of t[0], which after `halvings` is within ±tan(π/8).
void arc_tangent(const Chunk& c, int halvings, double factor) {
  const Tile& tangent = c.t[0];
  for (int i = 0; i < halvings; ++i, factor *= 2) halve_angle(tangent, c.t[1]);
  std::array<double, 9> series{};
  for (size_t i = 0; i < series.size(); ++i)
    series[i] = (i % 2 == 0 ? factor : -factor) / static_cast<double>(2 * i + 1);
  op::mul(c.t[1], tangent, tangent);
  polynomial(c.out, c.t[1], series);
  op::mul(c.out, c.out, tangent);
}

/// Its square is still finite, and its arc tangent rounds to π/2.
constexpr double steepest = 1e18;

}  // namespace

void sine_series(const Tile& out, const Tile& angle, const Tile& square) {
  static constexpr std::array series{1.0,          -1.0 / 6,        1.0 / 120,       -1.0 / 5040,
                                     1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800};
  op::mul(square, angle, angle);
  polynomial(out, square, series);
  op::mul(out, out, angle);
}

void sin(const Chunk& c) { sine_wave(c.out, c.x, false, c.t[0], c.t[1]); }

void cos(const Chunk& c) {
  sine_wave(c.out, c.x, true, c.t[0], c.t[1]);
  op::clamp(c.out, c.out, -1, 1);
}

/// Lambert's fraction p / q from the nearest multiple of π/2, or -q / p if that multiple is odd.
void tan(const Chunk& c) {
  const auto& [is_odd, angle, square, p, unused, also_unused] = c.t;
  const Tile& q = c.out;
  op::mul(square, c.x, 2 * std::numbers::inv_pi);
  op::cast(is_odd, square, Rounding::nearest);
  reduce_angle(angle, c.x, is_odd, 0.5);
  op::mul(square, is_odd, 0.5);
  op::cast(p, square, Rounding::down);
  op::axpy(is_odd, p, -2);
  op::mul(square, angle, angle);
  polynomial(q, square, std::array{1.0, -4.0 / 9, 1.0 / 63});
  polynomial(p, square, std::array{1.0, -1.0 / 9, 1.0 / 945});
  op::mul(p, p, angle);

  const Tile& odd_p = angle;
  const Tile& odd_q = square;
  op::mul(odd_p, p, is_odd);
  op::mul(odd_q, q, is_odd);
  op::sub(p, p, odd_p);
  op::sub(q, q, odd_q);
  op::sub(p, p, odd_q);
  op::add(q, q, odd_p);
  op::div(c.out, p, q);
}

void atan(const Chunk& c) {
  op::clamp(c.t[0], c.x, -steepest, steepest);
  arc_tangent(c, 2, 1);
}

/// Half the angle has the tangent x / (1 + sqrt(1 - x²)).
void asin(const Chunk& c) {
  op::mul(c.t[0], c.x, -1);
  op::add(c.t[0], c.t[0], 1);
  op::add(c.t[1], c.x, 1);
  op::mul(c.t[0], c.t[0], c.t[1]);
  op::sqrt(c.t[0], c.t[0]);
  op::add(c.t[0], c.t[0], 1);
  op::div(c.t[0], c.x, c.t[0]);
  arc_tangent(c, 1, 2);
}

/// Half the angle has the tangent sqrt((1 - x) / (1 + x)).
void acos(const Chunk& c) {
  op::mul(c.t[0], c.x, -1);
  op::add(c.t[0], c.t[0], 1);
  op::add(c.t[1], c.x, 1);
  op::div(c.t[0], c.t[0], c.t[1]);
  op::sqrt(c.t[0], c.t[0]);
  op::min(c.t[0], c.t[0], steepest);
  arc_tangent(c, 2, 2);
}

}  // namespace aivsim::highlevel::formula
