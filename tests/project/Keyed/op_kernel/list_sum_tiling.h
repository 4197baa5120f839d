#pragma once
#include <cstdint>

#include "ascendc/host_api/tiling/template_argument.h"

namespace sums {
struct Common {
  uint16_t count;
};
struct Limits {
  int8_t lowest;
  float scale;
};
enum class Order : int32_t { forward = -1 };

struct ListSumTiling : Common {
  static constexpr int unstored = 3;
  bool negate;
  Order order;
  Limits limits;
  int64_t table[2][2];
  uint32_t ubBytes;
};
}  // namespace sums

#define WIDE_TILE 1024
ASCENDC_TPL_ARGS_DECL(ListSum, ASCENDC_TPL_DATATYPE_DECL(Element, C_DT_FLOAT, C_DT_INT32),
                      ASCENDC_TPL_UINT_DECL(tile, ASCENDC_TPL_2_BW, ASCENDC_TPL_UI_LIST, 256, WIDE_TILE),
                      ASCENDC_TPL_BOOL_DECL(negate, 0, 1), );

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY),
                                     ASCENDC_TPL_DATATYPE_SEL(Element, C_DT_INT32),
                                     ASCENDC_TPL_UINT_SEL(tile, ASCENDC_TPL_UI_LIST, WIDE_TILE),
                                     ASCENDC_TPL_BOOL_SEL(negate, false, true), ),
                ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(Element, C_DT_FLOAT),
                                     ASCENDC_TPL_UINT_SEL(tile, ASCENDC_TPL_UI_LIST, 1 << 8, STALE_NAME),
                                     ASCENDC_TPL_BOOL_SEL(negate, false)));
