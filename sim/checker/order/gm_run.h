// Accesses to GM, kept by the loop and not one by one.
#pragma once

#include <tuple>
#include <vector>

#include "sim/checker/order/record.h"

namespace aivsim::checker {

enum class GmRoute : uint8_t {
  direct,
  constant,  ///< a copy that clears or fills
  uncached,  ///< a scalar access past the data cache
  cached,    ///< a scalar access through the data cache
  line,      ///< a line's stay in that cache: it starts after the clock, and has left before the instruction
};

struct GmEvent {
  Place place;
  Touch touch;
  Clock clock;
  GmRoute route = GmRoute::direct;
  /// Of a line: it was written back; it brought a flag, and with that whatever was stored beside the flag before it.
  bool dirty = false;
  bool brought_flag = false;
  /// Of a constant.
  uint32_t pattern = 0;

  /// What an event shares with those that differ from it only in address and time.
  auto likeness() const {
    return std::tuple(place.block, route, dirty, brought_flag, pattern, touch.kind, touch.pipe, touch.type);
  }
};

/// Accesses of one shape from one site, in which every number advances by a fixed step. A loop is one run, without
/// loss.
struct GmRun {
  GmEvent first;
  uint64_t length = 0;
  uint64_t stride = 0;
  uint32_t pieces = 1;

  uint32_t count = 1;
  int64_t address_step = 0;
  uint32_t id_step = 0;
  uint32_t turn_step = 0;
  std::array<uint32_t, lane_count> clock_step{};

  uint64_t address(uint32_t index) const { return first.touch.start + index * address_step; }
  InstructionId id(uint32_t index) const { return first.touch.id + uint64_t{index} * id_step; }
  GmEvent event(uint32_t index) const;
  isa::Footprint bytes(uint32_t index) const { return {address(index), length, stride, pieces}; }
  /// Takes in an access that continues it. Otherwise returns false.
  bool extend(const GmEvent& event, const isa::Footprint& bytes);
  /// The bytes from one access's first to its last.
  uint64_t extent() const { return (pieces - 1) * stride + length; }
  uint64_t lowest() const { return std::min(address(0), address(count - 1)); }
  uint64_t end() const { return std::max(address(0), address(count - 1)) + extent(); }
  bool overlaps_itself() const { return count > 1 && static_cast<uint64_t>(std::abs(address_step)) < extent(); }
};

/// One contiguous piece of one access of a run.
struct GmPiece {
  uint64_t begin = 0;
  const GmRun* run = nullptr;
  uint32_t index = 0;
  uint32_t piece = 0;

  uint64_t end() const { return begin + run->length; }
  InstructionId id() const { return run->id(index); }
  GmEvent event() const { return run->event(index); }
};

using GmCluster = std::span<const GmRun* const>;

/// The pieces of some runs by rising address. It holds only the accesses that are under way at that address.
class GmPieceStream {
 public:
  explicit GmPieceStream(GmCluster runs);

  bool empty() const { return heap_.empty(); }
  const GmPiece& peek() const { return heap_.front(); }
  GmPiece next();

 private:
  void push(const GmPiece& piece);
  void admit();

  GmCluster waiting_;
  std::vector<GmPiece> heap_;
};

}  // namespace aivsim::checker
