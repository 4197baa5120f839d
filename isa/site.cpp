#include "isa/site.h"

#include <deque>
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

struct SiteTable {
  std::deque<Site> sites{Site{}};
  std::unordered_map<Site, SiteId, SiteHash> ids{{Site{}, no_site}};
  /// Spares a kernel's loop the map's division and pointer chase.
  std::array<std::pair<Site, SiteId>, 512> recent{};
};

[[gnu::always_inline]] inline SiteTable& site_table() {
  static auto* const table = new SiteTable;
  return *table;
}

}  // namespace

SiteId intern(const Site& site) {
  SiteTable& table = site_table();
  auto& recent = table.recent[SiteHash{}(site) % table.recent.size()];
  if (recent.first == site) return recent.second;
  const auto [entry, added] = table.ids.try_emplace(site, static_cast<SiteId>(table.sites.size()));
  if (added) table.sites.push_back(site);
  recent = *entry;
  return entry->second;
}

const Site& site_of(SiteId id) { return site_table().sites[id]; }

}  // namespace aivsim::isa
