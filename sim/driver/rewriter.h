// Turns preprocessed Ascend C into C++, as aivsim/launch.h describes. Every token stays on its line.
#pragma once

#include <set>
#include <string>

#include "sim/driver/compiler.h"
#include "sim/source/tokens.h"

namespace aivsim {

/// Most sources are compiled whole. One whose host code depends on the device's macros is compiled in two halves.
enum class Half { both, device, host };

struct RewriteOptions {
  Half half = Half::both;
  /// Entries that some source launches through aclrtlaunch_NAME.h.
  std::set<std::string> launched_by_name;
  KernelFlags kernels;
};

/// What cannot be simulated becomes a static_assert that starts with "aivsim: ".
std::string rewrite(const Tokens& tokens, const RewriteOptions& options = {});

}  // namespace aivsim
