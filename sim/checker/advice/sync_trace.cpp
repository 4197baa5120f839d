#include "sim/checker/advice/sync_trace.h"

#include "sim/checker/order/race_detector.h"

namespace aivsim::checker {

void SyncTrace::clear() {
  entries_.clear();
  accesses_.clear();
}

void SyncTrace::add(uint32_t core, const Record& record, std::span<const isa::Access> accesses) {
  if (!is_whole()) return;
  entries_.push_back({record, core, static_cast<uint32_t>(accesses_.size()), static_cast<uint32_t>(accesses.size())});
  accesses_.insert(accesses_.end(), accesses.begin(), accesses.end());
}

void SyncTrace::add_access(const isa::Access& access) {
  if (!is_whole()) return;
  accesses_.push_back(access);
  ++entries_.back().access_count;
}

void SyncTrace::resolve(uint32_t core, InstructionId id, std::span<const isa::Access> accesses) {
  if (!is_whole()) return;
  const auto entry = std::find_if(entries_.rbegin(), entries_.rend(),
                                  [&](const Entry& each) { return each.core == core && each.record.id == id; });
  entry->record.exact = true;
  entry->first_access = accesses_.size();
  entry->access_count = accesses.size();
  accesses_.insert(accesses_.end(), accesses.begin(), accesses.end());
}

size_t SyncTrace::count_hazards(const std::function<bool(const Record&)>& keep, size_t limit) const {
  size_t count = 0;
  RaceDetector detector([&](std::span<const Hazard> hazards) { count += hazards.size(); });
  for (const Entry& entry : entries_) {
    if (!keep(entry.record)) continue;
    detector.add(entry.core, entry.record, std::span(accesses_).subspan(entry.first_access, entry.access_count));
    if (count > limit) return count;
  }
  detector.finish();
  return count;
}

}  // namespace aivsim::checker
