#include "sim/checker/order/gm_log.h"

namespace aivsim::checker {

void GmLog::clear() {
  streams_.clear();
  for (auto& streams : by_site_) streams.clear();
}

void GmLog::add(const GmEvent& event, const isa::Footprint& bytes) {
  constexpr size_t slots_per_site = 3;
  if (event.place.core >= by_site_.size()) by_site_.resize(event.place.core + 1);
  auto& streams = by_site_[event.place.core];
  const size_t slot = event.touch.site * slots_per_site + (event.route == GmRoute::line ? 2 : event.touch.writes());
  if (slot >= streams.size()) streams.resize(slot + 1);

  Stream*& stream = streams[slot];
  if (stream == nullptr) {
    stream = &streams_.emplace_back();
  } else if (stream->open.extend(event, bytes)) {
    return;
  } else {
    std::tie(stream->begin, stream->end) = stream->extent();
    stream->closed.push_back(stream->open);
  }
  stream->open = {event, bytes.length, bytes.stride, bytes.count};
}

std::deque<GmRun> GmLog::runs_at_stake() const {
  // By rising start, each with the furthest end so far.
  std::vector<std::pair<uint64_t, uint64_t>> written;
  for (const Stream& stream : streams_) {
    if (!stream.open.first.touch.writes()) continue;
    // A cached load can miss a store, and a cached store can undo one, anywhere in its line.
    const auto [begin, end] = stream.extent();
    written.emplace_back(begin - begin % isa::cache_line_bytes, isa::round_up<uint64_t>(end, isa::cache_line_bytes));
  }
  std::ranges::sort(written);
  for (size_t at = 1; at < written.size(); ++at)
    written[at].second = std::max(written[at].second, written[at - 1].second);

  std::deque<GmRun> runs;
  for (const Stream& stream : streams_) {
    const auto [begin, end] = stream.extent();
    const auto beyond = std::ranges::lower_bound(written, std::pair(end, uint64_t{0}));
    if (beyond == written.begin() || std::prev(beyond)->second <= begin) continue;
    stream.closed.unpack_into(runs);
    runs.push_back(stream.open);
  }
  return runs;
}

void GmLog::visit_clusters(const std::function<void(GmCluster)>& visit) const {
  const std::deque<GmRun> runs = runs_at_stake();
  std::vector<const GmRun*> sorted;
  sorted.reserve(runs.size());
  for (const GmRun& run : runs) sorted.push_back(&run);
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
