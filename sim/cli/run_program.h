#pragma once

#include <string>
#include <vector>

#include "sim/driver/compiler.h"
#include "sim/runtime/options.h"

namespace aivsim::cli {

/// Compiles the sources and replaces this process with the program, which reports and sets the exit status itself.
[[noreturn]] void run_program(const CompileRequest& request, const SimulationOptions& options,
                              const std::vector<std::string>& arguments = {});

}  // namespace aivsim::cli
