#include "aivsim/tiling_data.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "isa/frame/dma.h"
#include "isa/port.h"

namespace aivsim::isa {

void load_tiling(void* copy, const void* gm, size_t bytes, Loc loc) {
  const ApiCall call("GET_TILING_DATA", loc);
  const auto size = static_cast<uint32_t>(bytes);
  const UbRef landing{0, size};
  const GmRef source{static_cast<uint8_t*>(const_cast<void*>(gm))};
  frame::issue_dma(frame::make_dma({Pipe::mte2, landing, source, DType::u8}, 1, size, 0, 0));
  hand_over(Pipe::mte2, Pipe::scalar);

  constexpr uint32_t word = sizeof(uint64_t);
  std::optional<uint32_t> unsent;
  for (uint32_t at = 0; at < size; at += word) {
    bool defined = true;
    port().load(UbRef{at, word}, DType::other, static_cast<uint8_t*>(copy) + at, std::min(word, size - at), &defined);
    if (!defined && !unsent) unsent = at;
  }
  if (unsent) {
    while (port().settled_ub().is_defined(*unsent)) ++*unsent;
    port().report({Code::uninitialized,
                   fmt::format("the kernel's tiling has {} bytes, but the host has written only {}", size, *unsent),
                   "use one definition of the struct on both sides, and copy all of it to GM"});
  }
  // To the kernel's first buffer, the tiling's bytes are as good as unwritten.
  const std::vector<uint8_t> poison(round_up(size, block_bytes), poison_byte);
  port().store(landing, DType::other, poison.data(), static_cast<uint32_t>(poison.size()), false);
  port().issue(Barrier{}, Origin::library);
}

}  // namespace aivsim::isa
