#include "sim/launch/device_memory.h"

#include <algorithm>

#include "aivsim/constants.h"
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
  return add({nullptr, bytes, contents}, name, place);
}

uint8_t* DeviceMemory::allocate_copy(const std::string& name, uint64_t bytes, std::span<const std::byte> contents,
                                     const std::string& place) {
  return add({nullptr, bytes, copies_.emplace_back(contents.begin(), contents.end()), true}, name, place);
}

// Filling the system's part would take a tenth of a small run, so the model does it on first use.
uint8_t* DeviceMemory::allocate_workspace(const std::string& name, uint64_t bytes, const std::string& place) {
  constexpr uint64_t system_bytes = AscendC::RESERVED_WORKSPACE;
  if (bytes >= 2 * system_bytes) return allocate_copy(name, bytes, {}, place);
  uint8_t* const address = add({.bytes = bytes, .is_kernels_own = true, .is_filled_on_use = true}, name, place);
  gm_.open(isa::Footprint::of(gm_.address_of(address) + system_bytes, bytes - system_bytes + 1));
  return address;
}

uint8_t* DeviceMemory::add(Allocation allocation, const std::string& name, const std::string& place) {
  const auto& [address, bytes, contents, is_kernels_own, is_filled_on_use] = allocation;
  allocation.address =
      gm_.allocate(bytes, name, {.device_only = is_filled_on_use, .zeroed = background_ == std::byte{0}});
  if (address == nullptr) {
    reject(place, "`{}` takes {} bytes, more than is left of the chip's or the host's memory", name, bytes);
  }
  const uint64_t start = gm_.address_of(address);
  std::copy(contents.begin(), contents.end(), reinterpret_cast<std::byte*>(address));
  gm_.mark_unwritten({start + contents.size(), start + bytes});
  return allocations_.emplace_back(allocation).address;
}

// A workspace has 16 MB, of which most kernels write none.
void DeviceMemory::clear_written(models::ByteRange range) {
  while (!range.empty()) {
    models::ByteRange gap = gm_.first_unwritten(range);
    if (gap.empty()) gap = {range.end, range.end};
    if (gap.begin > range.begin) gm_.open(isa::Footprint::of(range.begin, gap.begin - range.begin));
    std::fill(gm_.pointer_to(range.begin), gm_.pointer_to(gap.begin), std::to_integer<uint8_t>(background_));
    range.begin = gap.end;
  }
}

void DeviceMemory::restore() {
  for (const auto& [address, bytes, contents, is_kernels_own, is_filled_on_use] : allocations_) {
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
