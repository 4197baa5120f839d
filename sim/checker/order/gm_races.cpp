// Sweeps GM by address, and compares each piece with those that still cover its first byte.
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "sim/checker/order/gm_hazards.h"

namespace aivsim::checker {
namespace {

enum class Use : uint8_t { write, atomic, read };

/// Accesses that conflict with the same others.
struct Usage {
  Use use;
  /// Of a write of one value.
  std::optional<uint32_t> pattern;

  bool operator==(const Usage&) const = default;
};

bool conflict_in_block(const Usage& a, const Usage& b) { return a.use != b.use || a.use == Use::write; }

/// Kernels let every block clear or fill the same workspace.
bool conflict_across_blocks(const Usage& a, const Usage& b) {
  return conflict_in_block(a, b) && !(a.pattern && a == b);
}

class RaceSweep {
 public:
  RaceSweep(const BlockOrder& order, const std::function<void(const Hazard&)>& report)
      : order_(order), report_(report) {}

  void add(const GmPiece& piece) {
    // Pieces that touch nothing, as most do, never enter the maps.
    if (piece.begin >= covered_to_) {
      if (size_ != 0) forget_before(piece.begin);
      alone_ = piece;
    } else {
      if (alone_) insert(*std::exchange(alone_, std::nullopt));
      compare(piece);
      insert(piece);
    }
    covered_to_ = std::max(covered_to_, piece.end());
  }

 private:
  struct Key {
    uint32_t block;
    size_t lane;
    InstructionId id;
    auto operator<=>(const Key&) const = default;
  };
  using Pieces = std::map<Key, GmPiece>;

  struct Group {
    Usage usage;
    Pieces pieces;
  };

  Group& group_of(const GmEvent& event) {
    // So many values in one place are no common fill.
    constexpr size_t most_groups = 16;
    Usage usage{!event.touch.writes()                         ? Use::read
                : event.touch.kind == isa::AccessKind::atomic ? Use::atomic
                                                              : Use::write};
    if (usage.use == Use::write && event.route == GmRoute::constant) usage.pattern = event.pattern;
    if (active_.size() >= most_groups && std::ranges::count(active_, usage, &Group::usage) == 0) usage.pattern.reset();
    const auto group = std::ranges::find(active_, usage, &Group::usage);
    if (group != active_.end()) return *group;
    return *active_.insert(
        std::ranges::upper_bound(active_, usage.use, {}, [](const Group& each) { return each.usage.use; }), {usage});
  }

  void insert(const GmPiece& piece) {
    const GmEvent& first = piece.run->first;
    group_of(first).pieces[{first.place.block, first.touch.lane(), piece.id()}] = piece;
    if (++size_ > tidy_at_) forget_before(piece.begin);
  }

  void forget_before(uint64_t address) {
    size_ = 0;
    for (auto& [usage, pieces] : active_) {
      std::erase_if(pieces, [&](const auto& entry) { return entry.second.end() <= address; });
      size_ += pieces.size();
    }
    std::erase_if(active_, [](const Group& group) { return group.pieces.empty(); });
    tidy_at_ = 2 * size_ + 16;
  }

  void compare(const GmPiece& piece) {
    const GmEvent event = piece.event();
    const Usage own = group_of(event).usage;
    for (auto& [use, pieces] : active_) {
      if (pieces.empty()) continue;
      if (conflict_in_block(own, use)) compare_in_block(pieces, piece, event);
      if (conflict_across_blocks(own, use)) compare_across_blocks(pieces, piece, event);
    }
  }

  /// The first piece of a lane from `from` on, if it races. If `event` ends before it, then also before all later ones.
  Pieces::iterator next_race(Pieces& pieces, Key from, const GmPiece& piece, const GmEvent& event) {
    auto at = pieces.lower_bound(from);
    const auto in_lane = [&] {
      return at != pieces.end() && at->first.block == from.block && at->first.lane == from.lane;
    };
    while (in_lane() && at->second.end() <= piece.begin) at = pieces.erase(at);
    return in_lane() && !ends_before(order_, event, at->second.event()) ? at : pieces.end();
  }

  /// The last of a lane's racing pieces before `event`: a sync that covers it covers them all.
  Pieces::iterator nearest_race(Pieces& pieces, Pieces::iterator first, const GmPiece& piece, const GmEvent& event) {
    auto at = std::prev(pieces.lower_bound({first->first.block, first->first.lane, event.touch.id}));
    while (at != first && (at->second.end() <= piece.begin || ends_before(order_, event, at->second.event()))) --at;
    return at;
  }

  void compare_in_block(Pieces& pieces, const GmPiece& piece, const GmEvent& event) {
    const uint32_t block = event.place.block;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const bool scalar_lane = lane == progress_lane || lane == isa::index_of(Pipe::scalar);
      if (scalar_lane && event.touch.pipe == Pipe::scalar) continue;
      // One earlier partner is enough for this instruction, while each later one needs it as its own partner.
      InstructionId after = event.clock[lane];
      for (Pieces::iterator at; (at = next_race(pieces, {block, lane, after + 1}, piece, event)) != pieces.end();) {
        if (at->first.id < event.touch.id) at = nearest_race(pieces, at, piece, event);
        if (at->first.id != event.touch.id) report(at->second, piece);
        after = std::max(at->first.id, event.touch.id);
      }
    }
  }

  void compare_across_blocks(Pieces& pieces, const GmPiece& piece, const GmEvent& event) {
    for (auto lane = pieces.begin(); lane != pieces.end();) {
      Key key = lane->first;
      if (key.block != event.place.block) {
        key.id = order_.ended(event.place.block, event.clock, key.block, key.lane) + 1;
        if (const auto at = next_race(pieces, key, piece, event); at != pieces.end()) return report(at->second, piece);
      }
      lane = pieces.lower_bound({key.block, key.lane + 1, 0});
    }
  }

  void report(const GmPiece& active, const GmPiece& piece) {
    GmEvent earlier = active.event();
    GmEvent later = piece.event();
    const bool across = earlier.place.block != later.place.block;
    // Across blocks the reader is the one to blame, or else the later line, so that a pair of lines is one finding.
    const auto rank = [&](const GmEvent& event) {
      return std::tuple(!event.touch.writes(), isa::site_of(event.touch.site).line, event.place.block);
    };
    if (across ? rank(earlier) > rank(later) : earlier.touch.id > later.touch.id) std::swap(earlier, later);
    report_({across ? isa::Code::cross_core_race : race_code(earlier.touch, later.touch),
             isa::Space::gm,
             {later.place, later.touch},
             {earlier.place, earlier.touch},
             piece.begin,
             std::min(piece.end(), active.end())});
  }

  const BlockOrder& order_;
  const std::function<void(const Hazard&)>& report_;
  /// By use. Pieces that have ended stay until they are met, or until the maps have doubled.
  std::vector<Group> active_;
  std::optional<GmPiece> alone_;
  uint64_t covered_to_ = 0;
  size_t size_ = 0;
  size_t tidy_at_ = 16;
};

}  // namespace

void find_gm_races(GmCluster cluster, const BlockOrder& order, const std::function<void(const Hazard&)>& report) {
  std::vector<const GmRun*> accesses;
  std::ranges::copy_if(cluster, std::back_inserter(accesses),
                       [](auto* run) { return run->first.route != GmRoute::line; });
  if (std::ranges::all_of(accesses, [](auto* run) { return run->first.touch.kind == isa::AccessKind::atomic; })) return;

  RaceSweep sweep(order, report);
  for (GmPieceStream stream(accesses); !stream.empty();) sweep.add(stream.next());
}

}  // namespace aivsim::checker
