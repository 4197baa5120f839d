#include "isa/dma.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "aivsim/types.h"

namespace aivsim::isa {
namespace {

void pad_row(const Dma& dma, uint64_t row, const uint8_t* burst, UbMemory& ub) {
  const uint32_t element_bytes = bytes_of(dma.type);
  std::array<uint8_t, sizeof(uint64_t)> element{};
  if (dma.padding == Padding::first_element) {
    std::memcpy(element.data(), burst, std::min(element_bytes, dma.burst_bytes));
  } else if (dma.padding == Padding::value) {
    std::memcpy(element.data(), &dma.pad_bits, element.size());
  } else {
    element.fill(poison_byte);
  }
  const auto fill = [&](uint32_t begin, uint32_t end) {
    for (uint32_t offset = begin; offset < end; ++offset) *ub.at(row + offset) = element[offset % element_bytes];
    ub.set_defined(row + begin, end - begin, dma.padding != Padding::arbitrary);
  };
  fill(0, dma.left_pad);
  fill(dma.left_pad + dma.burst_bytes, dma.ub_row_bytes());
}

void load_bursts(const Dma& dma, UbMemory& ub) {
  const bool padded = dma.ub_row_bytes() != dma.burst_bytes;
  for (uint32_t index = 0; index < dma.bursts; ++index) {
    const uint64_t row = dma.ub.address + index * dma.ub_pitch;
    const uint8_t* burst = dma.gm.pointer + index * dma.gm_pitch;
    std::memcpy(ub.at(row + dma.left_pad), burst, dma.burst_bytes);
    ub.set_defined(row + dma.left_pad, dma.burst_bytes);
    if (padded) pad_row(dma, row, burst, ub);
  }
}

/// Integers wrap; floating-point types pass NaN on, as the Vector pipe does.
template <typename Wide>
Wide combined(Atomic atomic, Wide old_value, Wide new_value) {
  if (atomic == Atomic::add || std::isnan(old_value) || std::isnan(new_value)) return old_value + new_value;
  return atomic == Atomic::max ? std::max(old_value, new_value) : std::min(old_value, new_value);
}

template <typename T, typename Wide>
void combine_elements(Atomic atomic, uint8_t* gm, const uint8_t* ub, uint32_t bytes) {
  for (uint32_t offset = 0; offset + sizeof(T) <= bytes; offset += sizeof(T)) {
    T old_value, new_value;
    std::memcpy(&old_value, gm + offset, sizeof(T));
    std::memcpy(&new_value, ub + offset, sizeof(T));
    const auto result = static_cast<T>(combined(atomic, static_cast<Wide>(old_value), static_cast<Wide>(new_value)));
    std::memcpy(gm + offset, &result, sizeof(T));
  }
}

void store_burst(const Dma& dma, uint8_t* gm, const uint8_t* ub) {
  if (dma.atomic == Atomic::none) {
    std::memcpy(gm, ub, dma.burst_bytes);
    return;
  }
  switch (dma.atomic_type) {
    case DType::s8:
      return combine_elements<int8_t, int64_t>(dma.atomic, gm, ub, dma.burst_bytes);
    case DType::s16:
      return combine_elements<int16_t, int64_t>(dma.atomic, gm, ub, dma.burst_bytes);
    case DType::s32:
      return combine_elements<int32_t, int64_t>(dma.atomic, gm, ub, dma.burst_bytes);
    case DType::f16:
      return combine_elements<half, float>(dma.atomic, gm, ub, dma.burst_bytes);
    case DType::bf16:
      return combine_elements<bfloat16_t, float>(dma.atomic, gm, ub, dma.burst_bytes);
    default:
      return combine_elements<float, float>(dma.atomic, gm, ub, dma.burst_bytes);
  }
}

std::optional<uint32_t> store_bursts(const Dma& dma, const UbMemory& ub) {
  std::optional<uint32_t> undefined;
  for (uint32_t index = 0; index < dma.bursts; ++index) {
    auto row = static_cast<uint32_t>(dma.ub.address + index * dma.ub_pitch);
    store_burst(dma, dma.gm.pointer + index * dma.gm_pitch, ub.at(row));
    if (undefined || ub.all_defined(row, dma.burst_bytes)) continue;
    while (ub.is_defined(row)) ++row;
    undefined = row;
  }
  return undefined;
}

}  // namespace

std::array<Access, 2> accesses_of(const Dma& dma, uint64_t gm_address) {
  const Footprint in_ub = Footprint::of(dma.ub.address, dma.ub_row_bytes(), dma.bursts, dma.ub_pitch);
  const Footprint in_gm = Footprint::of(gm_address, dma.burst_bytes, dma.bursts, dma.gm_pitch);
  if (dma.pipe == Pipe::mte2) {
    return {{{in_ub, Space::ub, AccessKind::write, dma.type, 0, dma.ub.buffer},
             {in_gm, Space::gm, AccessKind::read, dma.type, 1}}};
  }
  const AccessKind kind = dma.atomic == Atomic::none ? AccessKind::write : AccessKind::atomic;
  return {{{in_gm, Space::gm, kind, dma.type}, {in_ub, Space::ub, AccessKind::read, dma.type, 1, dma.ub.buffer}}};
}

std::string narrow_bursts_help(const Dma& dma) {
  return fmt::format(
      "in UB each of these {} bursts starts on a new 32-byte block, and not after the {} bytes of the last; for "
      "elements that lie side by side there, use one burst of {} bytes{}",
      dma.bursts, dma.burst_bytes, dma.bytes(),
      dma.gm_pitch == dma.burst_bytes ? "" : ", and rearrange them with Gather, Brcb or GatherMask");
}

std::optional<uint32_t> execute(const Dma& dma, UbMemory& ub) {
  if (dma.pipe == Pipe::mte3) return store_bursts(dma, ub);
  load_bursts(dma, ub);
  return std::nullopt;
}

}  // namespace aivsim::isa
