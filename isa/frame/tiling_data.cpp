#include "aivsim/tiling_data.h"

#include <algorithm>

#include "isa/port.h"

namespace aivsim::isa {

void load_tiling(void* copy, const void* gm, size_t bytes, Loc loc) {
  const ApiCall call("GET_TILING_DATA", loc, CallKind::free);
  constexpr size_t word = sizeof(uint64_t);
  auto* source = static_cast<uint8_t*>(const_cast<void*>(gm));
  for (size_t at = 0; at < bytes; at += word) {
    port().load(GmRef{source + at}, DType::other, static_cast<uint8_t*>(copy) + at, std::min(word, bytes - at));
  }
}

}  // namespace aivsim::isa
