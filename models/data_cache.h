// Scalar's write-back cache of GM, which is coherent with nothing.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "isa/access.h"
#include "isa/machine.h"
#include "models/gm_space.h"

namespace aivsim::models {

/// A line holds only the bytes in which it differs from GM, and reads the rest through. Stores by raw pointer, which
/// the model never sees, therefore stay visible and survive the write-back.
struct CacheLine {
  /// 0 while the line is unused.
  uint64_t address = 0;
  uint64_t last_use = 0;
  /// One bit for each byte of `bytes` that is in use.
  uint64_t held = 0;
  bool dirty = false;
  std::array<uint8_t, isa::cache_line_bytes> bytes{};
};

/// From the first byte that it holds to the last. There must be one.
isa::Footprint held_bytes(const CacheLine& line);

/// The lines of all cores' caches, by address.
class CachedLines {
 public:
  explicit CachedLines(const GmSpace& gm) : gm_(gm) {}

  void add(CacheLine& line) { lines_.emplace(line.address, &line); }
  void remove(const CacheLine& line);
  /// Call before these bytes of GM change, so that each cached copy keeps the old ones.
  void before_write(const isa::Footprint& bytes);
  const GmSpace& gm() const { return gm_; }

 private:
  const GmSpace& gm_;
  std::multimap<uint64_t, CacheLine*> lines_;
};

class DataCache {
 public:
  /// The cache must be empty.
  void configure(CachedLines& all_lines, uint32_t bytes, uint32_t ways);

  /// The line that holds `address`, or else the one that must make room for it.
  CacheLine& place_for(uint64_t address);
  void fill(CacheLine& line, uint64_t address);
  /// Writes the whole line back if it is dirty, and drops it.
  void evict(CacheLine& line);
  /// Every line, used or not; none if the cache is empty.
  std::span<CacheLine> lines() { return used_ == 0 ? std::span<CacheLine>() : lines_; }

  /// The bytes must lie inside the line. Returns whether all of them are still as in GM.
  bool read(const CacheLine& line, uint64_t address, std::span<uint8_t> value) const;
  /// As `write`, but the line stays clean.
  static void keep(CacheLine& line, uint64_t address, std::span<const uint8_t> value);
  static void write(CacheLine& line, uint64_t address, std::span<const uint8_t> value);

 private:
  CachedLines* all_lines_ = nullptr;
  std::vector<CacheLine> lines_;
  uint32_t sets_ = 1;
  uint32_t ways_ = 1;
  uint32_t used_ = 0;
  uint64_t uses_ = 0;
};

constexpr uint64_t cache_line_of(uint64_t address) { return address / isa::cache_line_bytes * isa::cache_line_bytes; }

}  // namespace aivsim::models
