#include "models/gm_space.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include "isa/input_error.h"
#include "isa/machine.h"
#include "models/host/host_limits.h"
#include "models/host/memory_hints.h"

namespace aivsim::models {
namespace {

void* map_nothing(void* where, uint64_t bytes) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (where != nullptr ? MAP_FIXED : 0);
  return mmap(where, bytes, PROT_NONE, flags, -1, 0);
}

}  // namespace

std::string GmAllocation::title() const {
  return name.empty() ? fmt::format("GM allocation {}", number) : fmt::format("`{}`", name);
}

GmSpace::GmSpace() : next_address_(host_huge_page) {
  // Where addresses are limited, leave enough for the cores' stacks, and as much as GM has for the host's own arrays.
  constexpr uint64_t for_stacks = 544 << 20;
  for (reserved_ = uint64_t{256} << 30; reserved_ >= 8 * host_huge_page;) {
    const uint64_t wanted = 2 * reserved_ + for_stacks;
    auto* area = static_cast<uint8_t*>(map_nothing(nullptr, wanted));
    if (area == MAP_FAILED) {
      reserved_ = reserved_ / 8 * 7 / host_huge_page * host_huge_page;
      continue;
    }
    munmap(area + reserved_ + host_huge_page, wanted - reserved_ - host_huge_page);
    base_ = reinterpret_cast<uint8_t*>(isa::round_up<uintptr_t>(reinterpret_cast<uintptr_t>(area), host_huge_page));
    capacity_ = reserved_;
    return;
  }
  throw InputError("cannot reserve addresses for GM. " + address_limit_advice());
}

GmSpace::~GmSpace() { munmap(base_, reserved_); }

uint64_t GmSpace::mapped_end(const GmAllocation& allocation) {
  return isa::round_up(std::max(allocation.end() + 64, allocation.padded_end()), unit_bytes);
}

// Addresses are reused as late as possible, so that a stale pointer finds nothing.
uint64_t GmSpace::free_address(uint64_t span) {
  for (uint64_t address : {next_address_, host_huge_page}) {
    for (auto next = allocations_.lower_bound(address); address + span <= reserved_; ++next) {
      if (next == allocations_.end() || address + span <= next->first) return address;
      address = mapped_end(next->second) + unit_bytes;
    }
  }
  return 0;
}

uint8_t* GmSpace::allocate(uint64_t bytes, std::string name, GmTraits traits) {
  if (used_ > capacity_ || bytes > capacity_ - used_) return nullptr;
  if (!traits.device_only && bytes > 32 * host_huge_page && bytes > host_bytes_available()) return nullptr;
  const uint64_t mapped = mapped_end({.bytes = bytes, .traits = traits});
  const uint64_t address = free_address(mapped + unit_bytes);
  if (address == 0) return nullptr;
  if (!traits.device_only && mprotect(base_ + address, mapped, PROT_READ | PROT_WRITE) != 0) return nullptr;
  if (mapped >= host_huge_page) madvise(base_ + address, mapped, MADV_HUGEPAGE);

  const GmAllocation& made = allocations_[address] = {address, bytes, ++allocations_made_, std::move(name), traits};
  next_address_ = address + mapped + unit_bytes;
  units_.resize(std::max<uint64_t>(units_.size(), next_address_ / unit_bytes));
  used_ += bytes;
  if (!traits.device_only) {
    fill(made, {address, address + mapped});
    set_units({address, address + mapped}, opened);
    mark_written({address, made.end()});
  }
  return base_ + address;
}

bool GmSpace::release(const void* pointer) {
  const auto found = allocations_.find(address_of(pointer));
  if (found == allocations_.end()) return false;
  const ByteRange mapped{found->first, mapped_end(found->second)};
  close();
  map_nothing(base_ + mapped.begin, mapped.size());
  set_units(mapped, 0, opened | filled | written);
  written_.erase(mapped);
  used_ -= found->second.bytes;
  allocations_.erase(found);
  return true;
}

void GmSpace::set_workspace(const void* pointer, uint64_t system_bytes, std::string size_file, int size_line) {
  const auto found = allocations_.find(address_of(pointer));
  if (found == allocations_.end() || found->second.bytes < system_bytes) return;
  found->second.system_bytes = system_bytes;
  found->second.size_file = std::move(size_file);
  found->second.size_line = size_line;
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
