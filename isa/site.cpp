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
  SiteTable() { id_of(Site{}); }

  const Site& site(SiteId id) const { return chunks_[id / chunk_size]->sites[id % chunk_size]; }
  std::array<SiteId, 2>& successors(SiteId id) { return chunks_[id / chunk_size]->successors[id % chunk_size]; }

  SiteId id_of(const Site& site) {
    const auto [entry, added] = ids_.try_emplace(site, static_cast<SiteId>(ids_.size()));
    const SiteId id = entry->second;
    if (!added) return id;
    std::unique_ptr<Chunk>& chunk = chunks_.at(id / chunk_size);
    if (!chunk) chunk = std::make_unique<Chunk>();
    chunk->sites[id % chunk_size] = site;
    return id;
  }

 private:
  static constexpr size_t chunk_size = 1024;
  struct Chunk {
    std::array<Site, chunk_size> sites;
    /// The last two sites that came next.
    std::array<std::array<SiteId, 2>, chunk_size> successors{};
  };

  std::array<std::unique_ptr<Chunk>, 16384> chunks_;
  std::unordered_map<Site, SiteId, SiteHash> ids_;
};

[[gnu::always_inline]] inline SiteTable& site_table() {
  static auto* const table = new SiteTable;
  return *table;
}

}  // namespace

SiteId intern(const Site& site, SiteId previous) {
  SiteTable& table = site_table();
  std::array<SiteId, 2>& guesses = table.successors(previous);
  for (const SiteId guess : guesses) {
    if (table.site(guess) == site) return guess;
  }
  guesses = {table.id_of(site), guesses[0]};
  return guesses[0];
}

const Site& site_of(SiteId id) { return site_table().site(id); }

}  // namespace aivsim::isa
