#include "sim/checker/order/ub_shadow.h"

namespace aivsim::checker {

void UbShadow::clear() {
  if (newest_ == isa::no_instruction) return;
  for (auto& ranges : pages_) ranges.clear();
  newest_ = isa::no_instruction;
  begin_ = isa::ub_capacity;
  end_ = 0;
}

void UbShadow::assign(const isa::Footprint& bytes, const Touch& touch) {
  newest_ = touch.id;
  begin_ = std::min(begin_, bytes.address);
  end_ = std::max(end_, bytes.end());
  size_t hint = 0;
  for (uint32_t piece = 0; piece < bytes.count; ++piece) {
    const auto end = static_cast<uint32_t>(std::min<uint64_t>(bytes.piece(piece) + bytes.length, isa::ub_capacity));
    for (auto begin = static_cast<uint32_t>(bytes.piece(piece)); begin < end;) {
      const uint32_t page = begin / page_bytes;
      const uint32_t cut = std::min(end, (page + 1) * page_bytes);
      hint = overwrite(pages_[page], {begin, cut, touch}, hint) + 1;
      begin = cut;
    }
  }
}

/// Returns where the range went. A loop meets the ranges of its last round, one after another, as `hint` expects.
size_t UbShadow::overwrite(std::vector<Range>& ranges, const Range& range, size_t hint) {
  size_t first =
      hint < ranges.size() && ranges[hint].begin == range.begin ? hint : first_ending_after(ranges, range.begin);
  if (first < ranges.size() && ranges[first].begin == range.begin && ranges[first].end == range.end) {
    ranges[first].touch = range.touch;
    return first;
  }
  if (first < ranges.size() && ranges[first].begin < range.begin) {
    Range rest = ranges[first];
    rest.begin = ranges[first++].end = range.begin;
    if (rest.end > range.end) ranges.insert(ranges.begin() + first, rest);
  }
  size_t last = first;
  while (last < ranges.size() && ranges[last].end <= range.end) ++last;
  if (last < ranges.size()) ranges[last].begin = std::max(ranges[last].begin, range.end);

  if (last == first) {
    ranges.insert(ranges.begin() + first, range);
  } else {
    ranges[first] = range;
    if (last > first + 1) ranges.erase(ranges.begin() + first + 1, ranges.begin() + last);
  }
  return first;
}

}  // namespace aivsim::checker
