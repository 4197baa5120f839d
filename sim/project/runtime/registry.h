// What the static initializers of op_host have announced in this process.
#pragma once

#include <map>
#include <string>

#include "aivsim/tiling_layout.h"

namespace aivsim::project {

struct Registry {
  /// By the first argument of REGISTER_TILING_DATA_CLASS.
  std::map<std::string, TilingField> tiling_classes;
};

Registry& registry();

}  // namespace aivsim::project
