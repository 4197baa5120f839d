// The contents of GM: allocations in one reserved range of host addresses.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "isa/access.h"
#include "models/byte_set.h"

namespace aivsim::models {

/// What the host asks of an allocation.
struct GmTraits {
  /// Its pages are closed to the host, and take memory only once they are used.
  bool device_only = false;
  /// It starts as zeros, and not as poison.
  bool zeroed = false;
  /// The device rounds a size up to 32 bytes, and most calls add this.
  uint32_t slack = 32;
};

struct GmAllocation {
  /// Simulated, so the same on every run.
  uint64_t address = 0;
  uint64_t bytes = 0;
  /// Counts the process's allocations from 1.
  uint64_t number = 0;
  /// Empty unless the host runtime knows what it is called.
  std::string name;
  GmTraits traits;
  /// For an operator's workspace: the system's part, which comes first, and where the host code sets the size.
  uint64_t system_bytes = 0;
  std::string size_file;
  int size_line = 0;

  /// From where messages count, as the user does.
  uint64_t users_start() const { return address + system_bytes; }
  uint64_t users_bytes() const { return bytes - system_bytes; }
  uint64_t end() const { return address + bytes; }
  uint64_t padded_end() const { return address + (bytes + 31) / 32 * 32 + traits.slack; }
  /// "`x`", or "GM allocation 2".
  std::string title() const;
};

/// Kernels and host code use plain pointers into this range. Unmapped pages part the allocations.
class GmSpace {
 public:
  /// Throws InputError if the process may not have enough addresses.
  GmSpace();
  ~GmSpace();
  GmSpace(const GmSpace&) = delete;
  GmSpace& operator=(const GmSpace&) = delete;

  /// Null if the chip or the host has no room. Memory that the host can write by itself counts as written.
  uint8_t* allocate(uint64_t bytes, std::string name = {}, GmTraits traits = {});
  /// False unless `pointer` starts a live allocation.
  bool release(const void* pointer);
  void release_all();
  /// Does nothing unless `pointer` starts a live allocation.
  void set_name(const void* pointer, std::string_view name);
  /// The same.
  void set_workspace(const void* pointer, uint64_t system_bytes, std::string size_file, int size_line);
  void set_capacity(uint64_t bytes) { capacity_ = bytes; }
  uint64_t capacity() const { return capacity_; }
  uint64_t used() const { return used_; }

  /// Whether it points into the reserved range, allocated or not.
  bool contains(const void* pointer) const { return address_of(pointer) < reserved_; }
  uint64_t address_of(const void* pointer) const {
    return reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(base_);
  }
  uint8_t* pointer_to(uint64_t address) const {
    // In integers, since a kernel's wild pointer has an address too.
    return reinterpret_cast<uint8_t*>(reinterpret_cast<uintptr_t>(base_) + address);
  }
  ByteRange range_of(const void* pointer, uint64_t bytes) const {
    return {address_of(pointer), address_of(pointer) + bytes};
  }

  /// The live allocation that holds `address`, padding included, or null.
  const GmAllocation* find(uint64_t address) const;
  /// The last live allocation that starts at or before `address`, or null.
  const GmAllocation* nearest_below(uint64_t address) const;

  /// Makes the pages of these bytes usable until `close`, as far as they are allocated. Returns whether any was closed.
  /// Any thread may call it during a launch.
  bool open(const isa::Footprint& bytes) {
    return !all_units_are(opened, {bytes.address, bytes.end()}) && open_pieces(bytes);
  }
  bool is_open(uint64_t address) const { return all_units_are(opened, {address, address + 1}); }
  void open_all();
  void close();

  /// A quick test, which may fail to know it.
  bool is_surely_written(ByteRange range) const { return all_units_are(written, range); }
  /// The first run of `range` that nobody is known to have written.
  ByteRange first_unwritten(ByteRange range) const { return written_.first_gap(range); }
  void mark_written(ByteRange range);
  void mark_unwritten(ByteRange range);

 private:
  /// A multiple of every host's page size. One unmapped unit follows each allocation.
  static constexpr uint64_t unit_bytes = 64 << 10;
  enum UnitState : uint8_t { opened = 1, filled = 2, written = 4 };

  static uint64_t mapped_end(const GmAllocation& allocation);
  uint64_t free_address(uint64_t span);
  bool all_units_are(UnitState state, ByteRange range) const {
    if (range.end > units_.size() * unit_bytes || range.begin >= range.end) return false;
    for (uint64_t unit = range.begin / unit_bytes; unit * unit_bytes < range.end; ++unit) {
      if ((units_[unit] & state) == 0) return false;
    }
    return true;
  }
  void set_units(ByteRange range, uint8_t added, uint8_t removed = 0);
  bool open_pieces(const isa::Footprint& bytes);
  bool open_range(ByteRange range);
  void fill(const GmAllocation& allocation, ByteRange pages);

  uint8_t* base_ = nullptr;
  uint64_t reserved_ = 0;
  uint64_t capacity_ = 0;
  uint64_t used_ = 0;
  uint64_t next_address_ = 0;
  uint64_t allocations_made_ = 0;
  std::map<uint64_t, GmAllocation> allocations_;

  /// By unit, up to the highest that was allocated.
  std::vector<uint8_t> units_;
  std::mutex opening_;
  std::vector<ByteRange> to_close_;
  uint64_t filled_since_check_ = 0;
  ByteSet written_;
};

}  // namespace aivsim::models
