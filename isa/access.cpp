#include "isa/access.h"

namespace aivsim::isa {
namespace {

bool touches_range(const Footprint& pieces, uint64_t begin, uint64_t end) {
  if (end <= pieces.address || pieces.end() <= begin) return false;
  if (begin < pieces.address + pieces.length) return true;
  const uint64_t first_ending_later = (begin - pieces.address - pieces.length) / pieces.stride + 1;
  return pieces.address + first_ending_later * pieces.stride < end;
}

}  // namespace

bool pieces_overlap(const Footprint& a, const Footprint& b) {
  const Footprint& fewer = a.count < b.count ? a : b;
  const Footprint& more = a.count < b.count ? b : a;
  for (uint32_t index = 0; index < fewer.count; ++index) {
    if (touches_range(more, fewer.piece(index), fewer.piece(index) + fewer.length)) return true;
  }
  return false;
}

}  // namespace aivsim::isa
