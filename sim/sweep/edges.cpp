#include "sim/sweep/edges.h"

#include <algorithm>

#include "isa/machine.h"
#include "sim/launch/messages.h"
#include "sim/launch/operand.h"

namespace aivsim::sweep {
namespace {

constexpr uint64_t always_affordable_bytes = 64 << 20;
/// Keeps products of granules from overflowing.
constexpr int64_t largest_granule = int64_t{1} << 40;

struct Bulk {
  uint64_t bytes = 0;
  /// Of the largest tensor.
  uint64_t elements = 0;
};

Bulk bulk_of(const launch::LaunchFile& file) {
  Bulk bulk;
  for (const launch::Operand& operand : launch::operands_of(file)) {
    if (launch::lower_case(operand.name) == "workspace") continue;
    bulk.bytes += operand.bytes();
    bulk.elements = std::max(bulk.elements, operand.bytes() / operand.spec.type.bytes);
  }
  return bulk;
}

Granules granules_of(const launch::LaunchFile& file, const std::string& name, std::set<int64_t> tile_elements) {
  Granules granules;
  granules.given = std::clamp<int64_t>(file.parameters.integer(name, "--edges " + name), 1, largest_granule);
  for (const launch::Operand& operand : launch::operands_of(file)) {
    if (launch::lower_case(operand.name) != "workspace")
      granules.blocks.insert(isa::block_bytes / operand.spec.type.bytes);
  }
  for (const launch::Parameter& parameter : file.parameters.all()) {
    const auto* value = std::get_if<int64_t>(&parameter.value);
    if (value != nullptr && parameter.name != name && names_tile_size(parameter.name)) tile_elements.insert(*value);
  }
  // Where the parameter counts rows, a tile may hold several of them, or may itself be counted in rows.
  const auto row = std::max<int64_t>(1, static_cast<int64_t>(bulk_of(file).elements) / granules.given);
  for (const int64_t tile : tile_elements) {
    if (tile > 1 && tile < largest_granule) granules.tiles.insert({tile, std::max<int64_t>(1, tile / row)});
  }
  return granules;
}

}  // namespace

std::set<int64_t> awkward_sizes(const Granules& granules) {
  constexpr int64_t blocks_in_repeat = isa::repeat_bytes / isa::block_bytes;
  std::set<int64_t> boundaries{2, granules.given};
  for (const int64_t block : granules.blocks) boundaries.insert({block, 2 * block, blocks_in_repeat * block});
  for (const int64_t tile : granules.tiles) boundaries.insert({tile, 2 * tile});
  for (const int64_t cores : granules.cores) {
    boundaries.insert({cores, 2 * cores});
    for (const int64_t block : granules.blocks) boundaries.insert(cores * block);
    for (const int64_t tile : granules.tiles) boundaries.insert({cores * tile, 2 * cores * tile});
  }
  std::set<int64_t> sizes;
  for (const int64_t boundary : boundaries) sizes.insert({boundary - 1, boundary, boundary + 1});
  sizes.erase(sizes.begin(), sizes.lower_bound(1));
  return sizes;
}

bool names_tile_size(const std::string& name) {
  std::string letters = launch::lower_case(name);
  std::erase(letters, '_');
  const auto has = [&](const char* part) { return letters.find(part) != std::string::npos; };
  const bool counts_tiles = has("tilenum") || has("tilecount") || has("numtile") || letters.ends_with("tiles");
  return has("tile") && !counts_tiles && !has("tail") && !has("last");
}

EdgeSizes edge_sizes(const std::filesystem::path& launch_file, std::vector<launch::Parameter> overrides,
                     const std::string& name, const std::set<int64_t>& tile_elements, const std::set<int64_t>& cores) {
  const launch::LaunchFile file = launch::load_launch_file(launch_file, overrides);
  Granules granules = granules_of(file, name, tile_elements);
  granules.cores = cores;
  const uint64_t affordable = std::max(always_affordable_bytes, 2 * bulk_of(file).bytes);

  EdgeSizes edges;
  overrides.push_back({name, {}, "--edges " + name});
  for (const int64_t size : awkward_sizes(granules)) {
    overrides.back().value = size;
    try {
      edges.capped = edges.capped || bulk_of(launch::load_launch_file(launch_file, overrides)).bytes > affordable;
    } catch (const InputError&) {
      // The file refuses this size, and its point will say why.
    }
    if (!edges.capped) edges.sizes.push_back(size);
  }
  return edges;
}

}  // namespace aivsim::sweep
