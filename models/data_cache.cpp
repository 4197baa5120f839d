#include "models/data_cache.h"

#include <algorithm>
#include <bit>

namespace aivsim::models {
namespace {

bool holds(const CacheLine& line, uint64_t offset) { return (line.held >> offset & 1) != 0; }

void hold(CacheLine& line, uint64_t offset, uint8_t byte) {
  line.bytes[offset] = byte;
  line.held |= uint64_t{1} << offset;
}

}  // namespace

isa::Footprint held_bytes(const CacheLine& line) {
  const int first = std::countr_zero(line.held);
  return isa::Footprint::of(line.address + first, std::bit_width(line.held) - first);
}

void CachedLines::remove(const CacheLine& line) {
  const auto [first, last] = lines_.equal_range(line.address);
  lines_.erase(std::find_if(first, last, [&](const auto& entry) { return entry.second == &line; }));
}

void CachedLines::before_write(const isa::Footprint& bytes) {
  for (auto entry = lines_.lower_bound(cache_line_of(bytes.address));
       entry != lines_.end() && entry->first < bytes.end(); ++entry) {
    CacheLine& line = *entry->second;
    if (!isa::overlap(bytes, isa::Footprint::of(line.address, isa::cache_line_bytes))) continue;
    for (uint64_t offset = 0; offset < isa::cache_line_bytes; ++offset) {
      if (holds(line, offset) || !isa::overlap(bytes, isa::Footprint::of(line.address + offset, 1))) continue;
      hold(line, offset, *gm_.pointer_to(line.address + offset));
    }
  }
}

void DataCache::configure(CachedLines& all_lines, uint32_t bytes, uint32_t ways) {
  all_lines_ = &all_lines;
  ways_ = ways;
  sets_ = bytes / isa::cache_line_bytes / ways;
  lines_.clear();
}

CacheLine& DataCache::place_for(uint64_t address) {
  // Most kernels never use the cache.
  if (lines_.empty()) lines_.resize(size_t{sets_} * ways_);
  const std::span set(&lines_[address / isa::cache_line_bytes % sets_ * ways_], ways_);
  CacheLine* chosen = set.data();
  for (CacheLine& line : set) {
    if (line.address == cache_line_of(address)) {
      line.last_use = ++uses_;
      return line;
    }
    if (line.last_use < chosen->last_use) chosen = &line;
  }
  return *chosen;
}

void DataCache::fill(CacheLine& line, uint64_t address) {
  line = {.address = cache_line_of(address), .last_use = ++uses_};
  all_lines_->add(line);
  ++used_;
}

void DataCache::evict(CacheLine& line) {
  all_lines_->remove(line);
  for (uint64_t offset = 0; line.dirty && offset < isa::cache_line_bytes; ++offset) {
    if (!holds(line, offset)) continue;
    all_lines_->before_write(isa::Footprint::of(line.address + offset, 1));
    *all_lines_->gm().pointer_to(line.address + offset) = line.bytes[offset];
  }
  line = {};
  --used_;
}

bool DataCache::read(const CacheLine& line, uint64_t address, std::span<uint8_t> value) const {
  bool is_from_gm = true;
  for (uint8_t& byte : value) {
    const uint64_t offset = address - line.address;
    is_from_gm &= !holds(line, offset);
    byte = holds(line, offset) ? line.bytes[offset] : *all_lines_->gm().pointer_to(address);
    ++address;
  }
  return is_from_gm;
}

void DataCache::keep(CacheLine& line, uint64_t address, std::span<const uint8_t> value) {
  for (const uint8_t byte : value) hold(line, address++ - line.address, byte);
}

void DataCache::write(CacheLine& line, uint64_t address, std::span<const uint8_t> value) {
  keep(line, address, value);
  line.dirty = true;
}

}  // namespace aivsim::models
