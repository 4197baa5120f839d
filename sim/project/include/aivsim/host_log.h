// Where the logging macros of host code end up.
#pragma once

#include <cstdint>

namespace aivsim::project {

enum class LogLevel : uint8_t { debug, info, warning, error };

/// Warnings and errors, and what ASCEND_GLOBAL_LOG_LEVEL (0 for debug, 1 for info) adds.
bool is_logged(LogLevel level);
/// Prints one line to standard error. `file` may be null.
void host_log(LogLevel level, const char* file, int line, const char* format = "", ...);

}  // namespace aivsim::project
