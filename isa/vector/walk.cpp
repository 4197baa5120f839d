#include "isa/vector/walk.h"

#include <cstring>

namespace aivsim::isa {
namespace {

/// Most runs are a block or a repeat, and a copy of known length needs no call.
void copy_run(uint8_t* to, const uint8_t* from, uint64_t length) {
  if (length == block_bytes) {
    std::memcpy(to, from, block_bytes);
  } else {
    std::memcpy(to, from, length);
  }
}

/// Calls `visit(begin, end)` for each stretch of undefined bytes, with offsets from `address`.
template <typename Visit>
void for_each_gap(const UbMemory& ub, uint64_t address, uint64_t length, const Visit& visit) {
  const uint64_t end = address + length;
  for (uint64_t gap = ub.find(false, address, end); gap < end;) {
    const uint64_t gap_end = ub.find(true, gap, end);
    visit(gap - address, gap_end - address);
    gap = ub.find(false, gap_end, end);
  }
}

}  // namespace

Walk Walk::packed(uint64_t address, uint32_t bits, uint32_t lanes, uint64_t repeat_pitch) {
  Walk walk;
  walk.address_ = address;
  walk.bits_ = bits;
  walk.block_pitch_ = walk.bytes_in(lanes);
  walk.repeat_pitch_ = repeat_pitch;
  walk.block_shift_ = std::countr_zero(lanes);
  walk.lanes_ = lanes;
  return walk;
}

void Walk::check_defined_once(const UbMemory& ub, const ActiveLanes& active) {
  if (active.repeats < 2) return;
  const auto end_of = [&](uint32_t repeat) {
    const uint32_t last = end_of_lanes(active.in(repeat)) - 1;
    return block_pitch_ == 0 ? address(repeat) + block_bytes : address(repeat, last) + (bits_ + 7) / 8;
  };
  known_defined_ =
      ub.all_defined(address_, std::max(end_of(active.repeats - 2), end_of(active.repeats - 1)) - address_);
}

LaneMask Walk::read(const UbMemory& ub, uint32_t repeat, LaneMask mask, Row& row) const {
  if (known_defined_ && is_whole(mask)) {
    const uint8_t* from = ub.at(address(repeat));
    const uint64_t pitch = adjacent_blocks_ ? block_bytes : block_pitch_;
    for (uint64_t block = 0; block < 8; ++block)
      std::memcpy(row.bytes + block * block_bytes, from + block * pitch, block_bytes);
    return 0;
  }
  LaneMask undefined = 0;
  uint64_t known_address = 0, known_length = 0;
  for_each_run(repeat, mask, [&](uint64_t address, uint32_t first, uint32_t lanes) {
    const uint64_t length = bytes_in(lanes);
    copy_run(row.bytes + bytes_in(first), ub.at(address), length);
    // A block stride of 0 asks about one block again and again.
    if (known_defined_ || (address == known_address && length == known_length)) return;
    if (ub.all_defined(address, length)) {
      known_address = address;
      known_length = length;
      return;
    }
    for_each_gap(ub, address, (uint64_t{lanes} * bits_ + 7) / 8, [&](uint64_t begin, uint64_t end) {
      const uint64_t end_lane = std::min<uint64_t>(lanes, (8 * end + bits_ - 1) / bits_);
      undefined |= (first_lanes(end_lane) & ~first_lanes(8 * begin / bits_)) << first;
    });
  });
  return undefined;
}

void Walk::write(UbMemory& ub, uint32_t repeat, LaneMask mask, const Row& row, LaneMask undefined) const {
  if (undefined == 0 && adjacent_blocks_ && is_whole(mask)) {
    std::memcpy(ub.at(address(repeat)), row.bytes, repeat_bytes);
    return ub.set_defined(address(repeat), repeat_bytes);
  }
  for_each_run(repeat, mask, [&](uint64_t address, uint32_t first, uint32_t lanes) {
    copy_run(ub.at(address), row.bytes + bytes_in(first), bytes_in(lanes));
    ub.set_defined(address, bytes_in(lanes));
  });
  // A byte with one good lane counts as defined: otherwise that lane would raise a false alarm.
  if (bits_ < 8) undefined = ~in_pairs(~undefined);
  for_each_run(repeat, mask & undefined,
               [&](uint64_t address, uint32_t, uint32_t lanes) { ub.set_defined(address, bytes_in(lanes), false); });
}

void Walk::add_accesses(const ActiveLanes& active, const Access& access, std::vector<Access>& accesses) const {
  if (active.repeats == 0) return;
  if (const uint64_t lanes = active.leading(); lanes != 0 && is_dense(active)) {
    accesses.push_back(access);
    accesses.back().bytes = Footprint::of(address_, bytes_in(lanes));
    return;
  }
  const uint32_t alike = active.last == active.mask ? active.repeats : active.repeats - 1;
  if (alike != 0) add_repeats(0, alike, active.mask, access, accesses);
  if (alike != active.repeats) add_repeats(alike, 1, active.last, access, accesses);
}

void Walk::add_repeats(uint32_t first, uint32_t count, LaneMask mask, const Access& access,
                       std::vector<Access>& accesses) const {
  const size_t start = accesses.size();
  AccessJoiner joiner(access, accesses);
  for_each_run(first, mask, [&](uint64_t address, uint32_t, uint32_t lanes) { joiner.add(address, bytes_in(lanes)); });
  joiner.finish();
  repeat_accesses(accesses, start, count, repeat_pitch_);
}

void repeat_accesses(std::vector<Access>& accesses, size_t first, uint32_t count, uint64_t pitch) {
  if (count == 1 || pitch == 0) return;

  // A footprint has one stride, so pieces that repeat unevenly take one for each piece or for each repeat.
  for (size_t index = first, end = accesses.size(); index < end; ++index) {
    Access access = accesses[index];
    const Footprint one = access.bytes;
    const auto add = [&](uint32_t place, Footprint bytes) {
      access.bytes = bytes;
      (place == 0 ? accesses[index] : accesses.emplace_back()) = access;
    };
    if (one.count * one.stride == pitch) {
      add(0, Footprint::of(one.address, one.length, one.count * count, one.stride));
    } else if (one.count <= count) {
      for (uint32_t piece = 0; piece < one.count; ++piece) {
        add(piece, Footprint::of(one.piece(piece), one.length, count, pitch));
      }
    } else {
      for (uint32_t repeat = 0; repeat < count; ++repeat) {
        add(repeat, Footprint::of(one.address + repeat * pitch, one.length, one.count, one.stride));
      }
    }
  }
}

void AccessJoiner::add(uint64_t address, uint64_t length) {
  if (begin_ == end_ || address < begin_ || address > end_) {
    close_range();
    begin_ = end_ = address;
  }
  end_ = std::max(end_, address + length);
}

void AccessJoiner::finish() { close_range(); }

void AccessJoiner::close_range() {
  if (begin_ == end_) return;
  Footprint* open = has_open_access_ ? &accesses_.back().bytes : nullptr;
  if (open != nullptr && open->length == end_ - begin_ && begin_ > open->end() &&
      (open->count == 1 || begin_ == open->piece(open->count))) {
    *open = Footprint::of(open->address, open->length, open->count + 1, begin_ - open->piece(open->count - 1));
  } else {
    access_.bytes = Footprint::of(begin_, end_ - begin_);
    accesses_.push_back(access_);
    has_open_access_ = true;
  }
  begin_ = end_;
}

void move_bytes(UbMemory& ub, uint64_t to, uint64_t from, uint64_t length) {
  std::memmove(ub.at(to), ub.at(from), length);
  if (ub.all_defined(from, length)) return ub.set_defined(to, length);
  // The two ranges may overlap, so the gaps are all found before any is marked.
  std::vector<std::pair<uint64_t, uint64_t>> gaps;
  for_each_gap(ub, from, length, [&](uint64_t begin, uint64_t end) { gaps.emplace_back(begin, end); });
  ub.set_defined(to, length);
  for (const auto& [begin, end] : gaps) ub.set_defined(to + begin, end - begin, false);
}

}  // namespace aivsim::isa
