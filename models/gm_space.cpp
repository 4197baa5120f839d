#include "models/gm_space.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <new>

#include "isa/machine.h"
#include "models/host/memory_hints.h"

namespace aivsim::models {
namespace {

/// A multiple of every host's page size. One unmapped unit follows each allocation.
constexpr uint64_t gm_unit = 64 << 10;

uint64_t mapped_bytes(uint64_t bytes) { return isa::round_up(bytes + 64, gm_unit); }

void* map_nothing(void* where, uint64_t bytes) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (where != nullptr ? MAP_FIXED : 0);
  return mmap(where, bytes, PROT_NONE, flags, -1, 0);
}

}  // namespace

uint64_t host_bytes_available() {
  std::ifstream lines("/proc/meminfo");
  std::string key;
  uint64_t kib = 0;
  while (lines >> key >> kib) {
    if (key == "MemAvailable:") return kib << 10;
    lines.ignore(16, '\n');
  }
  return UINT64_MAX;
}

GmSpace::GmSpace() : next_address_(host_huge_page) {
  for (reserved_ = uint64_t{256} << 30; reserved_ >= uint64_t{1} << 30; reserved_ /= 2) {
    // Where address space is limited, leave as much again to the cores' stacks and the host's own arrays.
    auto* area = static_cast<uint8_t*>(map_nothing(nullptr, 2 * reserved_));
    if (area == MAP_FAILED) continue;
    munmap(area + reserved_ + host_huge_page, reserved_ - host_huge_page);
    base_ = reinterpret_cast<uint8_t*>(isa::round_up<uintptr_t>(reinterpret_cast<uintptr_t>(area), host_huge_page));
    capacity_ = reserved_;
    return;
  }
  throw std::bad_alloc();
}

GmSpace::~GmSpace() { munmap(base_, reserved_); }

// Addresses are reused as late as possible, so that a stale pointer finds nothing.
uint64_t GmSpace::free_address(uint64_t span) {
  for (uint64_t address : {next_address_, host_huge_page}) {
    for (auto next = allocations_.lower_bound(address); address + span <= reserved_; ++next) {
      if (next == allocations_.end() || address + span <= next->first) return address;
      address = next->first + mapped_bytes(next->second.bytes) + gm_unit;
    }
  }
  return 0;
}

uint8_t* GmSpace::allocate(uint64_t bytes, std::string name) {
  if (used_ > capacity_ || bytes > capacity_ - used_) return nullptr;
  if (bytes > 32 * host_huge_page && bytes > host_bytes_available()) return nullptr;
  const uint64_t mapped = mapped_bytes(bytes);
  const uint64_t address = free_address(mapped + gm_unit);
  if (address == 0 || mprotect(base_ + address, mapped, PROT_READ | PROT_WRITE) != 0) return nullptr;
  if (mapped >= host_huge_page) madvise(base_ + address, mapped, MADV_HUGEPAGE);

  const GmAllocation& made = allocations_[address] = {address, bytes, ++allocations_made_, std::move(name)};
  std::memset(base_ + address, isa::poison_byte, made.padded_end() - address);
  next_address_ = address + mapped + gm_unit;
  used_ += bytes;
  return base_ + address;
}

bool GmSpace::release(const void* pointer) {
  const auto found = allocations_.find(address_of(pointer));
  if (found == allocations_.end()) return false;
  map_nothing(base_ + found->first, mapped_bytes(found->second.bytes));
  used_ -= found->second.bytes;
  allocations_.erase(found);
  return true;
}

void GmSpace::set_name(const void* pointer, std::string_view name) {
  if (const auto found = allocations_.find(address_of(pointer)); found != allocations_.end()) found->second.name = name;
}

void GmSpace::release_all() {
  while (!allocations_.empty()) release(base_ + allocations_.begin()->first);
  next_address_ = host_huge_page;
  allocations_made_ = 0;
}

const GmAllocation* GmSpace::nearest_below(uint64_t address) const {
  const auto after = allocations_.upper_bound(address);
  return after == allocations_.begin() ? nullptr : &std::prev(after)->second;
}

const GmAllocation* GmSpace::find(uint64_t address) const {
  const GmAllocation* below = nearest_below(address);
  return below != nullptr && address < below->padded_end() ? below : nullptr;
}

}  // namespace aivsim::models
