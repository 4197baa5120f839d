// The temporary space that each high-level API takes on the device. The host helpers report these sizes, so that a UB
// budget that holds here holds there, and every composition makes do with the minimum.
#pragma once

#include <cstdint>

#include "aivsim/highlevel/operand.h"
#include "aivsim/highlevel/reduce.h"
#include "aivsim/highlevel/shape.h"

namespace aivsim::highlevel {

struct TmpSize {
  uint64_t min = 0;
  uint64_t max = 0;
};

/// In these, `size` is that of an element in bytes, `pitch` a padded row's length, and `reuse` is isReuseSource.
namespace tmp_size {

/// How many copies of its input an elementwise API keeps at once.
uint32_t live_copies(Function function, uint32_t size, bool reuse = false);
uint32_t power_live_copies(bool both_tensors, bool integer, uint32_t size);
TmpSize elementwise(Function function, uint64_t count, uint32_t size, bool reuse = false);
TmpSize power(uint64_t count, uint32_t size, bool both_tensors, bool integer);
TmpSize cumulative_sum(uint64_t rows, uint64_t columns, uint32_t size, bool along_rows);

/// These five have the least for one row, and the most for all.
TmpSize softmax(uint64_t rows, uint64_t pitch, uint32_t size);
TmpSize softmax_flash(uint64_t rows, uint64_t pitch, uint32_t size, bool update);
TmpSize softmax_flash_v2(uint64_t rows, uint64_t pitch, uint32_t size, uint32_t sum_size, bool basic_block = false,
                         bool packed = false);
TmpSize softmax_flash_v3(uint64_t rows, uint64_t pitch, uint32_t sum_size);
TmpSize softmax_gradient(uint64_t rows, uint64_t pitch, uint32_t size, bool front);

TmpSize layer_norm(uint64_t rows, uint64_t pitch, uint32_t size, bool reuse = false);
TmpSize layer_norm_with_rstd(uint64_t rows, uint64_t pitch, uint32_t size);
TmpSize normalize(uint64_t rows, uint64_t pitch, uint32_t gamma_size);
TmpSize rms_norm(uint64_t rows, uint64_t pitch, uint32_t size);
TmpSize batch_norm(uint64_t rows, uint64_t columns, uint32_t size, bool basic_block = false);
TmpSize layer_norm_gradient(uint64_t rows, uint64_t pitch, uint32_t size, bool reuse = false);
TmpSize affine_gradient(uint64_t rows, uint64_t pitch, uint32_t size);
TmpSize welford_update(uint64_t count, uint32_t size, bool reuse = false);
TmpSize welford_finalize(uint64_t count);

TmpSize reduce(Reduction reduction, ReducedMatrix shape, uint32_t size);
TmpSize row_sums(uint64_t columns, uint32_t size);
TmpSize row_means(uint64_t columns, uint32_t size, bool in_float);
TmpSize xor_sum(uint64_t count, bool reuse = false);

TmpSize sort(uint64_t count);
TmpSize top_k(uint64_t rows, uint64_t columns, bool small, bool has_indices, bool largest);
TmpSize broadcast(uint64_t rows, uint64_t columns, uint64_t src_count, uint32_t size, bool along_rows);
TmpSize pad(uint64_t count);
TmpSize transpose(AscendC::TransposeType type, uint64_t rows, uint32_t size);
TmpSize convert_format(AscendC::TransDataConfig formats, Volume volume);
/// `mask_size` is 0 unless the device needs a packed copy of the mask.
TmpSize select(uint64_t count, uint32_t mask_size);
TmpSize drop_out(uint64_t count);
TmpSize quantize(uint64_t count);
TmpSize dequantize(uint64_t rows, uint64_t columns);
/// For bfloat16_t; half needs none.
TmpSize anti_quantize(uint64_t rows, uint64_t columns, uint64_t scales, bool transposed);

}  // namespace tmp_size
}  // namespace aivsim::highlevel
