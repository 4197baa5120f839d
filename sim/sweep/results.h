// What a sweep found, as data.
#pragma once

#include <algorithm>
#include <array>
#include <map>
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
  /// Its shapes and types. Empty in results that do not tell them, whose points count as one problem.
  std::string problem;
  /// Whether it did not run because the launch file or the tiling function turned its values down.
  bool declined = false;
  /// From its report's `accuracy`. Empty and 0 in results that do not tell them.
  std::string kind;
  double typical_error = 0;

  /// Within its problem: from 1, and equal for a tie; 0 unless it is ok.
  size_t rank = 0;
  size_t sharing_rank = 0;
  /// Its time over the best of its problem. None for that best, and unless it is ok.
  std::optional<double> time_ratio;

  bool fails() const { return status != Status::ok && !declined && message != interrupted; }

  bool overflows() const { return std::count(codes.begin(), codes.end(), "ub-overflow") > 0; }
};

struct Shard {
  size_t index = 1;
  size_t count = 1;
};

/// Digests of the users' sources and headers, by their paths from the launch file.
using CodeDigests = std::map<std::string, std::string>;

enum class Settings : uint8_t { all, of_problem, of_tiling };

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
  /// Those of `names` that choose the problem. The others make up the tiling.
  std::vector<std::string> problem_names;
  /// Of what the points compiled.
  CodeDigests code;

  bool sets_problem(size_t column) const { return std::ranges::count(problem_names, names[column]) > 0; }
  bool includes(Settings which, size_t column) const {
    return which == Settings::all || sets_problem(column) == (which == Settings::of_problem);
  }
  /// "tile=4096 buffers=2".
  std::string settings_of(const Point& point, Settings which = Settings::all) const;
  /// Adds to `code`, and returns a file that it has with other contents.
  std::optional<std::string> add_code(const CodeDigests& more);
};

}  // namespace aivsim::sweep
