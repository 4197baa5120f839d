#include "sim/project/loader/tiling_memory.h"

#include <fmt/ranges.h>

#include "sim/driver/cache.h"
#include "sim/runtime/simulation.h"

namespace aivsim::project {
namespace {

/// Of all that a tiling function can ask about.
std::string digest_of_call(const MatchedCall& matched) {
  const models::ChipParameters& chip = Simulation::instance().chip().parameters();
  std::vector<std::string> parts{matched.definition.name,
                                 fmt::format("{} {} {} {}", chip.base, chip.cores, chip.l2_mib, chip.hbm_gib),
                                 fmt::format("{} {}", matched.column, matched.members)};
  for (size_t at = 0; at < matched.members.size(); ++at) {
    for (const size_t member : matched.members[at]) {
      const TensorArgument& tensor = matched.call.tensors[member];
      parts.push_back(tensor.shape ? fmt::format("{}", *tensor.shape) : "");
      if (!matched.definition.slots[at].value_depend) continue;
      parts.emplace_back(reinterpret_cast<const char*>(tensor.data.data()), tensor.data.size());
    }
  }
  for (const AttributeValue& attribute : matched.attributes) {
    parts.push_back(std::visit([](const auto& value) { return fmt::format("{}", value); }, attribute));
  }
  return digest_of(parts);
}

}  // namespace

TilingResult TilingMemory::compute(const std::filesystem::path& library, const MatchedCall& matched, std::string& log) {
  constexpr size_t most_results = 1024;
  const std::string digest = digest_of_call(matched);
  if (const auto known = results_.find(digest); known != results_.end()) return known->second;
  TilingResult result = compute_tiling(library, matched, log);
  if (results_.size() == most_results) results_.clear();
  return results_[digest] = std::move(result);
}

}  // namespace aivsim::project
