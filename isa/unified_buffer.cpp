#include "isa/unified_buffer.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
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

  bool is_clear_in(const uint64_t* bitmap) const {
    uint64_t found = (bitmap[first] & first_bits) | (bitmap[last] & last_bits);
    for (uint64_t word = first + 1; word < last; ++word) found |= bitmap[word];
    return found == 0;
  }

  void fill_in(uint64_t* bitmap, bool bit) const {
    const uint64_t fill = bit ? ~uint64_t{0} : 0;
    bitmap[first] = (bitmap[first] & ~first_bits) | (fill & first_bits);
    bitmap[last] = (bitmap[last] & ~last_bits) | (fill & last_bits);
    if (last > first + 1) std::memset(&bitmap[first + 1], bit ? 0xFF : 0, (last - first - 1) * sizeof(uint64_t));
  }
};

}  // namespace

UbMemory::UbMemory(uint8_t* home) : bytes_(home) { forget(); }

UbMemory::~UbMemory() {
  if (is_exposed_) munmap(bytes_, ub_capacity + ub_guard_bytes);
}

uint8_t* UbMemory::exposed(uint64_t address) {
  if (!is_exposed_) bytes_ = static_cast<uint8_t*>(std::memcpy(map_ub(), bytes_, ub_capacity));
  is_exposed_ = true;
  return at(address);
}

bool UbMemory::is_clean(uint64_t address, uint64_t length) const {
  return BitRange(address / 64, (address + length - 1) / 64 - address / 64 + 1).is_clear_in(unclean_.data());
}

bool UbMemory::all_defined(uint64_t address, uint64_t length) const {
  return length == 0 || is_clean(address, length) || BitRange(address, length).is_clear_in(undefined_.data());
}

void UbMemory::set_defined(uint64_t address, uint64_t length, bool defined) {
  if (length == 0 || (defined && is_clean(address, length))) return;
  if (!defined) has_spread_ = true;
  const BitRange range(address, length);
  range.fill_in(undefined_.data(), !defined);
  BitRange(range.first, range.last - range.first + 1).fill_in(unclean_.data(), !defined);
  for (const uint64_t word : {range.first, range.last}) {
    if (undefined_[word] != 0) unclean_[word / 64] |= uint64_t{1} << word % 64;
  }
}

uint64_t UbMemory::find(bool defined, uint64_t begin, uint64_t end) const {
  for (uint64_t at = begin; at < end; at = at / 64 * 64 + 64) {
    const uint64_t bits = (defined ? ~undefined_[at / 64] : undefined_[at / 64]) >> at % 64;
    if (bits != 0) return std::min(end, at + std::countr_zero(bits));
  }
  return end;
}

void UbMemory::forget() {
  unclean_.fill(~uint64_t{0});
  undefined_.fill(~uint64_t{0});
}

void UbMemory::poison() { std::memset(bytes_, poison_byte, ub_capacity); }

}  // namespace aivsim::isa
