#include "aivsim/fill.h"

#include <algorithm>

#include "aivsim/vector/lowering.h"
#include "isa/frame/block_state.h"
#include "isa/frame/dma.h"
#include "isa/frame/events.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {

void fill_gm(const GmFill& kind, GmRef to, DType type, uint64_t count, uint64_t bits, Loc loc) {
  using isa::Pipe;
  const ApiCall call(kind.api, loc);
  const UbRef tile = free_rest_of_ub(TPosition::VECCALC, loc);
  const uint64_t tile_bytes = std::min(tile.bytes, kind.tile_bytes);
  if (tile_bytes == 0) {
    stop({Code::ub_overflow, fmt::format("{} works in the free rest of UB, and none is left", kind.api),
          "call it before InitBuffer, or leave some of UB free"});
  }
  const uint32_t size = isa::bytes_of(type);
  // The device fills the tile while the last fill's copies may still read it, which is harmless for the same bytes.
  const uint64_t pattern = size == 2 ? bits << 16 | bits : bits;
  if (std::exchange(block_state().last_fill_bits, pattern) == pattern) isa::hand_over(Pipe::mte3, Pipe::vector);
  vec::unary(vec::Opcode::vector_dup, {tile, type}, {}, vec::counted(static_cast<int64_t>(tile_bytes / size)), bits);
  hand_over_by_pipe(Pipe::vector, Pipe::mte3);
  const uint64_t bytes = std::min(count, UINT64_MAX / size) * size;
  for (uint64_t done = 0; done < bytes; done += tile_bytes) {
    issue_dma(make_dma(advanced({Pipe::mte3, tile, to, type}, done, 0), 1, std::min(tile_bytes, bytes - done), 0, 0));
  }
  if (kind.ends_with_barrier) port().issue(isa::Barrier{Pipe::mte3}, isa::Origin::library);
}

}  // namespace aivsim::frame
