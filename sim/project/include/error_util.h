// Older names for the macros of log/log.h.
#pragma once

#include "log/log.h"

#define OPS_LOG_D OP_LOGD
#define OPS_LOG_I OP_LOGI
#define OPS_LOG_W OP_LOGW
#define OPS_LOG_E OP_LOGE
#define OPS_REPORT_VECTOR_INNER_ERR OP_LOGE
#define VECTOR_INNER_ERR_REPORT_TILIING OP_LOGE
#define CUBE_INNER_ERR_REPORT OP_LOGE
#define OP_TILING_CHECK OP_CHECK_IF
#define OPS_ERR_IF OP_CHECK_IF
#define OPS_CHECK OP_CHECK_IF
#define OPS_CHECK_NULL_WITH_CONTEXT OP_CHECK_NULL_WITH_CONTEXT
#define OP_LOGE_IF(failed, result, who, ...) OP_CHECK_IF(failed, OP_LOGE(who, __VA_ARGS__), return result)
#define OPS_LOG_E_IF_NULL(who, pointer, action) \
  OP_CHECK_IF((pointer) == nullptr, OP_LOGE(who, "%s is null", #pointer), action)
