// A launch's records, kept so that they can be checked again with some syncs left out.
#pragma once

#include <deque>
#include <vector>

#include "sim/checker/order/record.h"

namespace aivsim::checker {

class SyncTrace {
 public:
  struct Entry {
    Record record;
    uint32_t core = 0;
    uint32_t first_access = 0;
    uint32_t access_count = 0;
  };

  /// About 300 MB. A longer launch is not kept.
  static constexpr size_t most_items = 6'000'000;

  void clear();
  void add(uint32_t core, const Record& record, std::span<const isa::Access> accesses = {});
  /// Adds to the last record's accesses.
  void add_access(const isa::Access& access);
  void resolve(uint32_t core, InstructionId id, std::span<const isa::Access> accesses);

  bool is_whole() const { return entries_.size() + accesses_.size() < most_items; }
  const std::deque<Entry>& entries() const { return entries_; }

  /// The hazards of the records that `keep` accepts. Stops counting once there are more than `limit`.
  size_t count_hazards(const std::function<bool(const Record&)>& keep, size_t limit = SIZE_MAX) const;

 private:
  std::deque<Entry> entries_;
  std::vector<isa::Access> accesses_;
};

}  // namespace aivsim::checker
