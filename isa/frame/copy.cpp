// The copies that are one instruction.
#include <algorithm>

#include "aivsim/pipe.h"
#include "isa/frame/dma.h"
#include "isa/frame/events.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

using isa::block_bytes;

constexpr uint32_t most_bursts = 4095;

bool into_ub(const Transfer& ends) { return ends.pipe == isa::Pipe::mte2; }

void require_within_ub(uint64_t bytes) {
  if (bytes <= isa::ub_capacity) return;
  rarely([=] {
    stop({Code::out_of_bounds,
          fmt::format("{} moves {} bytes at once, and all of UB has {}", api_name(), bytes, isa::ub_capacity),
          "copy one tile at a time, and check that the length has not become negative"});
  });
}

[[gnu::always_inline]] inline void issue_blocks(const Transfer& ends, const AscendC::DataCopyParams& params) {
  check_at_most("blockCount", params.blockCount, most_bursts);
  const uint64_t burst = uint64_t{params.blockLen} * block_bytes;
  const uint64_t excess = reinterpret_cast<uintptr_t>(ends.gm.pointer) & (isa::bytes_of(ends.type) - 1);
  if (excess != 0 && burst * params.blockCount != 0) {
    rarely([&ends, excess] {
      stop({Code::misaligned,
            fmt::format("the GM address of {} lies {} bytes into an element of {}", api_name(), excess,
                        isa::name_of(ends.type)),
            "add offsets after the cast to the element type, or use DataCopyPad, which takes any address"});
    });
  }
  const uint64_t src_pitch = burst + uint64_t{params.srcStride} * block_bytes;
  const uint64_t dst_pitch = burst + uint64_t{params.dstStride} * block_bytes;
  issue_dma(make_dma(ends, params.blockCount, burst, into_ub(ends) ? src_pitch : dst_pitch,
                     into_ub(ends) ? dst_pitch : src_pitch));
}

void issue_blocks(UbRef dst, UbRef src, DType type, const AscendC::DataCopyParams& params) {
  check_at_most("blockCount", params.blockCount, most_bursts);
  issue_ub_copy(dst, src, type, params);
}

uint8_t padding_bytes(const char* field, uint8_t elements, DType type) {
  const uint32_t most = block_bytes / isa::bytes_of(type);
  check_at_most(field, elements, most, "pad by at most 32 bytes on each side, and fill the rest with Duplicate");
  return static_cast<uint8_t>(std::min<uint32_t>(elements, most) * isa::bytes_of(type));
}

void add_padding(isa::Dma& dma, const AscendC::DataCopyPadParams& pad) {
  dma.left_pad = padding_bytes("leftPadding", pad.leftPadding, dma.type);
  dma.right_pad = padding_bytes("rightPadding", pad.rightPadding, dma.type);
  std::optional<uint64_t>& pad_register = port().sticky.pad_bits;
  if (pad.isPad) {
    pad_register = pad.paddingValue;
    port().write_registers(1);
  }
  if (dma.left_pad == 0 && dma.right_pad == 0) return;
  dma.padding = pad_register ? isa::Padding::value : isa::Padding::arbitrary;
  dma.pad_bits = pad_register.value_or(0);
  if (pad.isPad && pad.paddingValue != 0 && isa::bits_of(dma.type) == 64) {
    port().report({Code::bad_argument, "DataCopyPad pads 64-bit elements only with 0 on A2",
                   "pad with 0, and write other values with SetValue"});
  }
}

}  // namespace

isa::Dma make_dma(const Transfer& ends, uint32_t bursts, uint64_t burst_bytes, uint64_t gm_pitch, uint64_t ub_pitch) {
  if (bursts != 0) require_within_ub(burst_bytes);
  return {.pipe = ends.pipe,
          .type = ends.type,
          .gm = ends.gm,
          .ub = ends.ub,
          .bursts = bursts,
          .burst_bytes = static_cast<uint32_t>(burst_bytes),
          .gm_pitch = gm_pitch,
          .ub_pitch = ub_pitch};
}

void issue_dma(isa::Dma dma) {
  const bool out = dma.pipe == isa::Pipe::mte3;
  if (dma.bytes() != 0) require_aligned(dma.ub, dma.type, out ? "source" : "destination");
  if (out) {
    dma.atomic = port().sticky.atomic;
    dma.atomic_type = port().sticky.atomic_type;
  }
  port().issue(dma);
}

Transfer advanced(Transfer ends, uint64_t gm_bytes, uint64_t ub_bytes) {
  ends.gm.pointer = reinterpret_cast<uint8_t*>(reinterpret_cast<uintptr_t>(ends.gm.pointer) + gm_bytes);
  ends.ub.address += static_cast<uint32_t>(ub_bytes);
  ends.ub.bytes -= static_cast<uint32_t>(std::min<uint64_t>(ub_bytes, ends.ub.bytes));
  return ends;
}

uint16_t blocks_of_count(uint64_t bytes, DType type) {
  require_within_ub(bytes);
  if (bytes % block_bytes != 0) {
    const auto elements = [&](uint64_t length) { return length * 8 / isa::bits_of(type); };
    rarely([=] {
      port().report(
          {Code::truncated_copy,
           fmt::format("{} moves whole 32-byte blocks, so it copies {} of these {} elements and drops the last {}",
                       api_name(), elements(bytes - bytes % block_bytes), elements(bytes),
                       elements(bytes % block_bytes)),
           fmt::format("use DataCopyPad, which counts bytes, or round the count up to a multiple of {}",
                       elements(block_bytes))});
    });
  }
  return static_cast<uint16_t>(bytes / block_bytes);
}

void copy_bytes(const Transfer& ends, uint64_t bytes, Loc loc) {
  const ApiCall call("DataCopy", loc);
  issue_blocks(ends, {1, blocks_of_count(bytes, ends.type), 0, 0});
}

void copy_bytes(UbRef dst, UbRef src, DType type, uint64_t bytes, Loc loc) {
  const ApiCall call("DataCopy", loc);
  issue_blocks(dst, src, type, {1, blocks_of_count(bytes, type), 0, 0});
}

void copy_blocks(const Transfer& ends, const AscendC::DataCopyParams& params, Loc loc) {
  const ApiCall call("DataCopy", loc);
  issue_blocks(ends, params);
}

void copy_blocks(UbRef dst, UbRef src, DType type, const AscendC::DataCopyParams& params, Loc loc) {
  const ApiCall call("DataCopy", loc);
  issue_blocks(dst, src, type, params);
}

void copy_padded(const Transfer& ends, const AscendC::DataCopyExtParams& params, const AscendC::DataCopyPadParams& pad,
                 Loc loc) {
  const ApiCall call("DataCopyPad", loc);
  check_at_most("blockCount", params.blockCount, most_bursts);
  if (params.blockLen % isa::bytes_of(ends.type) != 0) {
    port().report({Code::bad_argument,
                   fmt::format("blockLen is {} bytes, which is not a whole number of {} elements", params.blockLen,
                               isa::name_of(ends.type)),
                   "DataCopyPad counts bytes: multiply the number of elements by their size"});
  }
  isa::Dma dma = make_dma(ends, params.blockCount, params.blockLen, 0, 0);
  if (into_ub(ends)) add_padding(dma, pad);
  const uint64_t gm_gap = into_ub(ends) ? params.srcStride : params.dstStride;
  const uint64_t ub_gap = into_ub(ends) ? params.dstStride : params.srcStride;
  dma.gm_pitch = params.blockLen + gm_gap;
  dma.ub_pitch = isa::round_up(dma.ub_row_bytes(), block_bytes) + ub_gap * block_bytes;
  issue_dma(dma);
}

void set_pad_value(uint64_t bits, Loc loc) {
  const ApiCall call("SetPadValue", loc, CallKind::free);
  port().sticky.pad_bits = bits;
  port().write_registers(1);
}

void spill(GmRef to, UbRef from, DType type, const AscendC::DataCopyParams& params, Loc loc) {
  using isa::Pipe;
  const ApiCall call("WriteSpmBuffer", loc);
  hand_over_by_pipe(Pipe::vector, Pipe::mte3);
  hand_over_by_pipe(Pipe::mte2, Pipe::mte3);
  issue_blocks({Pipe::mte3, from, to, type}, params);
  hand_over_by_pipe(Pipe::mte3, Pipe::mte2);
  hand_over_by_pipe(Pipe::mte3, Pipe::vector);
}

void unspill(UbRef to, GmRef from, DType type, const AscendC::DataCopyParams& params, Loc loc) {
  using isa::Pipe;
  const ApiCall call("ReadSpmBuffer", loc);
  hand_over_by_pipe(Pipe::vector, Pipe::mte2);
  issue_blocks({Pipe::mte2, to, from, type}, params);
  hand_over_by_pipe(Pipe::mte2, Pipe::vector);
  hand_over_by_pipe(Pipe::mte2, Pipe::mte3);
}

}  // namespace aivsim::frame
