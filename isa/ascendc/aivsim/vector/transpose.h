// Transposes of 16 blocks, and of whole images.
#pragma once

#include "aivsim/vector/operands.h"

#define AIVSIM_CALL_ON_LISTS                                                      \
  AIVSIM_CALL_IF(TransDataTo5HD, missing_from<T>(bytes | integers | floats) == 0, \
                 "half, float and integers of up to 32 bits")

namespace aivsim::vec {

/// What GetPhyAddr gave. It no longer names its buffer.
inline UbRef at_address(uint64_t address) { return {static_cast<uint32_t>(address), 32, isa::no_buffer}; }

}  // namespace aivsim::vec

namespace AscendC {

template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, AIVSIM_CALLER) {
  AIVSIM_CALL_IF(Transpose, sizeof(PrimT<T>) == 2, "16-bit types");
  aivsim::vec::transpose_square(dst.Ref(), src.Ref(), aivsim::vec::type_of<T>);
}

template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
               const TransposeParamsExt& transposeParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_IF(Transpose, missing_from<T>(bytes | integers | floats) == 0,
                 "half, float and integers of up to 32 bits");
  transpose_images(dst.Ref(), src.Ref(), sharedTmpBuffer.Ref(), type_of<T>, transposeParams);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE], const TransDataTo5HDParams& params,
                    AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_LISTS;
  UbRef dst[NCHW_CONV_ADDR_LIST_SIZE];
  UbRef src[NCHW_CONV_ADDR_LIST_SIZE];
  for (int row = 0; row < NCHW_CONV_ADDR_LIST_SIZE; ++row) {
    dst[row] = dstList[row].Ref();
    src[row] = srcList[row].Ref();
  }
  transpose_blocks(dst, src, type_of<T>, params);
}

template <typename T>
void TransDataTo5HD(const uint64_t dstList[NCHW_CONV_ADDR_LIST_SIZE], const uint64_t srcList[NCHW_CONV_ADDR_LIST_SIZE],
                    const TransDataTo5HDParams& params, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_LISTS;
  UbRef dst[NCHW_CONV_ADDR_LIST_SIZE];
  UbRef src[NCHW_CONV_ADDR_LIST_SIZE];
  for (int row = 0; row < NCHW_CONV_ADDR_LIST_SIZE; ++row) {
    dst[row] = at_address(dstList[row]);
    src[row] = at_address(srcList[row]);
  }
  transpose_blocks(dst, src, type_of<T>, params);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<uint64_t>& dst, const LocalTensor<uint64_t>& src,
                    const TransDataTo5HDParams& params, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_LISTS;
  transpose_stored_blocks(dst.Ref(), src.Ref(), type_of<T>, params);
}

}  // namespace AscendC

#undef AIVSIM_CALL_ON_LISTS
