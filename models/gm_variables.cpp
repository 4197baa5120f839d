#include "models/gm_variables.h"

#include <cstring>
#include <vector>

#include "isa/scalar/compiled_code.h"

namespace aivsim::models {
namespace {

std::vector<isa::GmVariable*>& loaded_gm_variables() {
  static auto* const variables = new std::vector<isa::GmVariable*>;
  return *variables;
}

}  // namespace

void place_gm_variables(GmSpace& gm) {
  for (isa::GmVariable* variable : loaded_gm_variables()) {
    const GmAllocation* held = gm.find(gm.address_of(variable->address));
    if (held != nullptr && held->name == variable->name) continue;
    variable->address = gm.allocate(variable->bytes, variable->name);
    if (variable->address != nullptr) std::memcpy(variable->address, variable->initial, variable->bytes);
  }
}

}  // namespace aivsim::models

void aivsim::isa::aivsim_add_gm_variable(GmVariable* variable) { models::loaded_gm_variables().push_back(variable); }
