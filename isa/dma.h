// A copy between GM and UB: the one instruction of MTE2 and MTE3.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "isa/access.h"
#include "isa/unified_buffer.h"

namespace aivsim::isa {

enum class Atomic : uint8_t { none, add, max, min };

/// What a copy into UB puts beside each burst, up to the next 32-byte boundary.
enum class Padding : uint8_t { first_element, value, arbitrary };

struct Dma {
  Pipe pipe = Pipe::mte2;
  DType type = DType::u8;
  GmRef gm;
  UbRef ub;
  /// With no bursts or no bytes the copy moves nothing.
  uint32_t bursts = 1;
  uint32_t burst_bytes = 0;
  /// Start to start, in bytes.
  uint64_t gm_pitch = 0;
  uint64_t ub_pitch = 0;

  /// MTE2: bytes of padding before each burst, and the least after it.
  uint8_t left_pad = 0;
  uint8_t right_pad = 0;
  Padding padding = Padding::first_element;
  uint64_t pad_bits = 0;

  /// MTE3: how the bytes combine with GM, as elements of `atomic_type`.
  Atomic atomic = Atomic::none;
  DType atomic_type = DType::f32;

  /// The polling of a software barrier, which races by design and may carry unwritten bytes.
  bool polling = false;

  uint64_t bytes() const { return uint64_t{bursts} * burst_bytes; }
  /// The UB bytes that one burst touches.
  uint32_t ub_row_bytes() const {
    return pipe == Pipe::mte2 ? round_up(left_pad + burst_bytes + right_pad, block_bytes) : burst_bytes;
  }
};

/// The destination, then the source, which mean nothing if the copy has no bytes. `gm_address` is the simulated address
/// of `dma.gm`.
std::array<Access, 2> accesses_of(const Dma& dma, uint64_t gm_address);

/// What to tell someone who expected bursts that are no multiple of 32 bytes to lie side by side in UB.
std::string narrow_bursts_help(const Dma& dma);

/// Moves the values. Returns the UB address of the first undefined byte that went to GM, if one did.
std::optional<uint32_t> execute(const Dma& dma, UbMemory& ub);

}  // namespace aivsim::isa
