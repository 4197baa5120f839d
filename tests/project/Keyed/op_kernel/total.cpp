#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"
#include "list_sum_tiling.h"

// y[0] += (the sum of each tensor's last element) + tile, perhaps negated.
template <typename Element, uint32_t tile, bool negate>
__global__ __aicore__ void list_sum(GM_ADDR list, __gm__ Element* y, GM_ADDR y_out, GM_ADDR workspace, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(sums::Common);
  REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR < 4096", sums::ListSumTiling);
  GET_TILING_DATA(data, tiling);
  AscendC::ListTensorDesc tensors(list);
  Element sum = static_cast<int32_t>(tile) * data.limits.scale;
  for (uint32_t index = 0; index < data.count; ++index) {
    uint64_t dims[1];
    AscendC::TensorDesc<Element> description;
    description.SetShapeAddr(dims);
    tensors.GetDesc(description, index);
    sum += description.GetDataObj().GetValue(description.GetShape(0) - 1);
  }
  AscendC::GlobalTensor<Element> result;
  result.SetGlobalBuffer((__gm__ Element*)y_out);
  result.SetValue(0, y[0] + (negate ? -sum : sum));
}
