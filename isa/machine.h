// Sizes and names that the architecture fixes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "aivsim/call.h"

namespace aivsim::isa {

inline constexpr uint32_t ub_capacity = 196608;
/// Start of the last 8 KB of UB, which some APIs use as scratch.
inline constexpr uint32_t ub_reserved_tail = 188416;
inline constexpr uint32_t block_bytes = 32;
inline constexpr uint32_t repeat_bytes = 256;
inline constexpr uint32_t cache_line_bytes = 64;
inline constexpr uint32_t event_ids = 8;
inline constexpr uint32_t max_block_dim = 65535;
/// What UB and fresh GM hold: NaN in every floating-point type.
inline constexpr uint8_t poison_byte = 0xFF;

inline constexpr size_t pipe_count = 4;
inline constexpr std::array all_pipes{Pipe::scalar, Pipe::mte2, Pipe::vector, Pipe::mte3};

constexpr size_t index_of(Pipe pipe) { return static_cast<size_t>(pipe); }

/// As in HardEvent names and reports.
constexpr std::string_view name_of(Pipe pipe) {
  return std::array<std::string_view, pipe_count>{"S", "MTE2", "V", "MTE3"}[index_of(pipe)];
}

constexpr std::string_view name_of(DType type) {
  return std::array<std::string_view, 14>{"int4b_t",    "int8_t",   "uint8_t", "int16_t",  "uint16_t",
                                          "int32_t",    "uint32_t", "int64_t", "uint64_t", "half",
                                          "bfloat16_t", "float",    "double",  "other"}[static_cast<size_t>(type)];
}

inline constexpr std::array<uint8_t, 14> type_bits{4, 8, 8, 16, 16, 32, 32, 64, 64, 16, 16, 32, 64, 8};
constexpr uint32_t bits_of(DType type) { return type_bits[static_cast<size_t>(type)]; }

/// 1 for int4b_t, of which a byte holds two.
constexpr uint32_t bytes_of(DType type) { return (bits_of(type) + 7) / 8; }

template <typename T>
constexpr T round_up(T value, T unit) {
  return (value + unit - 1) / unit * unit;
}

}  // namespace aivsim::isa
