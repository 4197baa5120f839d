// The parts of each core's UB that Duplicate has filled with one value, and that nothing has written since.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "models/chip_parameters.h"
#include "models/events/observer.h"

namespace aivsim::checker {

class ConstantUb {
 public:
  void clear(uint32_t core) { cores_[core].clear(); }

  /// Takes instructions in program order. If this one copies nothing but such a value to GM, returns four bytes of it.
  std::optional<uint32_t> pattern_stored(uint32_t core, const isa::Instruction& instruction) {
    std::vector<Range>& ranges = cores_[core];
    const auto* vector = instruction.as<isa::VectorInstruction>();
    const bool fills = vector != nullptr && isa::cost_class_of(*vector) == isa::CostClass::duplicate;
    if (ranges.empty() && !fills) return std::nullopt;
    for (const isa::Access& access : instruction.accesses) {
      if (access.space != isa::Space::ub) continue;
      const isa::Footprint& bytes = access.bytes;
      if (instruction.pipe == isa::Pipe::mte3) {
        const auto holder = std::ranges::find_if(ranges, [&](const Range& range) {
          return range.bytes.address <= bytes.address && bytes.end() <= range.bytes.end();
        });
        return holder != ranges.end() ? std::optional(holder->pattern) : std::nullopt;
      }
      if (!access.writes()) continue;
      std::erase_if(ranges, [&](const Range& range) { return isa::overlap(range.bytes, bytes); });
      if (!fills || bytes.count != 1) continue;
      const auto bits = static_cast<uint32_t>(vector->scalar);
      add(ranges, {bytes, isa::bytes_of(access.type) == 2 ? (bits & 0xFFFF) * 0x10001 : bits});
    }
    return std::nullopt;
  }

 private:
  struct Range {
    isa::Footprint bytes;
    uint32_t pattern;
  };

  static void add(std::vector<Range>& ranges, const Range& range) {
    constexpr size_t most_ranges = 8;
    if (!ranges.empty() && ranges.back().bytes.end() == range.bytes.address && ranges.back().pattern == range.pattern) {
      ranges.back().bytes.length += range.bytes.length;
      return;
    }
    if (ranges.size() == most_ranges) ranges.erase(ranges.begin());
    ranges.push_back(range);
  }

  std::array<std::vector<Range>, models::max_cores> cores_;
};

}  // namespace aivsim::checker
