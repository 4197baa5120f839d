// The activation functions, by the formulas that the vendor documents.
#include "isa/highlevel/formulas.h"

namespace aivsim::highlevel::formula {
namespace {

/// Into `denominator`.
void divide(const Chunk& c, const Tile& numerator, const Tile& denominator) {
  if (!c.variant.high_performance) return op::div(denominator, numerator, denominator);
  op::estimate_reciprocal(denominator, denominator);
  op::mul(denominator, numerator, denominator);
}

/// x / (1 + e^out)
void gate(const Chunk& c, const Tile& x) {
  op::exp(c.out, c.out);
  op::add(c.out, c.out, 1);
  divide(c, x, c.out);
}

void swish_of(const Chunk& c, const Tile& x, double beta) {
  op::mul(c.out, x, -beta);
  gate(c, x);
}

/// The usual approximation by tanh is x times the logistic function of this.
void gelu_argument(const Tile& out, const Tile& x, double sign) {
  op::mul(out, x, x);
  op::add(out, out, 1 / 0.044715);
  op::mul(out, out, x);
  op::mul(out, out, sign * 1.5957691216057308 * 0.044715);
}

}  // namespace

void sigmoid(const Chunk& c) {
  op::mul(c.t[0], c.x, -1);
  op::exp(c.t[0], c.t[0]);
  op::add(c.t[0], c.t[0], 1);
  op::fill(c.out, 1);
  op::div(c.out, c.out, c.t[0]);
}

void swish(const Chunk& c) { swish_of(c, c.x, c.variant.parameter); }

/// x e^min(y, 0) / (1 + e^-|y|), in which nothing overflows.
void gelu(const Chunk& c) {
  const Tile& damping = c.t[0];
  gelu_argument(c.out, c.x, 1);
  op::min(damping, c.out, 0);
  op::exp(damping, damping);
  op::abs(c.out, c.out);
  op::mul(c.out, c.out, -1);
  gate(c, c.x);
  op::mul(c.out, c.out, damping);
}

void faster_gelu(const Chunk& c) { swish_of(c, c.x, 1.702); }

/// x (1/2 + s (1/2 - 0.1444 (min(0.7071 |x|, 1.769) - 1.769)²)), where s is the sign of x + 1e-12 by division. That
/// guard is 0 in half, so a zero gives NaN there.
void faster_gelu_v2(const Chunk& c) {
  const Tile& bump = c.t[0];
  const Tile& sign = c.t[1];
  op::add(bump, c.x, 1e-12);
  op::abs(sign, bump);
  divide(c, bump, sign);
  op::abs(bump, c.x);
  op::mul(bump, bump, 0.7071);
  op::min(bump, bump, 1.769);
  op::add(bump, bump, -1.769);
  op::mul(bump, bump, bump);
  op::mul(bump, bump, -0.1444);
  op::add(bump, bump, 0.5);
  op::mul(bump, bump, sign);
  op::add(bump, bump, 0.5);
  op::mul(c.out, c.x, bump);
}

void geglu(const Chunk& c) {
  gelu_argument(c.out, c.y, -1);
  gate(c, c.y);
  op::mul(c.out, c.out, c.x);
}

void swiglu(const Chunk& c) {
  swish_of(c, c.y, c.variant.parameter);
  op::mul(c.out, c.out, c.x);
}

void reglu(const Chunk& c) {
  op::max(c.out, c.y, 0);
  op::mul(c.out, c.out, c.x);
}

}  // namespace aivsim::highlevel::formula
