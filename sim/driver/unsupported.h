#pragma once

#include <optional>
#include <string>

#include "sim/source/source.h"
#include "sim/source/tokens.h"

namespace aivsim {

/// If a compiler's error means that the source needs something that aivsim lacks, a sentence that names it.
std::optional<std::string> unsupported_reason(const std::string& error, const SourceLine& place, const Tokens* tokens);

/// The same for a symbol that a linker misses.
std::optional<std::string> unsupported_symbol_reason(const std::string& symbol);

}  // namespace aivsim
