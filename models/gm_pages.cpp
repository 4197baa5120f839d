// The state of GM's pages: whether they are open, hold their first contents yet, and have been written.
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "isa/machine.h"
#include "models/gm_space.h"
#include "models/host/host_limits.h"
#include "models/host/memory_hints.h"

namespace aivsim::models {

void GmSpace::set_units(ByteRange range, uint8_t added, uint8_t removed) {
  for (uint64_t unit = range.begin / unit_bytes; unit * unit_bytes < range.end; ++unit) {
    units_[unit] = (units_[unit] & ~removed) | added;
  }
}

void GmSpace::fill(const GmAllocation& allocation, ByteRange pages) {
  const uint64_t begin = allocation.traits.zeroed ? std::max(pages.begin, allocation.end()) : pages.begin;
  const uint64_t end = std::min(pages.end, allocation.padded_end());
  if (begin < end) std::memset(base_ + begin, isa::poison_byte, end - begin);
  set_units(pages, filled);
}

bool GmSpace::open_pieces(const isa::Footprint& bytes) {
  const std::lock_guard lock(opening_);
  if (bytes.stride <= host_huge_page) return open_range({bytes.address, bytes.end()});
  bool any = false;
  for (uint32_t index = 0; index < bytes.count; ++index)
    any |= open_range({bytes.piece(index), bytes.piece(index) + bytes.length});
  return any;
}

// A huge page of the host at a time, since changing a part of one would split it.
bool GmSpace::open_range(ByteRange range) {
  constexpr uint64_t check_every = 32 * host_huge_page;
  const GmAllocation* allocation = nearest_below(range.begin);
  if (allocation == nullptr || range.begin >= mapped_end(*allocation)) return false;
  const size_t earlier = to_close_.size();
  const uint64_t end = std::min(range.end, mapped_end(*allocation));
  for (uint64_t page = range.begin / host_huge_page * host_huge_page; page < end; page += host_huge_page) {
    const ByteRange pages{std::max(page, allocation->address),
                          std::min(page + host_huge_page, mapped_end(*allocation))};
    const uint8_t state = units_[pages.begin / unit_bytes];
    if ((state & opened) != 0) continue;
    if (mprotect(base_ + pages.begin, pages.size(), PROT_READ | PROT_WRITE) != 0) exit_out_of_memory();
    if ((state & filled) == 0) {
      filled_since_check_ += pages.size();
      if (filled_since_check_ >= check_every) {
        filled_since_check_ = 0;
        if (host_bytes_available() < 2 * check_every) exit_out_of_memory();
      }
      fill(*allocation, pages);
    }
    set_units(pages, opened);
    to_close_.push_back(pages);
  }
  return to_close_.size() != earlier;
}

void GmSpace::open_all() {
  for (const auto& [address, allocation] : allocations_)
    open(isa::Footprint::of(address, mapped_end(allocation) - address));
}

void GmSpace::close() {
  const std::lock_guard lock(opening_);
  std::ranges::sort(to_close_);
  for (auto next = to_close_.begin(); next != to_close_.end();) {
    ByteRange run = *next;
    // One call serves neighbours, since nothing is allocated in the unit between them.
    while (++next != to_close_.end() && next->begin <= run.end + unit_bytes) run.end = next->end;
    mprotect(base_ + run.begin, run.size(), PROT_NONE);
    set_units(run, 0, opened);
  }
  to_close_.clear();
}

void GmSpace::mark_written(ByteRange range) {
  written_.add(range);
  // Most writes go upwards, so a unit is likely to be complete when its last byte is written.
  for (uint64_t unit = range.begin / unit_bytes; (unit + 1) * unit_bytes <= range.end; ++unit) {
    if (written_.covers({unit * unit_bytes, (unit + 1) * unit_bytes})) units_[unit] |= written;
  }
}

void GmSpace::mark_unwritten(ByteRange range) {
  if (range.empty()) return;
  written_.erase(range);
  set_units(range, 0, written);
}

}  // namespace aivsim::models
