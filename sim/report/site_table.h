#pragma once

#include <vector>

#include "isa/site.h"

namespace aivsim::report {

/// A map from a site and a small tag to a value, for the hot path: no hashing, and `clear` keeps the memory.
template <typename Value>
class SiteTable {
 public:
  struct Entry {
    isa::SiteId site;
    uint32_t tag;
    /// Counts from 1, like `first_`; 0 ends the site's list.
    uint32_t next;
    Value value;
  };

  Value& at(isa::SiteId site, uint32_t tag) {
    for (uint32_t number = site < first_.size() ? first_[site] : 0; number != 0; number = entries_[number - 1].next) {
      if (entries_[number - 1].tag == tag) return entries_[number - 1].value;
    }
    return add(site, tag);
  }

  /// In order of first use.
  const std::vector<Entry>& entries() const { return entries_; }

  void clear() {
    for (const Entry& entry : entries_) first_[entry.site] = 0;
    entries_.clear();
  }

 private:
  [[gnu::noinline]] Value& add(isa::SiteId site, uint32_t tag) {
    if (site >= first_.size()) first_.resize(site + 1);
    entries_.push_back({site, tag, first_[site], Value{}});
    first_[site] = entries_.size();
    return entries_.back().value;
  }

  std::vector<uint32_t> first_;
  std::vector<Entry> entries_;
};

}  // namespace aivsim::report
