// The numbers of one chip. The files in models/chips say what each means and where it comes from.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "isa/vector/instruction.h"

namespace aivsim::models {

inline constexpr uint32_t max_cores = 48;

struct ChipParameters {
  /// "910B2", or a user's file name.
  std::string name;
  /// The built-in chip that it is, or starts from.
  std::string base;
  uint32_t cores = 0;
  uint32_t clock_mhz = 0;
  uint32_t l2_mib = 0;
  uint32_t hbm_gib = 0;

  double microseconds(double cycles) const { return cycles / clock_mhz; }
};

/// `chip` is a built-in name or a TOML file; each override is KEY=VALUE. Throws InputError.
ChipParameters load_chip(const std::string& chip, const std::vector<std::string>& overrides = {});

}  // namespace aivsim::models
