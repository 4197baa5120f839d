// A sweep's results in each form. The points must be ranked.
#pragma once

#include <set>

#include "sim/sweep/results.h"

namespace aivsim::sweep {

std::string table_of(const Results& results);
std::string csv_of(const Results& results);
std::string page_of(const Results& results);
std::string json_of(const Results& results);

/// Reads what `json_of` wrote. Throws InputError, starting with `file`.
Results parse_results(std::string_view json, const std::string& file);

/// What a sweep needs from the JSON report of one run.
struct RunReport {
  std::optional<int> program_exit;
  /// Has all but the index, the values, the status and the command.
  Point point;
  /// The longest copy into each output, and the tiling's fields that are called like a tile's length.
  std::set<int64_t> tile_elements;
  CodeDigests code;
};

std::optional<RunReport> parse_run_report(std::string_view json);

}  // namespace aivsim::sweep
