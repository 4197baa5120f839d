// What a sweep found, as data.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/launch/parameters.h"

namespace aivsim::sweep {

using launch::Value;

/// One value for each name that is varied.
using Combination = std::vector<Value>;

enum class Status : uint8_t { ok, error, wrong, not_run };
inline constexpr std::array<std::string_view, 4> status_names{"ok", "error", "wrong", "not-run"};

inline std::string_view name_of(Status status) { return status_names[static_cast<size_t>(status)]; }

/// The message of a point that an interrupt left undone.
inline constexpr const char* interrupted = "interrupted";

struct Point {
  /// Its place in the whole sweep, over all shards.
  size_t index = 0;
  Combination values;
  Status status = Status::not_run;
  std::vector<std::string> codes;
  double task_us = 0;
  uint64_t ub_bytes = 0;
  uint64_t block_dim = 0;
  /// False if an output had nothing to be compared with.
  bool compared = true;
  /// Why it is not ok.
  std::string message;
  /// For a shell.
  std::string command;
  /// From 1, and equal for a tie; 0 unless it is ok.
  size_t rank = 0;

  bool overflows() const { return std::count(codes.begin(), codes.end(), "ub-overflow") > 0; }
};

struct Shard {
  size_t index = 1;
  size_t count = 1;
};

struct Results {
  std::string launch_file;
  std::string chip;
  std::string l2;
  /// What is varied, in the order of Point::values.
  std::vector<std::string> names;
  /// Whether the last of `names` goes through the awkward sizes.
  bool edges = false;
  /// Equal for the shards of one sweep.
  std::string fingerprint;
  Shard shard;
  /// What a reader must know, such as that the sweep was interrupted.
  std::vector<std::string> notes;
  std::vector<Point> points;

  /// "tile=4096 buffers=2".
  std::string settings_of(const Point& point) const;
};

}  // namespace aivsim::sweep
