#include "sim/runtime/host_memory.h"

#include <sys/mman.h>
#include <unistd.h>

namespace aivsim::runtime {
namespace {

constexpr size_t freed_ranges_kept = 256;

/// The spare bytes keep a pointer just past one range from being the start of the next.
size_t mapped_bytes(size_t bytes) { return bytes + 64; }

void protect(uintptr_t begin, uintptr_t end, int rights) {
  ::mprotect(reinterpret_cast<void*>(begin), end - begin, rights);
}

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
  reopen(pointer, found->second.bytes);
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

void HostMemory::close(const void* pointer, size_t bytes, bool copy_writes) {
  const Range* range = find(pointer);
  if (range == nullptr) return;
  const uintptr_t page = ::getpagesize();
  const auto first = reinterpret_cast<uintptr_t>(pointer);
  const uintptr_t last = first + bytes;
  const uintptr_t begin = (first + page - 1) / page * page;
  const uintptr_t end = (last == range->start + range->bytes ? last + page - 1 : last) / page * page;
  if (begin >= end) return;
  reopen(pointer, bytes);
  protect(begin, end, copy_writes ? PROT_NONE : PROT_READ);
  closed_[begin] = end;
}

bool HostMemory::reopen(const void* pointer, size_t bytes) {
  const auto begin = reinterpret_cast<uintptr_t>(pointer);
  const size_t before = closed_.size();
  auto next = closed_.upper_bound(begin);
  if (next != closed_.begin() && std::prev(next)->second > begin) --next;
  for (; next != closed_.end() && next->first < begin + bytes; next = closed_.erase(next)) {
    protect(next->first, next->second, PROT_READ | PROT_WRITE);
  }
  return closed_.size() != before;
}

void HostMemory::reopen_if(const std::function<bool(models::ByteRange)>& has_ended) {
  std::erase_if(closed_, [&](const auto& pages) {
    if (!has_ended({pages.first, pages.second})) return false;
    protect(pages.first, pages.second, PROT_READ | PROT_WRITE);
    return true;
  });
}

}  // namespace aivsim::runtime
