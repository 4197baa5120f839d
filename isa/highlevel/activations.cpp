// The activation functions, by the formulas that the vendor documents.
#include "isa/highlevel/formulas.h"

namespace aivsim::highlevel::formula {
namespace {

void divide(const Chunk& c, const Tile& numerator, const Tile& denominator) {
  if (!c.variant.high_performance) return op::div(c.out, numerator, denominator);
  op::estimate_reciprocal(denominator, denominator);
  op::mul(c.out, numerator, denominator);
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

/// The usual approximation by tanh, written as a logistic function.
void gelu_of(const Chunk& c, const Tile& x) {
  op::mul(c.out, x, x);
  op::mul(c.out, c.out, x);
  op::mul(c.out, c.out, 0.044715);
  op::add(c.out, c.out, x);
  op::mul(c.out, c.out, -1.5957691216057308);
  gate(c, x);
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
void gelu(const Chunk& c) { gelu_of(c, c.x); }
void faster_gelu(const Chunk& c) { swish_of(c, c.x, 1.702); }

/// x / 2 + |x| (1/2 - 0.1444 (min(0.7071 |x|, 1.769) - 1.769)²)
void faster_gelu_v2(const Chunk& c) {
  const Tile& bump = c.t[0];
  op::abs(c.t[1], c.x);
  op::mul(bump, c.t[1], 0.7071);
  op::min(bump, bump, 1.769);
  op::add(bump, bump, -1.769);
  op::mul(bump, bump, bump);
  op::mul(bump, bump, -0.1444);
  op::add(bump, bump, 0.5);
  op::mul(bump, bump, c.t[1]);
  op::mul(c.out, c.x, 0.5);
  op::add(c.out, c.out, bump);
}

void geglu(const Chunk& c) {
  gelu_of(c, c.y);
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
