#pragma once

#include "sim/launch/launch_file.h"

namespace aivsim::launch {

/// Random values depend only on the fill, the type and `name`. Throws InputError.
Tensor filled(const Fill& fill, ElementType type, const Shape& shape, std::string_view name, const std::string& place);

}  // namespace aivsim::launch
