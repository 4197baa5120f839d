#include "models/l2_cache.h"

#include <utility>

#include "models/host/memory_hints.h"

namespace aivsim::models {

void L2Cache::clear() {
  while (lines_ != 0) evict_oldest();
}

std::vector<L2Cache::Held> L2Cache::contents() const {
  std::vector<Held> all;
  for (const Sector* sector = ring_.newer; sector != &ring_; sector = sector->newer) {
    all.push_back({sector->number, sector->present, sector->dirty});
  }
  return all;
}

void L2Cache::restore(const std::vector<Held>& contents) {
  clear();
  for (const Held& held : contents) {
    touch(held.sector, held.lines, false);
    touch(held.sector, held.dirty_lines, true);
  }
}

L2Cache::Page& L2Cache::page_of(uint64_t sector) {
  const uint64_t number = sector / page_sectors;
  return number < pages_.size() && pages_[number] != nullptr ? *pages_[number] : add_page(number);
}

[[gnu::cold, gnu::noinline]] L2Cache::Page& L2Cache::add_page(uint32_t number) {
  if (number >= pages_.size()) pages_.resize(number + 1);
  if (spare_pages_.empty()) spare_pages_.push_back(&all_pages_.emplace_back());
  pages_[number] = spare_pages_.back();
  spare_pages_.pop_back();
  return *pages_[number];
}

void L2Cache::unlink(Sector& sector) {
  if (sector.is_recent) recent_lines_ -= line_count(sector.present);
  if (&sector == newest_aged_) newest_aged_ = sector.older;
  sector.older->newer = sector.newer;
  sector.newer->older = sector.older;
}

uint8_t L2Cache::touch(uint64_t number, uint8_t lines, bool dirty) {
  Page& page = page_of(number);
  Sector& sector = page.sectors[number % page_sectors];
  // A stream comes to the following sectors next.
  prefetch(&sector + 1, 2 * size_t{host_line_bytes});
  if (sector.present != 0) {
    unlink(sector);
  } else {
    ++page.used;
  }
  const auto missing = static_cast<uint8_t>(lines & ~sector.present);
  sector = {ring_.older,
            &ring_,
            static_cast<uint32_t>(number),
            static_cast<uint8_t>(sector.present | lines),
            static_cast<uint8_t>(sector.dirty | (dirty ? lines : 0)),
            true};
  ring_.older = sector.older->newer = &sector;
  lines_ += line_count(missing);
  recent_lines_ += line_count(sector.present);
  return missing;
}

L2Cache::WriteBack L2Cache::age_oldest_recent() {
  Sector& sector = *(newest_aged_ = newest_aged_->newer);
  sector.is_recent = false;
  recent_lines_ -= line_count(sector.present);
  return {sector.number, std::exchange(sector.dirty, 0)};
}

void L2Cache::evict_oldest() {
  Sector& sector = *ring_.newer;
  Page*& page = pages_[sector.number / page_sectors];
  unlink(sector);
  lines_ -= line_count(sector.present);
  sector = {};
  if (--page->used == 0) spare_pages_.push_back(std::exchange(page, nullptr));
}

}  // namespace aivsim::models
