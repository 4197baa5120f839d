#include "sim/runtime/transfer.h"

#include <cstring>

#include "models/unwritten_gm.h"

namespace aivsim::runtime {

void Transfer::use(const void* pointer, size_t bytes, bool writes) {
  models::ByteSet& used = writes ? footprint_.writes : footprint_.reads;
  HostMemory& host_memory = HostCall::handles().host_memory;
  if (gm_.contains(pointer)) {
    const models::ByteRange range = gm_.range_of(pointer, bytes);
    gm_.open(isa::Footprint::of(range.begin, bytes));
    used.add(range);
    if (!writes) return;
    gm_.mark_written(range);
    call_.chip().note_host_write(pointer, bytes);
  } else if (host_memory.find(pointer) != nullptr) {
    const uint64_t begin = reinterpret_cast<uintptr_t>(pointer) | pinned_bit;
    host_memory.reopen(pointer, bytes);
    used.add({begin, begin + bytes});
    pinned_.push_back({pointer, bytes, writes});
  } else {
    has_pageable_memory_ = true;
  }
}

void Transfer::copy(void* destination, const void* source, size_t bytes) {
  use(source, bytes, false);
  // A copy within GM hands on what nobody wrote.
  std::vector<models::ByteRange> unwritten;
  if (gm_.contains(source) && gm_.contains(destination))
    unwritten = models::unwritten_runs(gm_, gm_.range_of(source, bytes));
  use(destination, bytes, true);
  std::memmove(destination, source, bytes);
  const uint64_t distance = gm_.address_of(destination) - gm_.address_of(source);
  for (const models::ByteRange run : unwritten) gm_.mark_unwritten({run.begin + distance, run.end + distance});
}

void Transfer::fill(void* destination, int value, size_t bytes) {
  use(destination, bytes, true);
  std::memset(destination, value, bytes);
}

void Transfer::submit(std::optional<aclrtStream> stream) {
  const StreamId id = stream ? HostCall::id_of(*stream) : nullptr;
  call_.submit(id, std::move(footprint_));
  if (!stream) return;
  // Such a call returns only when the copy has ended.
  if (has_pageable_memory_) return HostCall::wait_for(HostCall::handles().order.record(id));
  for (const PinnedUse& use : pinned_) HostCall::handles().host_memory.close(use.pointer, use.bytes, use.writes);
}

}  // namespace aivsim::runtime
