// Tiling keys that pack the template arguments of a kernel's entry.
#pragma once

#include <cstdint>

#include "graph/c_types.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;

#if defined(AIVSIM_PROJECT_SCAN)
// The declarations stay in the preprocessed text, where the simulator reads them.
#elif defined(__NPU_ARCH__)
#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)
#else
#include "aivsim/template_key.h"

#define AIVSIM_KEY_VALUE(name, bits) \
  ::aivsim::project::KeyField {      \
#name, bits, {}                  \
  }
#define ASCENDC_TPL_BOOL_DECL(name, ...) AIVSIM_KEY_VALUE(name, 1)
#define ASCENDC_TPL_DTYPE_DECL(name, ...) AIVSIM_KEY_VALUE(name, 8)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) AIVSIM_KEY_VALUE(name, 8)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) AIVSIM_KEY_VALUE(name, 8)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) AIVSIM_KEY_VALUE(name, 8)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) \
  ::aivsim::project::KeyField { #name, bits, ::aivsim::project::listed_values({__VA_ARGS__}) }

#define ASCENDC_TPL_ARGS_DECL(name, ...) \
  static const std::vector<::aivsim::project::KeyField> aivsim_key_fields { __VA_ARGS__ }
#define ASCENDC_TPL_SEL(...)
#define GET_TPL_TILING_KEY(...) ::aivsim::project::pack_key(aivsim_key_fields, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))
#endif
