// Links objects with a build system's own libraries. Those can change unseen, so nothing is cached.
#pragma once

#include "sim/driver/toolchain.h"

namespace aivsim {

/// `inputs` are objects, libraries and flags, in their order. A shared library may leave symbols to its host, as a
/// Python module does. `name` stands in messages. Throws LinkError.
void link_with_runtime(const Words& inputs, bool shared, const std::filesystem::path& output,
                       const std::filesystem::path& name);

}  // namespace aivsim
