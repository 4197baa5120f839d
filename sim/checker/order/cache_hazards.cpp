// A core works on its own copy of a line from the fill until the write-back. What others do to the line in between is
// missed or undone, however well the accesses themselves are ordered.
#include <bit>
#include <tuple>

#include "sim/checker/order/gm_hazards.h"

namespace aivsim::checker {
namespace {

/// An access to one line, or a stay of that line in a cache.
struct LineUse {
  GmEvent event;
  /// A bit for each byte of the line.
  uint64_t mask = 0;
  /// Between whose start and end the access meets GM: itself, or the stay that it used.
  const GmEvent* in_gm = nullptr;

  auto group() const { return std::tuple(event.place.block, event.route, event.touch.kind, event.touch.pipe); }
};
using LineUses = std::span<const LineUse>;

class LineCheck {
 public:
  LineCheck(uint64_t line, const BlockOrder& order, const std::function<void(const Hazard&)>& report)
      : line_(line), order_(order), report_(report) {}

  void run(const std::vector<GmPiece>& pieces) {
    for (const GmPiece& piece : pieces) {
      const uint64_t begin = std::max(piece.begin, line_) - line_;
      const uint64_t end = std::min(piece.end() - line_, uint64_t{isa::cache_line_bytes});
      uses_.push_back({piece.event(), ~uint64_t{0} >> (isa::cache_line_bytes - (end - begin)) << begin});
    }
    std::ranges::sort(uses_, {}, [](const LineUse& use) { return std::pair(use.group(), use.event.touch.id); });
    for (LineUse& use : uses_) use.in_gm = use.event.route == GmRoute::cached ? stay_of(use.event) : &use.event;

    for (auto first = uses_.begin(), last = first; first != uses_.end(); first = last) {
      last = std::find_if(first, uses_.end(), [&](const LineUse& use) { return use.group() != first->group(); });
      if (first->event.route != GmRoute::line)
        (first->event.touch.writes() ? writers_ : readers_).emplace_back(first, last);
    }
    for (const LineUse& use : uses_) {
      if (use.event.route == GmRoute::line) check_stay(use.event);
    }
  }

 private:
  /// One stay needs no more reports than this, even if thousands of blocks share its line.
  static constexpr int enough_rivals = 8;

  struct Stay {
    const GmEvent& line;
    LineUses loads;
    LineUses stores;
    uint64_t loaded = 0;
    uint64_t stored = 0;
    int rivals = 0;
  };

  /// The first of a block's scalar uses of this route and kind that comes after instruction `id`.
  auto after(uint32_t block, GmRoute route, isa::AccessKind kind, InstructionId id) const {
    return std::ranges::upper_bound(uses_, std::pair(std::tuple(block, route, kind, Pipe::scalar), id), {},
                                    [](const LineUse& use) { return std::pair(use.group(), use.event.touch.id); });
  }

  const GmEvent* stay_of(const GmEvent& access) const {
    const auto stay = after(access.place.block, GmRoute::line, isa::AccessKind::read, access.touch.id);
    const bool found = stay != uses_.end() && stay->event.route == GmRoute::line &&
                       stay->event.place.block == access.place.block &&
                       stay->event.clock[progress_lane] < access.touch.id;
    return found ? &stay->event : &access;
  }

  LineUses during(const GmEvent& line, isa::AccessKind kind) const {
    return {after(line.place.block, GmRoute::cached, kind, line.clock[progress_lane]),
            after(line.place.block, GmRoute::cached, kind, line.touch.id - 1)};
  }

  void check_stay(const GmEvent& line) {
    Stay stay{line, during(line, isa::AccessKind::read), during(line, isa::AccessKind::write)};
    for (const LineUse& load : stay.loads) stay.loaded |= load.mask;
    for (const LineUse& store : stay.stores) stay.stored |= store.mask;
    meet(stay, writers_);
    stay.rivals = 0;
    if (stay.stored != 0) meet(stay, readers_);
  }

  /// Finds the uses that may reach GM while the line is in the cache.
  void meet(Stay& stay, const std::vector<LineUses>& groups) {
    for (const LineUses group : groups) {
      const GmEvent& first = group.front().event;
      if (first.route == GmRoute::cached && first.place.block == stay.line.place.block) continue;
      auto use = std::ranges::partition_point(group, [&](auto& u) { return ends_before(order_, *u.in_gm, stay.line); });
      for (; use != group.end() && !ends_before(order_, stay.line, *use->in_gm); ++use) {
        if (stay.line.brought_flag && use->event.route == GmRoute::cached && ends_before(order_, use->event, stay.line))
          continue;
        first.touch.writes() ? meet_writer(stay, *use) : meet_reader(stay, *use);
        if (stay.rivals >= enough_rivals) return;
      }
    }
  }

  void meet_writer(Stay& stay, const LineUse& writer) {
    if (stay.stored != 0) {
      ++stay.rivals;
      // Bytes that both write are a plain race if unordered, and are rightly replaced if the store comes second.
      const LineUse& store = stay.stores.front();
      const uint64_t undone = in_order(stay.stores.back(), writer) ? writer.mask : writer.mask & ~stay.stored;
      if (undone != 0) report(isa::Code::cache_line_conflict, store, writer, undone);
    }
    if ((writer.mask & stay.loaded & ~stay.stored) == 0) return;
    ++stay.rivals;
    for (const LineUse& load : stay.loads) {
      const uint64_t missed = load.mask & writer.mask & ~stay.stored;
      if (missed != 0 && in_order(writer, load)) report(isa::Code::stale_cache, load, writer, missed);
    }
  }

  void meet_reader(Stay& stay, const LineUse& reader) {
    if ((reader.mask & stay.stored) == 0) return;
    if (reader.in_gm->brought_flag && ends_before(order_, stay.stores.back().event, *reader.in_gm)) return;
    for (const LineUse& store : stay.stores) {
      if ((store.mask & reader.mask) == 0) continue;
      if (in_order(store, reader)) {
        report(isa::Code::stale_cache, reader, store, store.mask & reader.mask);
      } else if (in_order(reader, store)) {
        return;
      }
      ++stay.rivals;
      return;
    }
  }

  bool in_order(const LineUse& a, const LineUse& b) const {
    const bool one_scalar = a.event.place.block == b.event.place.block && a.event.touch.pipe == Pipe::scalar &&
                            b.event.touch.pipe == Pipe::scalar;
    return one_scalar ? a.event.touch.id < b.event.touch.id : ends_before(order_, a.event, b.event);
  }

  void report(isa::Code code, const LineUse& at, const LineUse& other, uint64_t mask) const {
    const int first = std::countr_zero(mask);
    report_({code,
             isa::Space::gm,
             {at.event.place, at.event.touch},
             {other.event.place, other.event.touch},
             line_ + first,
             line_ + first + std::countr_one(mask >> first)});
  }

  uint64_t line_;
  const BlockOrder& order_;
  const std::function<void(const Hazard&)>& report_;
  /// By group, then in program order.
  std::vector<LineUse> uses_;
  std::vector<LineUses> writers_;
  std::vector<LineUses> readers_;
};

/// Whether anything is written, and anything but one block's cache is involved.
template <typename Items, typename ToRun>
bool is_contested(const Items& items, const ToRun& to_run) {
  bool written = false;
  bool shared = false;
  for (const auto& item : items) {
    const GmEvent& event = to_run(item)->first;
    written = written || event.touch.writes();
    shared = shared || event.route < GmRoute::cached || event.place.block != to_run(items.front())->first.place.block;
  }
  return written && shared;
}

}  // namespace

void find_cache_hazards(GmCluster cluster, const BlockOrder& order, const std::function<void(const Hazard&)>& report) {
  if (std::ranges::none_of(cluster, [](auto* run) { return run->first.route == GmRoute::line; })) return;
  if (!is_contested(cluster, std::identity())) return;

  std::vector<GmPiece> live;
  size_t tidy_at = 0;
  for (GmPieceStream stream(cluster); !stream.empty();) {
    const GmPiece piece = stream.next();
    live.push_back(piece);
    const bool is_line = piece.run->first.route == GmRoute::line;
    if (is_line || live.size() > tidy_at) {
      std::erase_if(live, [&](const GmPiece& earlier) { return earlier.end() <= piece.begin; });
      tidy_at = 2 * live.size() + 16;
    }
    if (!is_line) continue;
    while (!stream.empty() && stream.peek().begin < piece.end()) live.push_back(stream.next());
    if (is_contested(live, [](const GmPiece& each) { return each.run; }))
      LineCheck(piece.begin, order, report).run(live);
  }
}

}  // namespace aivsim::checker
