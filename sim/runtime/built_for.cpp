#include "sim/runtime/built_for.h"

#include <fmt/core.h>
#include <strings.h>

#include "aivsim/launch.h"
#include "isa/input_error.h"
#include "sim/runtime/simulation.h"

namespace aivsim::runtime {
namespace {

std::string& soc_of_build() {
  static std::string soc;
  return soc;
}

}  // namespace

void built_for(const char* soc_version) {
  // These name every 910B.
  if (::strcasecmp(soc_version, "Ascend910B") == 0 || ::strcasecmp(soc_version, "dav-2201") == 0) return;
  if (soc_of_build().empty()) soc_of_build() = soc_version;
  if (Simulation::has_started()) Simulation::instance().follow_build();
}

std::optional<std::string> chip_of_build() {
  if (soc_of_build().empty()) return std::nullopt;
  try {
    return models::load_chip(soc_of_build(), {}).name;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<std::string> note_on_build(const std::string& running_chip) {
  if (soc_of_build().empty() || chip_of_build()) return std::nullopt;
  return fmt::format(
      "The build asked for {}, which aivsim does not model. The kernels were compiled for and ran on a {}.",
      soc_of_build(), running_chip);
}

}  // namespace aivsim::runtime
