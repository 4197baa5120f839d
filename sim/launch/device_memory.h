// The GM allocations of one launch, which can be put back as they were before it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/gm_space.h"

namespace aivsim::launch {

class DeviceMemory {
 public:
  DeviceMemory(models::GmSpace& gm, bool zeroed);
  ~DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;

  /// What an allocation holds beyond its contents.
  std::byte background() const { return background_; }

  /// It starts with `contents`, which must outlive this object. Throws InputError, starting with `place`.
  uint8_t* allocate(const std::string& name, uint64_t bytes, std::span<const std::byte> contents,
                    const std::string& place);
  /// The same for contents that are about to go.
  uint8_t* allocate_copy(const std::string& name, uint64_t bytes, std::span<const std::byte> contents,
                         const std::string& place);
  /// `bytes` include the system's part.
  uint8_t* allocate_workspace(const std::string& name, uint64_t bytes, const std::string& place);

  void restore();

 private:
  struct Allocation {
    uint8_t* address;
    uint64_t bytes;
    std::span<const std::byte> contents;
    /// Only the kernel changes it, so GM knows which bytes to put back.
    bool is_kernels_own = false;
    bool is_filled_on_use = false;
  };

  uint8_t* add(Allocation allocation, const std::string& name, const std::string& place);
  void clear_written(models::ByteRange range);

  models::GmSpace& gm_;
  std::byte background_;
  std::vector<Allocation> allocations_;
  std::vector<std::vector<std::byte>> copies_;
};

}  // namespace aivsim::launch
