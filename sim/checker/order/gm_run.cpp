#include "sim/checker/order/gm_run.h"

#include <tuple>

namespace aivsim::checker {
namespace {

bool same_shape(const GmRun& run, const GmEvent& event, const isa::Footprint& bytes) {
  return run.length == bytes.length && run.stride == bytes.stride && run.pieces == bytes.count &&
         run.first.likeness() == event.likeness() && run.count < UINT32_MAX;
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

bool GmRun::extend(const GmEvent& event, const isa::Footprint& bytes) {
  if (!same_shape(*this, event, bytes)) return false;
  if (count == 1) {
    // A step that does not fit is cut here, and then fails the comparison below.
    address_step = static_cast<int64_t>(event.touch.start - first.touch.start);
    id_step = event.touch.id - first.touch.id;
    turn_step = event.touch.turn - first.touch.turn;
    for (size_t lane = 0; lane < lane_count; ++lane) clock_step[lane] = event.clock[lane] - first.clock[lane];
  }
  bool fits = address(count) == event.touch.start && id(count) == event.touch.id &&
              first.touch.turn + count * turn_step == event.touch.turn;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    fits &= first.clock[lane] + uint64_t{count} * clock_step[lane] == event.clock[lane];
  }
  count += fits ? 1 : 0;
  return fits;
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

}  // namespace aivsim::checker
