// The numbers of one chip. The files in models/chips say what each means and where it comes from.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "isa/vector/instruction.h"

namespace aivsim::models {

inline constexpr uint32_t max_cores = 48;
inline constexpr uint32_t max_queue_depth = 256;
inline constexpr uint32_t max_misses_in_flight = 8;

struct ChipParameters {
  /// "910B2", or a user's file name.
  std::string name;
  /// The built-in chip that it is, or starts from.
  std::string base;
  uint32_t cores = 0;
  uint32_t clock_mhz = 0;
  uint32_t l2_mib = 0;
  uint32_t hbm_gib = 0;

  struct Launch {
    double least_us, base_us, per_block_us, least_block_us;
    uint32_t next_block;
  } launch{};
  struct Scalar {
    uint32_t call, queue_call, buffer_call, pipe_operands, register_write;
    /// The kernel's own instructions.
    struct Code {
      uint32_t multiply, divide, float_arithmetic, float_divide, square_root, convert, branch;
      uint32_t issue_width, loads_ahead, load_issue, cache_latency;

      bool operator==(const Code&) const = default;
    } code;
    uint32_t load_latency, store_issue, store_latency, miss_latency, misses_in_flight;
    uint32_t pipe_fetches, cold_fetches, cache_kib, cache_ways;
  } scalar{};
  struct Sync {
    uint32_t flag, cross_core;
  } sync{};
  struct Dma {
    uint32_t queue_depth, interval, latency, read_bytes_per_cycle, write_bytes_per_cycle, window_kib;
  } dma{};
  struct L2 {
    double read_gb_per_s, write_gb_per_s, dirty_share;
    uint32_t read_latency, write_latency;
  } l2{};
  struct Hbm {
    double gb_per_s, write_cost, same_line_cost;
    uint32_t latency, channels, request_bytes;
  } hbm{};
  struct VectorCost {
    uint32_t latency;
    /// For elements of up to 16 bits, and for wider ones.
    std::array<uint32_t, 2> repeat;
  };
  struct Vector {
    uint32_t queue_depth, interval;
    std::array<VectorCost, isa::cost_class_count> costs;
  } vector{};
  double read_write_conflict = 0;

  double microseconds(double cycles) const { return cycles / clock_mhz; }
};

/// `chip` is a built-in name, also as the vendor spells it, or a TOML file; each override is KEY=VALUE. Throws
/// InputError.
ChipParameters load_chip(const std::string& chip, const std::vector<std::string>& overrides = {});

}  // namespace aivsim::models
