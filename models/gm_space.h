// The contents of GM: allocations in one reserved range of host addresses.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace aivsim::models {

struct GmAllocation {
  /// Simulated, so the same on every run.
  uint64_t address = 0;
  uint64_t bytes = 0;
  /// Counts the process's allocations from 1.
  uint64_t number = 0;
  /// Empty unless the host runtime knows what it is called.
  std::string name;

  uint64_t end() const { return address + bytes; }
  /// The device rounds a size up to 32 bytes and adds 32.
  uint64_t padded_end() const { return address + (bytes + 31) / 32 * 32 + 32; }
};

/// Touching more than this would end the process by the kernel's out-of-memory killer, with no message.
uint64_t host_bytes_available();

/// Kernels and host code use plain pointers into this range. Unmapped pages part the allocations.
class GmSpace {
 public:
  GmSpace();
  ~GmSpace();
  GmSpace(const GmSpace&) = delete;
  GmSpace& operator=(const GmSpace&) = delete;

  /// Poisoned memory, or null if the chip or the host has no room.
  uint8_t* allocate(uint64_t bytes, std::string name = {});
  /// False unless `pointer` starts a live allocation.
  bool release(const void* pointer);
  void release_all();
  /// Does nothing unless `pointer` starts a live allocation.
  void set_name(const void* pointer, std::string_view name);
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

  /// The live allocation that holds `address`, padding included, or null.
  const GmAllocation* find(uint64_t address) const;
  /// The last live allocation that starts at or before `address`, or null.
  const GmAllocation* nearest_below(uint64_t address) const;

 private:
  uint64_t free_address(uint64_t span);

  uint8_t* base_ = nullptr;
  uint64_t reserved_ = 0;
  uint64_t capacity_ = 0;
  uint64_t used_ = 0;
  uint64_t next_address_ = 0;
  uint64_t allocations_made_ = 0;
  std::map<uint64_t, GmAllocation> allocations_;
};

}  // namespace aivsim::models
