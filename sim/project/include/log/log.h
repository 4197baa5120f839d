// Logging and checking macros of host code. Their first argument, a context or a name, is left out of the line,
// which has the source line instead.
#pragma once

#include <cinttypes>
#include <sstream>
#include <string>
#include <vector>

#include "graph/utils/type_utils.h"
#include "register/op_impl_registry.h"
#include "toolchain/slog.h"

namespace Ops::Base {

inline std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
inline std::string ToString(ge::Format format) { return ge::GetFormatName(format); }
std::string ToString(const gert::Shape& shape);

inline std::string GetOpInfo(const std::string& name) { return name; }
inline std::string GetOpInfo(const gert::ComputeNodeInfo* context) { return context->GetNodeName(); }

}  // namespace Ops::Base

namespace aivsim::project {

template <typename... Parts>
std::string joined_with_semicolons(const Parts&... parts) {
  std::ostringstream text;
  const char* separator = "";
  ((text << separator << parts, separator = "; "), ...);
  return text.str();
}

}  // namespace aivsim::project

#define OP_LOGD(who, ...) AIVSIM_HOST_LOG(DLOG_DEBUG, __VA_ARGS__)
#define OP_LOGI(who, ...) AIVSIM_HOST_LOG(DLOG_INFO, __VA_ARGS__)
#define OP_LOGW(who, ...) AIVSIM_HOST_LOG(DLOG_WARN, __VA_ARGS__)
#define OP_LOGE(who, ...) AIVSIM_HOST_LOG(DLOG_ERROR, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE
#define OpLogSub(module, level, who, ...) AIVSIM_HOST_LOG(level, __VA_ARGS__)
// This one takes an error code first.
#define REPORT_INNER_ERR_MSG(code, ...) AIVSIM_HOST_LOG(DLOG_ERROR, __VA_ARGS__)

#define OP_CHECK_IF(failed, log, action) \
  do {                                   \
    if (failed) {                        \
      log;                               \
      action;                            \
    }                                    \
  } while (false)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
  OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ::ge::GRAPH_FAILED)

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

// These take a name, what was found, and what was expected or why.
#define AIVSIM_LOG_INVALID(what, who, ...) \
  OP_LOGE(who, what ": %s", ::aivsim::project::joined_with_semicolons(__VA_ARGS__).c_str())
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) AIVSIM_LOG_INVALID("invalid input shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) AIVSIM_LOG_INVALID("invalid attr", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) AIVSIM_LOG_INVALID("invalid attr size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(...) AIVSIM_LOG_INVALID("invalid input", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) AIVSIM_LOG_INVALID("invalid input size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) AIVSIM_LOG_INVALID("invalid input format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) AIVSIM_LOG_INVALID("invalid input dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) AIVSIM_LOG_INVALID("invalid shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) AIVSIM_LOG_INVALID("invalid rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) AIVSIM_LOG_INVALID("invalid size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid sizes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) AIVSIM_LOG_INVALID("invalid format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) AIVSIM_LOG_INVALID("invalid dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid dtypes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) AIVSIM_LOG_INVALID("invalid tensor count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid tensor counts", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) AIVSIM_LOG_INVALID("invalid value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) AIVSIM_LOG_INVALID("invalid list size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid values", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) AIVSIM_LOG_INVALID("invalid stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid argument", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid list size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG(...) AIVSIM_LOG_INVALID("invalid setting", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid setting", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON(...) AIVSIM_LOG_INVALID("invalid settings", __VA_ARGS__)
