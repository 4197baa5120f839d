#include "sim/launch/device_memory.h"

#include <algorithm>

#include "isa/machine.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {

DeviceMemory::DeviceMemory(models::GmSpace& gm, bool zeroed)
    : gm_(gm), background_(zeroed ? std::byte{0} : std::byte{isa::poison_byte}) {}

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
  return allocate(name, bytes, copies_.emplace_back(contents.begin(), contents.end()), place);
}

void DeviceMemory::restore() {
  for (const auto& [address, bytes, contents] : allocations_) {
    std::copy(contents.begin(), contents.end(), reinterpret_cast<std::byte*>(address));
    std::fill(address + std::min<uint64_t>(contents.size(), bytes), address + bytes,
              std::to_integer<uint8_t>(background_));
    gm_.mark_unwritten({gm_.address_of(address) + contents.size(), gm_.address_of(address) + bytes});
  }
}

}  // namespace aivsim::launch
