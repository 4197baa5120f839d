#include "isa/site.h"

#include <memory>
#include <unordered_map>

namespace aivsim::isa {
namespace {

struct SiteHash {
  size_t operator()(const Site& site) const {
    uint64_t hash = reinterpret_cast<uintptr_t>(site.api) + site.line;
    for (const uintptr_t address : site.stack) hash = hash * 31 + address;
    return hash * 0x9E3779B97F4A7C15 >> 32;
  }
};

/// Entries never move, so another thread may read those that it has been told of.
class SiteTable {
 public:
  SiteTable() { entry_of(Site{}); }

  SiteTrail::Entry& entry(SiteId id) { return (*chunks_[id / chunk_size])[id % chunk_size]; }

  SiteTrail::Entry& entry_of(const Site& site) {
    const auto [known, added] = ids_.try_emplace(site, static_cast<SiteId>(ids_.size()));
    const SiteId id = known->second;
    if (added) {
      std::unique_ptr<Chunk>& chunk = chunks_.at(id / chunk_size);
      if (!chunk) chunk = std::make_unique<Chunk>();
      entry(id).site = site;
      entry(id).id = id;
    }
    return entry(id);
  }

 private:
  static constexpr size_t chunk_size = 1024;
  using Chunk = std::array<SiteTrail::Entry, chunk_size>;

  std::array<std::unique_ptr<Chunk>, 16384> chunks_;
  std::unordered_map<Site, SiteId, SiteHash> ids_;
};

[[gnu::always_inline]] inline SiteTable& site_table() {
  static auto* const table = new SiteTable;
  return *table;
}

}  // namespace

SiteId intern(const Site& site) { return site_table().entry_of(site).id; }

const Site& site_of(SiteId id) { return site_table().entry(id).site; }

SiteTrail::SiteTrail() : last_(&site_table().entry(no_site)) {}

SiteId SiteTrail::follow(const Site& site) {
  std::array<Entry*, 2>& guesses = last_->successors;
  if (guesses[0]->site != site) {
    guesses = {guesses[1]->site == site ? guesses[1] : &site_table().entry_of(site), guesses[0]};
  }
  confirm();
  return last_->id;
}

}  // namespace aivsim::isa
