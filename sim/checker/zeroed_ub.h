// The parts of each core's UB that Duplicate has filled with zeros, and that nothing has written since.
#pragma once

#include <algorithm>
#include <vector>

#include "models/chip_parameters.h"
#include "models/events/observer.h"

namespace aivsim::checker {

class ZeroedUb {
 public:
  void clear(uint32_t core) { cores_[core].clear(); }

  /// Takes instructions in program order. Returns whether this one copies nothing but such zeros to GM.
  bool stores_zeros(uint32_t core, const isa::Instruction& instruction) {
    std::vector<isa::Footprint>& zeroed = cores_[core];
    const auto* vector = instruction.as<isa::VectorInstruction>();
    const bool fills =
        vector != nullptr && vector->scalar == 0 && isa::cost_class_of(*vector) == isa::CostClass::duplicate;
    if (zeroed.empty() && !fills) return false;
    for (const isa::Access& access : instruction.accesses) {
      if (access.space != isa::Space::ub) continue;
      const isa::Footprint& bytes = access.bytes;
      if (instruction.pipe == isa::Pipe::mte3) {
        return std::ranges::any_of(
            zeroed, [&](auto& range) { return range.address <= bytes.address && bytes.end() <= range.end(); });
      }
      if (!access.writes()) continue;
      std::erase_if(zeroed, [&](const isa::Footprint& range) { return isa::overlap(range, bytes); });
      if (fills && bytes.count == 1) add(zeroed, bytes);
    }
    return false;
  }

 private:
  static void add(std::vector<isa::Footprint>& zeroed, const isa::Footprint& bytes) {
    constexpr size_t most_ranges = 8;
    if (!zeroed.empty() && zeroed.back().end() == bytes.address) {
      zeroed.back().length += bytes.length;
      return;
    }
    if (zeroed.size() == most_ranges) zeroed.erase(zeroed.begin());
    zeroed.push_back(bytes);
  }

  std::array<std::vector<isa::Footprint>, models::max_cores> cores_;
};

}  // namespace aivsim::checker
