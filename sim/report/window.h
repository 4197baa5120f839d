// The part of a run that --html, --trace and --msprof keep.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace aivsim::report {

/// Both ends belong to it.
struct NumberRange {
  uint64_t first = 0;
  uint64_t last = std::numeric_limits<int64_t>::max();

  bool contains(uint64_t number) const { return number >= first && number <= last; }
  /// N, A..B, A.. or ..B.
  static std::optional<NumberRange> parse(std::string_view text);
};

struct Window {
  /// Counted from 1.
  NumberRange launches;
  NumberRange cores;
  NumberRange cycles;

  /// As in "launch=2,core=0..3,cycles=5000..". Throws InputError.
  static Window parse(std::string_view text);
};

}  // namespace aivsim::report
