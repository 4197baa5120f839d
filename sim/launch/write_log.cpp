#include "sim/launch/write_log.h"

#include <algorithm>

namespace aivsim::launch {
namespace {

bool reaches_into(const isa::Footprint& bytes, Range range) {
  return bytes.address < range.end && bytes.end() > range.begin;
}

/// Loops of SetValue would otherwise cost a record for each element.
bool continues_scalar_run(const Write& last, const Write& next) {
  return next.pipe == isa::Pipe::scalar && last.pipe == next.pipe && last.site == next.site &&
         last.place.block == next.place.block && last.bytes.end() == next.bytes.address;
}

}  // namespace

void WriteLog::on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  for (const isa::Access& access : instruction.accesses) {
    if (access.space != isa::Space::gm || !access.writes()) continue;
    if (std::none_of(watched_.begin(), watched_.end(),
                     [&](Range range) { return reaches_into(access.bytes, range); })) {
      continue;
    }
    const bool atomic = access.kind == isa::AccessKind::atomic;
    const Write write{access.bytes, place, instruction.site, instruction.pipe, atomic, timing.end};
    if (!writes_.empty() && continues_scalar_run(writes_.back(), write)) {
      writes_.back().bytes.length += write.bytes.length;
      writes_.back().end = write.end;
    } else {
      writes_.push_back(write);
    }
  }
}

std::vector<Range> WriteLog::gaps_in(Range range) const {
  std::vector<Range> pieces;
  for (const Write& write : writes_) {
    if (!reaches_into(write.bytes, range)) continue;
    for (uint32_t index = 0; index < write.bytes.count; ++index) {
      pieces.push_back({write.bytes.piece(index), write.bytes.piece(index) + write.bytes.length});
    }
  }
  std::sort(pieces.begin(), pieces.end(), [](Range a, Range b) { return a.begin < b.begin; });
  pieces.push_back({range.end, range.end});

  std::vector<Range> gaps;
  uint64_t reached = range.begin;
  for (const Range piece : pieces) {
    if (reached < std::min(piece.begin, range.end)) gaps.push_back({reached, std::min(piece.begin, range.end)});
    reached = std::max(reached, piece.end);
  }
  return gaps;
}

const Write* WriteLog::last_write_to(uint64_t address) const {
  const Write* last = nullptr;
  for (const Write& write : writes_) {
    if (isa::overlap(write.bytes, isa::Footprint::of(address, 1)) && (last == nullptr || write.end >= last->end)) {
      last = &write;
    }
  }
  return last;
}

uint64_t WriteLog::largest_write_in(Range range) const {
  uint64_t largest = 0;
  for (const Write& write : writes_) {
    if (reaches_into(write.bytes, range)) largest = std::max(largest, write.bytes.length * write.bytes.count);
  }
  return largest;
}

}  // namespace aivsim::launch
