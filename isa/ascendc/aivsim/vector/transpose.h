// Transposes of 16 blocks, and of whole images.
#pragma once

#include "aivsim/vector/operands.h"

AIVSIM_TYPED_CALL_NAMING(Transpose, shorts | type_set(DType::f16), "half, int16_t and uint16_t")
AIVSIM_TYPED_CALL_NAMING(TransDataTo5HD, bytes | integers | floats, "half, float and integers of up to 32 bits")

namespace aivsim::vec {

/// What GetPhyAddr gave. It no longer names its buffer.
inline UbRef at_address(uint64_t address) { return {static_cast<uint32_t>(address), 32, isa::no_buffer}; }

}  // namespace aivsim::vec

namespace AscendC {

template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, AIVSIM_CALLER) {
  const aivsim::vec::Transpose_call<T> call(loc);
  aivsim::vec::transpose_square(dst.Ref(), src.Ref(), aivsim::vec::type_of<T>);
}

template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
               const TransposeParamsExt& transposeParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  static_assert(missing_from<T>(bytes | integers | floats) == 0,
                "aivsim: on A2, Transpose with parameters takes half, float and integers of up to 32 bits");
  const ApiCall call("Transpose", loc);
  transpose_images(dst.Ref(), src.Ref(), sharedTmpBuffer.Ref(), type_of<T>, transposeParams);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE], const TransDataTo5HDParams& params,
                    AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const TransDataTo5HD_call<T> call(loc);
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
  const TransDataTo5HD_call<T> call(loc);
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
  const aivsim::vec::TransDataTo5HD_call<T> call(loc);
  aivsim::vec::transpose_stored_blocks(dst.Ref(), src.Ref(), aivsim::vec::type_of<T>, params);
}

}  // namespace AscendC
