// Tells what a file is, by its name and its first bytes.
#pragma once

#include "sim/common/outputs.h"

namespace aivsim {

/// By its name: a C++ or Ascend C source, or a header.
bool is_source_code(const std::filesystem::path& path);

/// Whether this existing file plainly is something else than an output of this kind.
bool is_of_another_kind(const std::filesystem::path& path, OutputKind kind);

/// "a JSON report of aivsim".
const char* description_of(OutputKind kind);

}  // namespace aivsim
