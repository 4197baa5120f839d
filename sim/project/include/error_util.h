// Older names for the macros of log/log.h.
#pragma once

#include "log/log.h"

namespace ge {
inline std::string Shape2String(const gert::Shape& shape) { return Ops::Base::ToString(shape); }
}  // namespace ge
using ge::Shape2String;

#define OPS_LOG_D OP_LOGD
#define OPS_LOG_I OP_LOGI
#define OPS_LOG_W OP_LOGW
#define OPS_LOG_E OP_LOGE
#define OPS_LOG_EVENT OP_LOGI
#define OPS_LOG_D_FULL OP_LOGD
#define OPS_LOG_I_FULL OP_LOGI
#define OPS_LOG_W_FULL OP_LOGW
#define OPS_LOG_FULL(level, who, ...) AIVSIM_HOST_LOG(level, __VA_ARGS__)
#define OPS_LOG_E_WITHOUT_REPORT OP_LOGE
#define OPS_REPORT_VECTOR_INNER_ERR OP_LOGE
#define OPS_REPORT_CUBE_INNER_ERR OP_LOGE
#define VECTOR_INNER_ERR_REPORT_TILIING OP_LOGE
#define CUBE_INNER_ERR_REPORT OP_LOGE
#define OP_TILING_CHECK OP_CHECK_IF
#define OPS_CHECK_NULL_WITH_CONTEXT OP_CHECK_NULL_WITH_CONTEXT
#define OP_LOGE_IF(failed, result, who, ...) OP_CHECK_IF(failed, OP_LOGE(who, __VA_ARGS__), return result)
#define OP_LOGW_IF(doubtful, who, ...) OP_CHECK_IF(doubtful, OP_LOGW(who, __VA_ARGS__), )

// Projects write these with and without a semicolon.
#define OPS_CHECK(failed, log, action) \
  if (failed) {                        \
    log;                               \
    action;                            \
  }
#define OPS_ERR_IF OPS_CHECK
#define OPS_LOG_D_IF(condition, who, action, ...) OPS_CHECK(condition, OP_LOGD(who, __VA_ARGS__), action)
#define OPS_LOG_I_IF(condition, who, action, ...) OPS_CHECK(condition, OP_LOGI(who, __VA_ARGS__), action)
#define OPS_LOG_W_IF(condition, who, action, ...) OPS_CHECK(condition, OP_LOGW(who, __VA_ARGS__), action)
#define OPS_LOG_E_IF(condition, who, action, ...) OPS_CHECK(condition, OP_LOGE(who, __VA_ARGS__), action)
#define OPS_LOG_E_IF_NULL(who, pointer, action) \
  OPS_CHECK((pointer) == nullptr, OP_LOGE(who, "%s is null", #pointer), action)
