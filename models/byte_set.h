// A set of byte addresses. Long ranges cost a bit for each 64 bytes, and scattered ones a bit for each byte.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>

namespace aivsim::models {

/// [begin, end).
struct ByteRange {
  uint64_t begin = 0;
  uint64_t end = 0;

  bool empty() const { return begin >= end; }
  uint64_t size() const { return end - begin; }
  auto operator<=>(const ByteRange&) const = default;
};

class ByteSet {
 public:
  void add(ByteRange range);
  void add(const ByteSet& other);
  void erase(ByteRange range);

  bool contains(uint64_t address) const { return covers({address, address + 1}); }
  bool covers(ByteRange range) const { return find(range, false) == range.end; }
  bool covers(const ByteSet& other) const;
  /// The first run of `range` that is not in the set; empty if there is none.
  ByteRange first_gap(ByteRange range) const;
  /// The first run that both sets hold.
  std::optional<ByteRange> first_common(const ByteSet& other) const;

 private:
  static constexpr uint64_t word_bytes = 64;
  static constexpr uint64_t page_bytes = 64 * word_bytes;
  static constexpr uint64_t chunk_bytes = 64 * page_bytes;

  struct Page {
    /// A bit for each word that is wholly in the set. `bits` counts only for the others.
    uint64_t whole = 0;
    std::unique_ptr<std::array<uint64_t, 64>> bits;

    uint64_t word(uint64_t index) const { return (whole >> index & 1) != 0 ? ~uint64_t{0} : bits ? (*bits)[index] : 0; }
    void set_word(uint64_t index, uint64_t value);
    /// These two take offsets within the page.
    void assign(uint64_t begin, uint64_t end, bool member);
    uint64_t find(uint64_t begin, uint64_t end, bool member) const;
  };
  using Chunk = std::array<Page, 64>;

  static void assign(Chunk& chunk, ByteRange range, bool member);
  /// The first address of `range` that is, or is not, in the set; else its end.
  uint64_t find(ByteRange range, bool member) const;
  /// Calls `visit(range)` for each run within a chunk, in no order, while it returns true.
  template <typename Visit>
  bool each_run(const Visit& visit) const;

  std::unordered_map<uint64_t, Chunk> chunks_;
};

}  // namespace aivsim::models
