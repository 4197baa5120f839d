#include "sim/project/runtime/registry.h"

namespace aivsim::project {

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

}  // namespace aivsim::project
