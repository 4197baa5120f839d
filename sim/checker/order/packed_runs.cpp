#include "sim/checker/order/packed_runs.h"

#include <bit>
#include <cstring>

namespace aivsim::checker {
namespace {

/// Seven bits to a byte, the lowest first.
void put_number(std::vector<uint8_t>& bytes, uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<uint8_t>(number | 0x80));
  bytes.push_back(static_cast<uint8_t>(number));
}

uint64_t take_number(const uint8_t*& byte) {
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    number |= uint64_t{*byte & 0x7Fu} << shift;
    if (*byte++ < 0x80) return number;
  }
}

}  // namespace

// A mask of the words that have changed, then each one's changed bits.
void PackedRuns::push_back(const GmRun& run) {
  static_assert(std::is_trivially_copyable_v<GmRun> && sizeof(Words) == sizeof(GmRun) && Words().size() <= 64);
  Words words;
  std::memcpy(words.data(), &run, sizeof run);
  uint64_t changed = 0;
  for (size_t word = 0; word < words.size(); ++word) changed |= uint64_t{words[word] != last_[word]} << word;
  put_number(bytes_, changed);
  for (; changed != 0; changed &= changed - 1) {
    const int word = std::countr_zero(changed);
    put_number(bytes_, words[word] ^ last_[word]);
  }
  last_ = words;
}

void PackedRuns::for_each(const std::function<void(const GmRun&)>& visit) const {
  GmRun run;
  Words words{};
  for (const uint8_t* byte = bytes_.data(); byte != bytes_.data() + bytes_.size();) {
    for (uint64_t changed = take_number(byte); changed != 0; changed &= changed - 1) {
      words[std::countr_zero(changed)] ^= take_number(byte);
    }
    std::memcpy(static_cast<void*>(&run), words.data(), sizeof words);
    visit(run);
  }
}

}  // namespace aivsim::checker
