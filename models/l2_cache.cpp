#include "models/l2_cache.h"

namespace aivsim::models {

void L2Cache::clear() {
  pages_.clear();
  ring_.older = ring_.newer = &ring_;
  lines_ = 0;
}

L2Cache::Page& L2Cache::page_of(uint64_t sector) {
  std::unique_ptr<Page>& page = pages_[sector / page_sectors];
  if (!page) page = std::make_unique<Page>();
  return *page;
}

void L2Cache::unlink(Sector& sector) {
  sector.older->newer = sector.newer;
  sector.newer->older = sector.older;
}

uint8_t L2Cache::touch(uint64_t number, uint8_t lines, bool dirty) {
  Page& page = page_of(number);
  Sector& sector = page.sectors[number % page_sectors];
  if (sector.present != 0) {
    unlink(sector);
  } else {
    ++page.used;
  }
  const auto missing = static_cast<uint8_t>(lines & ~sector.present);
  sector = {ring_.older, &ring_, static_cast<uint32_t>(number), static_cast<uint8_t>(sector.present | lines),
            static_cast<uint8_t>(sector.dirty | (dirty ? lines : 0))};
  ring_.older = sector.older->newer = &sector;
  lines_ += line_count(missing);
  return missing;
}

L2Cache::Eviction L2Cache::evict_oldest() {
  Sector& sector = *ring_.newer;
  const Eviction eviction{sector.number, sector.dirty};
  unlink(sector);
  lines_ -= line_count(sector.present);
  sector = {};
  if (--page_of(eviction.sector).used == 0) pages_.erase(eviction.sector / page_sectors);
  return eviction;
}

}  // namespace aivsim::models
