// The last access of one kind by one pipe to each byte of UB, kept by range.
#pragma once

#include <vector>

#include "sim/checker/order/record.h"

namespace aivsim::checker {

class UbShadow {
 public:
  struct Range {
    uint32_t begin;
    uint32_t end;
    Touch touch;
  };

  void clear();
  void assign(const isa::Footprint& bytes, const Touch& touch);

  /// Calls `visit` with each range that shares a byte with `bytes`, and was touched after instruction `ended`.
  template <typename Visit>
  [[gnu::always_inline]] void visit_newer(const isa::Footprint& bytes, InstructionId ended, const Visit& visit) const {
    if (newest_ <= ended || bytes.address >= end_ || bytes.end() <= begin_) return;
    const uint64_t end = std::min<uint64_t>(bytes.end(), isa::ub_capacity);
    for (uint64_t page = bytes.address / page_bytes; page * page_bytes < end; ++page) {
      const auto& ranges = pages_[page];
      for (size_t at = first_ending_after(ranges, bytes.address); at < ranges.size() && ranges[at].begin < end; ++at) {
        const Range& range = ranges[at];
        if (range.touch.id <= ended) continue;
        if (isa::overlap(bytes, isa::Footprint::of(range.begin, range.end - range.begin))) visit(range);
      }
    }
  }

 private:
  /// Ranges are cut at page boundaries, which bounds the cost of inserting one.
  static constexpr uint32_t page_bytes = 8192;

  static size_t first_ending_after(const std::vector<Range>& ranges, uint64_t address) {
    return std::ranges::upper_bound(ranges, address, {}, &Range::end) - ranges.begin();
  }
  static size_t overwrite(std::vector<Range>& ranges, const Range& range, size_t hint);

  InstructionId newest_ = isa::no_instruction;
  /// Encloses all ranges.
  uint64_t begin_ = isa::ub_capacity;
  uint64_t end_ = 0;
  std::array<std::vector<Range>, isa::ub_capacity / page_bytes> pages_;
};

}  // namespace aivsim::checker
