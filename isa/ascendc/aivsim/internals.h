// Undocumented names of the device's library, which the vendor's own operators use.
#pragma once

#include "aivsim/intrinsics.h"
#include "aivsim/vector/arithmetic.h"
#include "aivsim/vector/transpose.h"
#include "aivsim/vector_intrinsics.h"

#define PRELOAD(length) ::AscendC::ICachePreLoad(length)

namespace AscendC {

template <typename T>
void DataCopyGM2UBImpl(T* dst, const T* src, const DataCopyParams& params, AIVSIM_CALLER) {
  copy_gm_to_ubuf(dst, src, 0, params.blockCount, params.blockLen, params.srcStride, params.dstStride, loc);
}

template <typename T>
void DataCopyUB2GMImpl(T* dst, const T* src, const DataCopyParams& params, AIVSIM_CALLER) {
  copy_ubuf_to_gm(dst, src, 0, params.blockCount, params.blockLen, params.srcStride, params.dstStride, loc);
}

template <typename T>
void DataCopyPadGm2UBImpl(T* dst, const T* src, const DataCopyExtParams& params, const DataCopyPadExtParams<T>& pad,
                          AIVSIM_CALLER) {
  using namespace aivsim::frame;
  copy_padded(raw_transfer(aivsim::isa::Pipe::mte2, dst, src, copy_type<T>), params,
              {pad.isPad, pad.leftPadding, pad.rightPadding, aivsim::isa::bits_of_scalar(pad.paddingValue)}, loc);
}

template <typename T>
void DataCopyPadUB2GMImpl(T* dst, const T* src, const DataCopyExtParams& params, AIVSIM_CALLER) {
  using namespace aivsim::frame;
  copy_padded(raw_transfer(aivsim::isa::Pipe::mte3, dst, src, copy_type<T>), params, {}, loc);
}

template <typename T>
void TransDataTo5HDImpl(T* const dstList[NCHW_CONV_ADDR_LIST_SIZE], T* const srcList[NCHW_CONV_ADDR_LIST_SIZE],
                        const TransDataTo5HDParams& params, AIVSIM_CALLER) {
  TransDataTo5HD<T>(reinterpret_cast<const uint64_t*>(dstList), reinterpret_cast<const uint64_t*>(srcList), params,
                    loc);
}

template <typename T>
void DuplicateImpl(T* dst, PrimT<T> scalarValue, int32_t count, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Duplicate_call<T> call(loc);
  unary(Opcode::vector_dup, aivsim::frame::raw_operand(dst, 1, 8), {}, counted(count), bits_of_scalar(scalarValue));
}

/// Only keeps the compiler from moving loads and stores across it. A kernel's own function of this name wins.
template <typename... None>
void Barrier() {}

}  // namespace AscendC
