// The values that --vary names, and their combinations.
#pragma once

#include "sim/sweep/results.h"

namespace aivsim::sweep {

inline constexpr size_t most_points = 100000;

struct Axis {
  std::string name;
  std::vector<Value> values;
  /// The option as it was typed.
  std::string place;
  std::string typed;
};

/// NAME=A,B,C, where each may be a range: A..B, A..B+STEP or A..B*FACTOR. These throw InputError.
/// `wants_real` is as for `launch::parse_value`.
Axis parse_axis(const std::string& text, bool wants_real = false);
/// I/N.
Shard parse_shard(const std::string& text);
/// The last axis changes fastest.
std::vector<Combination> combinations_of(const std::vector<Axis>& axes);

}  // namespace aivsim::sweep
