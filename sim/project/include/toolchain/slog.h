// The toolkit's lowest logging layer, on which libraries build macros of their own.
#pragma once

#include <cstdint>

#include "aivsim/host_log.h"

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_EVENT DLOG_INFO

/// The module that operators log as.
enum { OP = 63 };

inline int32_t CheckLogLevel(int32_t /*module*/, int32_t level) {
  return aivsim::project::is_logged(static_cast<aivsim::project::LogLevel>(level)) ? 1 : 0;
}
inline int32_t AlogCheckDebugLevel(int32_t module, int32_t level) { return CheckLogLevel(module, level); }

// The format may be missing, where a project gave its text in place of the operator's name.
#define AIVSIM_HOST_LOG(level, ...)                                                          \
  do {                                                                                       \
    if (CheckLogLevel(OP, level) != 0)                                                       \
      ::aivsim::project::host_log(static_cast<::aivsim::project::LogLevel>(level), __FILE__, \
                                  __LINE__ __VA_OPT__(, ) __VA_ARGS__);                      \
  } while (false)

#define dlog_debug(module, ...) AIVSIM_HOST_LOG(DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) AIVSIM_HOST_LOG(DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) AIVSIM_HOST_LOG(DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) AIVSIM_HOST_LOG(DLOG_ERROR, __VA_ARGS__)
#define DlogRecord(module, level, ...) AIVSIM_HOST_LOG(level, __VA_ARGS__)
#define AlogRecord(module, type, level, ...) AIVSIM_HOST_LOG(level, __VA_ARGS__)
