// The sizes at which tilings tend to break.
#pragma once

#include <set>

#include "sim/launch/launch_file.h"

namespace aivsim::sweep {

/// All in units of the parameter that is varied.
struct Granules {
  /// The launch file's own size.
  int64_t given = 0;
  /// Elements in 32 bytes, for each type of tensor.
  std::set<int64_t> blocks;
  std::set<int64_t> tiles;
  std::set<int64_t> cores;
};

/// From 1 up: on and beside the multiples at which a remainder appears or a loop runs once more.
std::set<int64_t> awkward_sizes(const Granules& granules);

/// Whether a parameter or field is called like the length of a tile.
bool names_tile_size(const std::string& name);

struct EdgeSizes {
  std::vector<int64_t> sizes;
  /// Whether some were left out because their tensors would be far larger than the launch file's.
  bool capped = false;
};

/// `tile_elements` and `cores` are what a run at the file's own size showed. Throws InputError.
EdgeSizes edge_sizes(const std::filesystem::path& launch_file, std::vector<launch::Parameter> overrides,
                     const std::string& name, const std::set<int64_t>& tile_elements, const std::set<int64_t>& cores);

}  // namespace aivsim::sweep
