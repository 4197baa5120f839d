// Reads and writes a tiling's bytes by the names of its fields.
#pragma once

#include <span>
#include <string>

#include "aivsim/tiling_layout.h"
#include "sim/project/loader/operator_project.h"

namespace aivsim::project {

/// A layout for bytes of an unknown struct: one array of 32-bit `words`.
TilingField word_layout(size_t bytes);

/// For both, `bytes` must cover the layout.
std::string fields_as_json(const TilingField& layout, std::span<const std::byte> bytes);
/// Throws InputError for an unknown field, or a value that it cannot hold.
void override_field(const TilingField& layout, std::span<std::byte> bytes, const TilingOverride& change);

}  // namespace aivsim::project
