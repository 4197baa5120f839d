// What the operations share to reach the basic API's lowerings.
#pragma once

#include "isa/highlevel/ops.h"
#include "isa/vector/lower/issue.h"

namespace aivsim::highlevel {

using vec::Opcode;

inline constexpr uint32_t max_repeats = vec::most_repeats;

/// Costs Scalar what one call of a basic API does. The instruction still belongs to the high-level call.
inline void charge_call() { const isa::ApiCall call("", {}, isa::CallKind::composite); }

/// The bits of `value` as an element. An integer that is out of range wraps.
uint64_t element_bits(DType type, double value);

/// The type in which a move treats elements of this size.
constexpr DType unsigned_like(DType type) { return isa::bits_of(type) == 32 ? DType::u32 : DType::u16; }

/// These write the mask registers only where they differ.
void use_count(uint32_t count);
void use_lanes(uint32_t first, uint32_t count);

}  // namespace aivsim::highlevel
