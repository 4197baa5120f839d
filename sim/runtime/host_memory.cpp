#include "sim/runtime/host_memory.h"

#include <sys/mman.h>

namespace aivsim::runtime {
namespace {

constexpr size_t freed_ranges_kept = 256;

/// The spare bytes keep a pointer just past one range from being the start of the next.
size_t mapped_bytes(size_t bytes) { return bytes + 64; }

}  // namespace

void* HostMemory::allocate(size_t bytes) {
  if (mapped_bytes(bytes) < bytes) return nullptr;
  void* pointer = ::mmap(nullptr, mapped_bytes(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pointer == MAP_FAILED) return nullptr;
  const auto start = reinterpret_cast<uintptr_t>(pointer);
  ranges_[start] = {start, bytes};
  return pointer;
}

bool HostMemory::release(void* pointer) {
  const auto found = ranges_.find(reinterpret_cast<uintptr_t>(pointer));
  if (found == ranges_.end() || found->second.freed) return false;
  found->second.freed = true;
  ::madvise(pointer, mapped_bytes(found->second.bytes), MADV_DONTNEED);
  ::mprotect(pointer, mapped_bytes(found->second.bytes), PROT_NONE);
  freed_.push_back(found->first);
  if (freed_.size() > freed_ranges_kept) {
    const Range oldest = ranges_.extract(freed_.front()).mapped();
    ::munmap(reinterpret_cast<void*>(oldest.start), mapped_bytes(oldest.bytes));
    freed_.pop_front();
  }
  return true;
}

const HostMemory::Range* HostMemory::find(const void* pointer) const {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const auto above = ranges_.upper_bound(address);
  if (above == ranges_.begin()) return nullptr;
  const Range& range = std::prev(above)->second;
  return address - range.start < mapped_bytes(range.bytes) ? &range : nullptr;
}

}  // namespace aivsim::runtime
