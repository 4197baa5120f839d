// A launch's parameters and attributes, as formulas and reference commands see them.
#pragma once

#include "sim/launch/kernel.h"

namespace aivsim::launch {

/// Of two with one name, an argument passed by value hides an attribute, which hides a parameter.
Constants formula_constants(const LaunchFile& file, const Attributes& attributes);

/// One JSON object. Infinities and NaN are spelt as Python reads them.
std::string params_json(const LaunchFile& file, const Attributes& attributes);

}  // namespace aivsim::launch
