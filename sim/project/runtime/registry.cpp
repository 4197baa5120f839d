#include "sim/project/runtime/registry.h"

namespace aivsim::project {

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

HostFunctions& host_functions(const char* operator_name) { return registry().functions[operator_name]; }

bool register_operator(const char* name, const ops::OpDef& definition) {
  HostFunctions& functions = host_functions(name);
  if (definition.aivsim_infer_shape != nullptr) functions.infer_shape = definition.aivsim_infer_shape;
  if (definition.aivsim_core.aivsim_tiling != nullptr) functions.tiling = definition.aivsim_core.aivsim_tiling;
  return registry().operators.try_emplace(name, definition).second;
}

bool register_config(const char* name, const char* soc, const ops::OpAICoreConfig& config) {
  return registry().configs[name].try_emplace(soc, config).second;
}

}  // namespace aivsim::project
