// The bytes that one copy or fill of the host moves. Its ranges must be sound.
#pragma once

#include "sim/runtime/host_call.h"

namespace aivsim::runtime {

class Transfer {
 public:
  explicit Transfer(const HostCall& call) : call_(call), gm_(call.chip().gm()) {}

  void copy(void* destination, const void* source, size_t bytes);
  void fill(void* destination, int value, size_t bytes);
  /// Reports its races, and queues it if it has a stream.
  void submit(std::optional<aclrtStream> stream);

 private:
  struct PinnedUse {
    const void* pointer;
    size_t bytes;
    bool writes;
  };

  void use(const void* pointer, size_t bytes, bool writes);

  const HostCall& call_;
  models::GmSpace& gm_;
  TaskFootprint footprint_;
  std::vector<PinnedUse> pinned_;
  bool has_pageable_memory_ = false;
};

}  // namespace aivsim::runtime
