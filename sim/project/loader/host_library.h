// The compiled op_host. It is only ever loaded by child processes.
#pragma once

#include <filesystem>

#include "sim/project/loader/tiling_run.h"

namespace aivsim::project {

/// Both throw InputError.
Catalogue read_catalogue(const std::filesystem::path& library);
TilingResult compute_tiling(const std::filesystem::path& library, const MatchedCall& matched, std::string& log);

}  // namespace aivsim::project
