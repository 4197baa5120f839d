// Single elements, for the few steps that a composition leaves to Scalar.
#pragma once

#include "isa/highlevel/tile.h"

namespace aivsim::highlevel {

struct Number {
  double value = 0;
  uint32_t bits = 0;
  /// False if it derives from UB that nobody wrote. Reading it is no finding: it may belong to a row of padding.
  bool defined = true;
};

/// What Scalar waits for. Waiting orders the rest of the kernel too, so an API does so only if it does on the device.
enum class Drain : uint8_t { vector, nothing };

/// While it lives Scalar may touch UB, and Vector waits for Scalar after.
class ScalarTurn {
 public:
  explicit ScalarTurn(Drain drain = Drain::vector);
  ~ScalarTurn();
  ScalarTurn(const ScalarTurn&) = delete;
  ScalarTurn& operator=(const ScalarTurn&) = delete;

  Number read(const Tile& tile, uint32_t row, uint32_t column) const;
  void write(const Tile& tile, uint32_t row, uint32_t column, double value, bool defined = true) const;
};

/// Fills a row with first, first + step and so on.
void fill_ramp(const Tile& dst, double first, double step);

}  // namespace aivsim::highlevel
