// What the static initializers of op_host have announced in this process.
#pragma once

#include <map>
#include <string>

#include "aivsim/tiling_layout.h"
#include "register/op_def_registry.h"

namespace aivsim::project {

struct Registry {
  /// These three are by operator name.
  std::map<std::string, ops::OpDef> operators;
  std::map<std::string, HostFunctions> functions;
  /// Configs from outside the OpDef, by chip.
  std::map<std::string, std::map<std::string, ops::OpAICoreConfig>> configs;
  /// By the first argument of REGISTER_TILING_DATA_CLASS.
  std::map<std::string, TilingField> tiling_classes;
};

Registry& registry();

}  // namespace aivsim::project
