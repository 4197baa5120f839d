#include "isa/unified_buffer.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace aivsim::isa {
namespace {

/// Unmapped bytes after UB, so that a raw pointer that leaves it faults.
constexpr size_t ub_guard_bytes = 1 << 20;

/// On a multiple of 4 GiB. It asks for one such place after another, since reserving a whole 4 GiB to cut one from
/// would fail under `ulimit -v`.
uint8_t* map_ub() {
  constexpr uintptr_t alignment = uintptr_t{1} << 32;
  constexpr uintptr_t places = uintptr_t{1} << 15;
  constexpr size_t kept = ub_capacity + ub_guard_bytes;
  static uintptr_t place = 0;
  for (uintptr_t tried = 0; tried < places; ++tried) {
    place = (place + 1) % places;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a hint, not a pointer
    void* area = mmap(reinterpret_cast<void*>(place * alignment), kept, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (area == MAP_FAILED) break;
    if (reinterpret_cast<uintptr_t>(area) % alignment == 0 &&
        mprotect(area, ub_capacity, PROT_READ | PROT_WRITE) == 0) {
      return static_cast<uint8_t*>(area);
    }
    munmap(area, kept);
  }
  throw std::bad_alloc();
}

/// The words of a bitmap that a non-empty range touches, and its bits in the outer two.
struct BitRange {
  uint64_t first, last, first_bits, last_bits;

  BitRange(uint64_t begin, uint64_t length)
      : first(begin / 64),
        last((begin + length - 1) / 64),
        first_bits(~uint64_t{0} << begin % 64),
        last_bits(~uint64_t{0} >> (63 - (begin + length - 1) % 64)) {
    if (first == last) first_bits = last_bits = first_bits & last_bits;
  }
};

}  // namespace

UbMemory::UbMemory() : bytes_(map_ub()) { forget(); }

UbMemory::~UbMemory() { munmap(bytes_, ub_capacity + ub_guard_bytes); }

bool UbMemory::all_defined(uint64_t address, uint64_t length) const {
  if (length == 0) return true;
  const BitRange range(address, length);
  uint64_t found = (undefined_[range.first] & range.first_bits) | (undefined_[range.last] & range.last_bits);
  for (uint64_t word = range.first + 1; word < range.last; ++word) found |= undefined_[word];
  return found == 0;
}

void UbMemory::set_defined(uint64_t address, uint64_t length, bool defined) {
  if (length == 0) return;
  const BitRange range(address, length);
  const uint64_t fill = defined ? 0 : ~uint64_t{0};
  undefined_[range.first] = (undefined_[range.first] & ~range.first_bits) | (fill & range.first_bits);
  undefined_[range.last] = (undefined_[range.last] & ~range.last_bits) | (fill & range.last_bits);
  if (range.last > range.first + 1) {
    std::memset(&undefined_[range.first + 1], defined ? 0 : 0xFF, (range.last - range.first - 1) * sizeof(uint64_t));
  }
}

void UbMemory::forget() { std::memset(undefined_.data(), 0xFF, sizeof undefined_); }

void UbMemory::poison() { std::memset(bytes_, poison_byte, ub_capacity); }

}  // namespace aivsim::isa
