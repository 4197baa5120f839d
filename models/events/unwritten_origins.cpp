#include "models/events/unwritten_origins.h"

#include <algorithm>

namespace aivsim::models {
namespace {

struct UndefinedByte {
  uint64_t address;
  /// How many elements of the access come before it.
  uint64_t element;
};

std::optional<UndefinedByte> first_undefined(const isa::Access& access, const isa::UbMemory& ub) {
  const isa::Footprint& bytes = access.bytes;
  if (ub.all_defined(bytes.address, bytes.end() - bytes.address)) return std::nullopt;
  for (uint32_t piece = 0; piece < bytes.count; ++piece) {
    const uint64_t begin = bytes.piece(piece), found = ub.find(false, begin, begin + bytes.length);
    if (found == begin + bytes.length) continue;
    return UndefinedByte{found, (piece * bytes.length + found - begin) / isa::bytes_of(access.type)};
  }
  return std::nullopt;
}

}  // namespace

void UnwrittenOrigins::begin_block() {
  numbers_.clear();
  origins_.clear();
}

uint16_t UnwrittenOrigins::number_of(const isa::UnwrittenBytes& origin) {
  constexpr size_t rounds_back = 16;
  for (size_t number = origins_.size(); number > 0 && number + rounds_back > origins_.size(); --number) {
    const isa::UnwrittenBytes& known = origins_[number - 1];
    if (known.site == origin.site && known.access.bytes == origin.access.bytes) return number;
  }
  if (origins_.size() + 1 == unknown) return unknown;
  origins_.push_back(origin);
  return origins_.size();
}

void UnwrittenOrigins::mark(const isa::Footprint& bytes, const std::optional<isa::UnwrittenBytes>& origin) {
  numbers_.resize(isa::ub_capacity / isa::block_bytes, never_written);
  const uint16_t number = origin ? number_of(*origin) : unknown;
  for (uint32_t piece = 0; piece < bytes.count; ++piece) {
    const uint64_t begin = bytes.piece(piece), last = begin + bytes.length - 1;
    std::fill(&numbers_[begin / isa::block_bytes], &numbers_[last / isa::block_bytes] + 1, number);
  }
}

// Findings name the first undefined element, so the source that decides is the one whose own comes earliest. A source
// that is also the destination has been overwritten, and loses a tie.
void UnwrittenOrigins::follow(const isa::Instruction& instruction, const isa::UbMemory& ub) {
  std::optional<isa::UnwrittenBytes> origin;
  std::pair<uint64_t, bool> earliest{UINT64_MAX, true};
  for (const isa::Access& read : instruction.accesses) {
    const std::optional<UndefinedByte> first = read.writes() ? std::nullopt : first_undefined(read, ub);
    if (!first) continue;
    const auto overwrites = [&](const isa::Access& write) {
      return write.writes() && isa::overlap(write.bytes, isa::Footprint::of(first->address, 1));
    };
    const std::pair rank{first->element, std::ranges::any_of(instruction.accesses, overwrites)};
    if (rank >= earliest) continue;
    earliest = rank;
    origin = origin_of(instruction, read, first->address, ub);
  }
  for (const isa::Access& write : instruction.accesses) {
    if (write.writes()) mark(write.bytes, origin);
  }
}

std::optional<isa::UnwrittenBytes> UnwrittenOrigins::origin_of(const isa::InstructionHead& instruction,
                                                               const isa::Access& read, uint64_t address,
                                                               const isa::UbMemory& ub) const {
  const uint16_t number = numbers_.empty() ? never_written : numbers_[address / isa::block_bytes];
  if (number == unknown) return std::nullopt;
  if (number != never_written) return origins_[number - 1];
  isa::UnwrittenBytes origin{instruction.site, instruction.pipe, read};
  origin.access.bytes = isa::Footprint::of(address, ub.find(true, address, read.bytes.end()) - address);
  return origin;
}

}  // namespace aivsim::models
