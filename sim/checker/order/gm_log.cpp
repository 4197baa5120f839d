#include "sim/checker/order/gm_log.h"

#include <unordered_map>
#include <utility>

namespace aivsim::checker {
namespace {

/// Calls `visit` with the parts of a run that a later one can repeat. Short runs arise by chance, and seldom recur.
void split(const GmRun& run, const std::function<void(const GmRun&)>& visit) {
  constexpr uint32_t least_of_a_loop = 16;
  if (run.address_step != 0 && run.count >= least_of_a_loop) return visit(run);
  for (uint32_t index = run.address_step == 0 ? run.count - 1 : 0; index < run.count; ++index) {
    visit({run.event(index), run.length, run.stride, run.pieces});
  }
}

/// A hash of all but its times. Of 2^64 values, two are never the same in practice.
uint64_t fingerprint(const GmRun& run) {
  uint64_t hash = 0;
  const auto mix = [&](auto... values) {
    ((hash = (hash ^ static_cast<uint64_t>(values)) * 0x9E3779B97F4A7C15, hash ^= hash >> 29), ...);
  };
  std::apply(mix, run.first.likeness());
  mix(run.address(0), run.length, run.stride, run.pieces, run.count, run.address_step);
  return hash;
}

}  // namespace

void GmLog::Stream::for_each(const std::function<void(const GmRun&)>& visit) const {
  closed.for_each(visit);
  visit(open);
}

void GmLog::Stream::start(const GmRun& run) {
  std::tie(begin, end) = extent();
  closed.push_back(std::exchange(open, run));
}

void GmLog::clear() {
  streams_.clear();
  polling_.clear();
  weight_ = 0;
  for (auto& streams : by_site_) streams.clear();
}

void GmLog::add(const GmEvent& event, const isa::Footprint& bytes) {
  constexpr size_t slots_per_site = 3;
  if (event.place.core >= by_site_.size()) by_site_.resize(event.place.core + 1);
  auto& streams = by_site_[event.place.core];
  const size_t slot = event.touch.site * slots_per_site + (event.route == GmRoute::line ? 2 : event.touch.writes());
  if (slot >= streams.size()) streams.resize(slot + 1);

  Stream*& stream = streams[slot];
  if (stream != nullptr && stream->open.extend(event, bytes)) {
    weight_ += stream->open.address_step == 0 ? 1 : 0;
    return;
  }
  ++weight_;
  const GmRun run{event, bytes.length, bytes.stride, bytes.count};
  if (stream != nullptr) return stream->start(run);
  stream = &streams_.emplace_back(Stream{run});
}

void GmLog::mark_polling(SiteId site) { polling_.push_back(site); }

bool GmLog::is_polling(const Touch& touch) const {
  return !touch.writes() && std::ranges::find(polling_, touch.site) != polling_.end();
}

void GmLog::for_each_run(const std::function<void(const GmRun&)>& visit) const {
  for (const Stream& stream : streams_) stream.for_each(visit);
}

void GmLog::thin_out() {
  weight_ = 0;
  for (Stream& stream : streams_) thin_out(stream);
}

void GmLog::thin_out(Stream& stream) {
  std::unordered_map<uint64_t, size_t> copies;
  stream.for_each([&](const GmRun& run) { split(run, [&](const GmRun& part) { ++copies[fingerprint(part)]; }); });
  std::optional<Stream> thinned;
  const auto keep_last = [&](const GmRun& part) {
    if (--copies[fingerprint(part)] != 0) return;
    if (thinned && part.count == 1 && thinned->open.extend(part.first, part.bytes(0))) return;
    ++weight_;
    if (thinned) return thinned->start(part);
    thinned = Stream{part};
  };
  stream.for_each([&](const GmRun& run) { split(run, keep_last); });
  stream = std::move(*thinned);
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
    if (stream.open.first.route != GmRoute::line && is_polling(stream.open.first.touch)) continue;
    stream.for_each([&](const GmRun& run) { runs.push_back(run); });
  }
  return runs;
}

void GmLog::visit_clusters(std::span<const GmRun> further, const std::function<void(GmCluster)>& visit) const {
  std::deque<GmRun> runs = runs_at_stake();
  runs.insert(runs.end(), further.begin(), further.end());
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
