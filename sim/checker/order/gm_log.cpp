#include "sim/checker/order/gm_log.h"

#include <tuple>

namespace aivsim::checker {
namespace {

bool same_shape(const GmRun& run, const GmEvent& event, const isa::Footprint& bytes) {
  const GmEvent& first = run.first;
  return run.length == bytes.length && run.stride == bytes.stride && run.pieces == bytes.count &&
         first.place.block == event.place.block && first.route == event.route && first.touch.kind == event.touch.kind &&
         first.touch.pipe == event.touch.pipe && first.touch.type == event.touch.type && run.count < UINT32_MAX;
}

bool extend(GmRun& run, const GmEvent& event) {
  const GmEvent& first = run.first;
  if (run.count == 1) {
    // A step that does not fit is cut here, and then fails the comparison below.
    run.address_step = static_cast<int64_t>(event.touch.start - first.touch.start);
    run.id_step = event.touch.id - first.touch.id;
    run.turn_step = event.touch.turn - first.touch.turn;
    for (size_t lane = 0; lane < lane_count; ++lane) run.clock_step[lane] = event.clock[lane] - first.clock[lane];
  }
  bool fits = run.address(run.count) == event.touch.start && run.id(run.count) == event.touch.id &&
              first.touch.turn + run.count * run.turn_step == event.touch.turn;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    fits &= first.clock[lane] + uint64_t{run.count} * run.clock_step[lane] == event.clock[lane];
  }
  run.count += fits ? 1 : 0;
  return fits;
}

/// Ties go by block and program order, so that the order in which the runs were logged does not show.
bool comes_later(const GmPiece& a, const GmPiece& b) {
  if (a.begin != b.begin) return a.begin > b.begin;
  const auto rank = [](const GmPiece& piece) {
    return std::tuple(piece.run->first.place.block, piece.id(), piece.run->first.route);
  };
  return rank(a) > rank(b);
}

}  // namespace

GmEvent GmRun::event(uint32_t index) const {
  GmEvent event = first;
  event.touch.id = id(index);
  event.touch.start = address(index);
  event.touch.turn += index * turn_step;
  for (size_t lane = 0; lane < lane_count; ++lane) event.clock[lane] += uint64_t{index} * clock_step[lane];
  return event;
}

GmPieceStream::GmPieceStream(GmCluster runs) : waiting_(runs) { admit(); }

void GmPieceStream::push(const GmPiece& piece) {
  heap_.push_back(piece);
  std::ranges::push_heap(heap_, comes_later);
}

void GmPieceStream::admit() {
  while (!waiting_.empty() && (heap_.empty() || waiting_.front()->lowest() <= peek().begin)) {
    const GmRun* run = waiting_.front();
    waiting_ = waiting_.subspan(1);
    push({run->lowest(), run, run->address_step < 0 ? run->count - 1 : 0, 0});
  }
}

GmPiece GmPieceStream::next() {
  std::ranges::pop_heap(heap_, comes_later);
  const GmPiece piece = heap_.back();
  heap_.pop_back();

  const GmRun& run = *piece.run;
  if (piece.piece + 1 < run.pieces) push({piece.begin + run.stride, &run, piece.index, piece.piece + 1});
  const uint32_t following = run.address_step < 0 ? piece.index - 1 : piece.index + 1;
  if (piece.piece == 0 && following < run.count) push({run.address(following), &run, following, 0});
  admit();
  return piece;
}

void GmLog::clear() {
  runs_.clear();
  for (auto& open : open_) open.clear();
}

void GmLog::add(const GmEvent& event, const isa::Footprint& bytes) {
  constexpr size_t slots_per_site = 3;
  if (event.place.core >= open_.size()) open_.resize(event.place.core + 1);
  auto& open = open_[event.place.core];
  const size_t slot = event.touch.site * slots_per_site + (event.route == GmRoute::line ? 2 : event.touch.writes());
  if (slot >= open.size()) open.resize(slot + 1);

  GmRun*& run = open[slot];
  if (run != nullptr && same_shape(*run, event, bytes) && extend(*run, event)) return;
  run = &runs_.emplace_back(GmRun{event, bytes.length, bytes.stride, bytes.count});
}

void GmLog::visit_clusters(const std::function<void(GmCluster)>& visit) const {
  std::vector<const GmRun*> sorted;
  sorted.reserve(runs_.size());
  for (const GmRun& run : runs_) sorted.push_back(&run);
  std::ranges::sort(sorted, {}, &GmRun::lowest);

  for (size_t first = 0, last = 0; first < sorted.size(); first = last) {
    bool written = false;
    for (uint64_t end = 0; last < sorted.size() && (last == first || sorted[last]->lowest() < end); ++last) {
      end = std::max(end, sorted[last]->end());
      written = written || sorted[last]->first.touch.writes();
    }
    const bool overlapping = last > first + 1 || sorted[first]->overlaps_itself();
    if (written && overlapping) visit(GmCluster(sorted).subspan(first, last - first));
  }
}

}  // namespace aivsim::checker
