// Which lines of GM are in L2. The values themselves live only in GM.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

namespace aivsim::models {

inline constexpr uint32_t l2_line_bytes = 512;
/// Eight lines age together, so that a long copy costs the simulator an eighth as much.
inline constexpr uint32_t sector_bytes = 8 * l2_line_bytes;

/// Of a sector's mask. Plain x86-64 has no instruction for std::popcount.
constexpr uint32_t line_count(uint8_t lines) {
  constexpr uint64_t by_nibble = 0x4332322132212110;
  return (by_nibble >> lines % 16 * 4 & 15) + (by_nibble >> lines / 16 * 4 & 15);
}

/// Fully associative and least recently used. Sets of lines are bit masks within a sector.
class L2Cache {
 public:
  struct WriteBack {
    uint64_t sector;
    uint8_t dirty_lines;
  };

  struct Held {
    uint32_t sector;
    uint8_t lines;
    uint8_t dirty_lines;
  };

  /// Only the most recently used `dirty_share` of it may be dirty. Older lines are written back, and stay.
  void set_capacity(uint64_t bytes, double dirty_share) {
    capacity_ = bytes / l2_line_bytes;
    recent_capacity_ = static_cast<uint64_t>(static_cast<double>(capacity_) * dirty_share);
  }
  void clear();
  /// The oldest first.
  std::vector<Held> contents() const;
  void restore(const std::vector<Held>& contents);

  /// Brings the lines in, and returns those that were missing.
  uint8_t touch(uint64_t sector, uint8_t lines, bool dirty);
  bool must_write_back() const { return recent_lines_ > recent_capacity_; }
  WriteBack age_oldest_recent();
  bool is_overfull() const { return lines_ > capacity_; }
  void evict_oldest();

 private:
  struct Sector {
    Sector* older;
    Sector* newer;
    uint32_t number;
    uint8_t present;
    uint8_t dirty;
    bool is_recent;
  };
  static constexpr uint32_t page_sectors = 256;
  struct Page {
    std::array<Sector, page_sectors> sectors;
    uint32_t used;
  };

  Page& page_of(uint64_t sector);
  Page& add_page(uint32_t number);
  void unlink(Sector& sector);

  /// By number; null for a page with no sector in L2.
  std::vector<Page*> pages_;
  std::deque<Page> all_pages_;
  std::vector<Page*> spare_pages_;
  /// Closes the ring: its `newer` is the oldest sector.
  Sector ring_{&ring_, &ring_};
  /// Those after it are recent.
  Sector* newest_aged_ = &ring_;
  uint64_t recent_lines_ = 0;
  uint64_t recent_capacity_ = 0;
  uint64_t lines_ = 0;
  uint64_t capacity_ = 0;
};

}  // namespace aivsim::models
