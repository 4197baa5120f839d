// Spares clang the system's and the API's headers, with which nearly every source begins.
#pragma once

#include "sim/driver/cache.h"
#include "sim/driver/toolchain.h"

namespace aivsim {

/// Preprocessed text, parted where the user's first token stands.
struct PartedUnit {
  std::string headers;
  std::string rest;
};

PartedUnit part_at_user_code(std::string_view text);

/// The flags that stand in for these headers under `command`. There are none the first time that they are met, since
/// one use does not repay the work.
Words precompiled(const std::string& headers, const Words& command, const Toolchain& toolchain, const Cache& cache);

}  // namespace aivsim
