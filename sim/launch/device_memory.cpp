#include "sim/launch/device_memory.h"

#include <algorithm>

#include "isa/machine.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {

DeviceMemory::DeviceMemory(models::GmSpace& gm, bool zeroed)
    : gm_(gm), background_(zeroed ? std::byte{0} : std::byte{isa::poison_byte}) {}

DeviceMemory::~DeviceMemory() {
  for (const Allocation& allocation : allocations_) gm_.release(allocation.address);
}

uint8_t* DeviceMemory::allocate(const std::string& name, uint64_t bytes, std::span<const std::byte> contents,
                                const std::string& place) {
  uint8_t* address = gm_.allocate(bytes, name, {.zeroed = background_ == std::byte{0}});
  if (address == nullptr) {
    reject(place, "`{}` takes {} bytes, more than is left of the chip's or the host's memory", name, bytes);
  }
  std::copy(contents.begin(), contents.end(), reinterpret_cast<std::byte*>(address));
  gm_.mark_unwritten({gm_.address_of(address) + contents.size(), gm_.address_of(address) + bytes});
  allocations_.push_back({address, bytes, contents});
  return address;
}

uint8_t* DeviceMemory::allocate_copy(const std::string& name, uint64_t bytes, std::span<const std::byte> contents,
                                     const std::string& place) {
  uint8_t* address = allocate(name, bytes, copies_.emplace_back(contents.begin(), contents.end()), place);
  allocations_.back().is_kernels_own = true;
  return address;
}

// A workspace has 16 MB, of which most kernels write none.
void DeviceMemory::clear_written(models::ByteRange range) {
  while (!range.empty()) {
    models::ByteRange gap = gm_.first_unwritten(range);
    if (gap.empty()) gap = {range.end, range.end};
    std::fill(gm_.pointer_to(range.begin), gm_.pointer_to(gap.begin), std::to_integer<uint8_t>(background_));
    range.begin = gap.end;
  }
}

void DeviceMemory::restore() {
  for (const auto& [address, bytes, contents, is_kernels_own] : allocations_) {
    std::copy(contents.begin(), contents.end(), reinterpret_cast<std::byte*>(address));
    const models::ByteRange rest = gm_.range_of(address + contents.size(), bytes - contents.size());
    if (is_kernels_own) {
      clear_written(rest);
    } else {
      std::fill_n(address + contents.size(), rest.size(), std::to_integer<uint8_t>(background_));
    }
    gm_.mark_unwritten(rest);
  }
}

}  // namespace aivsim::launch
