#include "models/byte_set.h"

#include <algorithm>
#include <bit>

namespace aivsim::models {
namespace {

constexpr uint64_t all_bits = ~uint64_t{0};

/// The bits [begin, end), where begin < end <= 64.
uint64_t bits_between(uint64_t begin, uint64_t end) { return all_bits << begin & all_bits >> (64 - end); }

/// The start of `range`, up to the next multiple of `unit`.
ByteRange head_of(ByteRange range, uint64_t unit) {
  return {range.begin, std::min(range.end, (range.begin / unit + 1) * unit)};
}

}  // namespace

void ByteSet::Page::set_word(uint64_t index, uint64_t value) {
  const uint64_t own = uint64_t{1} << index;
  whole = value == all_bits ? whole | own : whole & ~own;
  if (!bits && value != 0 && value != all_bits) bits = std::make_unique<std::array<uint64_t, 64>>();
  if (bits) (*bits)[index] = value;
}

void ByteSet::Page::assign(uint64_t begin, uint64_t end, bool member) {
  while (begin < end) {
    const uint64_t index = begin / word_bytes;
    if (const uint64_t words = (end - begin) / word_bytes; member && begin % word_bytes == 0 && words != 0) {
      whole |= bits_between(index, index + words);
      begin += words * word_bytes;
      continue;
    }
    const ByteRange part = head_of({begin, end}, word_bytes);
    const uint64_t chosen = bits_between(begin % word_bytes, begin % word_bytes + part.size());
    set_word(index, member ? word(index) | chosen : word(index) & ~chosen);
    begin = part.end;
  }
  if (whole == all_bits) bits.reset();
}

uint64_t ByteSet::Page::find(uint64_t begin, uint64_t end, bool member) const {
  const uint64_t may_hold = !member ? ~whole : bits ? all_bits : whole;
  const uint64_t first = begin / word_bytes;
  for (uint64_t left = may_hold & bits_between(first, (end - 1) / word_bytes + 1); left != 0; left &= left - 1) {
    const uint64_t index = std::countr_zero(left);
    uint64_t found = member ? word(index) : ~word(index);
    if (index == first) found &= all_bits << begin % word_bytes;
    if (found != 0) return std::min(end, index * word_bytes + std::countr_zero(found));
  }
  return end;
}

void ByteSet::assign(Chunk& chunk, ByteRange range, bool member) {
  while (!range.empty()) {
    const ByteRange part = head_of(range, page_bytes);
    Page& page = chunk[part.begin % chunk_bytes / page_bytes];
    if (!member && part.size() == page_bytes) {
      page = {};
    } else {
      page.assign(part.begin % page_bytes, part.begin % page_bytes + part.size(), member);
    }
    range.begin = part.end;
  }
}

void ByteSet::add(ByteRange range) {
  for (; !range.empty(); range.begin = head_of(range, chunk_bytes).end) {
    assign(chunks_[range.begin / chunk_bytes], head_of(range, chunk_bytes), true);
  }
}

void ByteSet::erase(ByteRange range) {
  for (; !range.empty(); range.begin = head_of(range, chunk_bytes).end) {
    const auto chunk = chunks_.find(range.begin / chunk_bytes);
    if (chunk == chunks_.end()) continue;
    assign(chunk->second, head_of(range, chunk_bytes), false);
    const ByteRange all{chunk->first * chunk_bytes, (chunk->first + 1) * chunk_bytes};
    if (find(all, true) == all.end) chunks_.erase(chunk);
  }
}

uint64_t ByteSet::find(ByteRange range, bool member) const {
  while (!range.empty()) {
    const uint64_t stop = head_of(range, chunk_bytes).end;
    const auto chunk = chunks_.find(range.begin / chunk_bytes);
    if (chunk == chunks_.end() && !member) return range.begin;
    for (ByteRange rest{range.begin, stop}; chunk != chunks_.end() && !rest.empty();) {
      const ByteRange part = head_of(rest, page_bytes);
      const uint64_t base = part.begin / page_bytes * page_bytes;
      const Page& page = chunk->second[base % chunk_bytes / page_bytes];
      if (const uint64_t found = base + page.find(part.begin - base, part.end - base, member); found != part.end) {
        return found;
      }
      rest.begin = part.end;
    }
    range.begin = stop;
  }
  return range.end;
}

ByteRange ByteSet::first_gap(ByteRange range) const {
  const uint64_t begin = find(range, false);
  return {begin, find({begin, range.end}, true)};
}

template <typename Visit>
bool ByteSet::each_run(const Visit& visit) const {
  for (const auto& [index, chunk] : chunks_) {
    const uint64_t end = (index + 1) * chunk_bytes;
    for (uint64_t begin = find({index * chunk_bytes, end}, true); begin != end;) {
      const uint64_t stop = find({begin, end}, false);
      if (!visit(ByteRange{begin, stop})) return false;
      begin = find({stop, end}, true);
    }
  }
  return true;
}

void ByteSet::add(const ByteSet& other) {
  other.each_run([&](ByteRange run) { return add(run), true; });
}

bool ByteSet::covers(const ByteSet& other) const {
  return other.each_run([&](ByteRange run) { return covers(run); });
}

std::optional<ByteRange> ByteSet::first_common(const ByteSet& other) const {
  if (other.chunks_.size() < chunks_.size()) return other.first_common(*this);
  if (std::ranges::none_of(chunks_, [&](const auto& chunk) { return other.chunks_.contains(chunk.first); })) return {};
  uint64_t first = all_bits;
  each_run([&](ByteRange run) {
    if (const uint64_t found = other.find(run, true); found != run.end) first = std::min(first, found);
    return true;
  });
  if (first == all_bits) return std::nullopt;
  return ByteRange{first, other.find({first, find({first, all_bits - chunk_bytes}, false)}, false)};
}

}  // namespace aivsim::models
