// Broadcasting, padding and transposing.
#pragma once

#include "aivsim/highlevel/operand.h"
#include "aivsim/highlevel/options.h"
#include "aivsim/std.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

struct PadParams {
  PadParams() = default;
  PadParams(uint16_t left, uint16_t right, int32_t value) : leftPad(left), rightPad(right), padValue(value) {}

  uint16_t leftPad = 0;
  uint16_t rightPad = 0;
  int32_t padValue = 0;
};

struct UnPadParams {
  UnPadParams() = default;
  UnPadParams(uint16_t left, uint16_t right) : leftPad(left), rightPad(right) {}

  uint16_t leftPad = 0;
  uint16_t rightPad = 0;
};

template <typename T, typename U>
struct TransDataParams {
  T srcLayout;
  U dstLayout;
};

}  // namespace AscendC

namespace aivsim::highlevel {

struct Extent {
  uint32_t rows, columns;
};

/// The shape of NCDHW data, with height and width taken together.
struct Volume {
  uint32_t batches, channels, depth, area;
};

template <typename Shape>
Volume volume_of(const Shape& shape) {
  using AscendC::Std::get;
  return {static_cast<uint32_t>(get<0>(shape)), static_cast<uint32_t>(get<1>(shape)),
          static_cast<uint32_t>(get<2>(shape)), static_cast<uint32_t>(get<3>(shape) * get<4>(shape))};
}

void broadcast(Operand dst, Operand src, Operand tmp, Extent to, Extent from, int32_t axis);
void pad(Operand dst, Operand src, Operand tmp, const AscendC::PadParams& params, const PadTiling& tiling);
void unpad(Operand dst, Operand src, const AscendC::UnPadParams& params, const UnPadTiling& tiling);
void transpose(Operand dst, Operand src, Operand tmp, AscendC::TransposeType type,
               const ConfusionTransposeTiling& tiling);
void convert_format(Operand dst, Operand src, Operand tmp, AscendC::TransDataConfig formats, Volume volume);

}  // namespace aivsim::highlevel

namespace AscendC {

template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[dim],
               const uint32_t srcShape[dim], LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  static_assert((dim == 1 || dim == 2) && (axis == 0 || axis == 1),
                "aivsim: on A2, Broadcast takes one or two dimensions");
  static_assert(sizeof(PrimT<T>) <= 4, "aivsim: A2 has Broadcast only for types of 8, 16 and 32 bits");
  AIVSIM_COMPOSITE(Broadcast);
  aivsim::highlevel::broadcast(dst, src, sharedTmpBuffer, {dim == 1 ? 1 : dstShape[0], dstShape[dim - 1]},
                               {dim == 1 ? 1 : srcShape[0], srcShape[dim - 1]}, dim == 2 && axis == 0 ? 0 : 1);
}
template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[dim],
               const uint32_t srcShape[dim], AIVSIM_CALLER) {
  AscendC::Broadcast<T, dim, axis, isReuseSource>(dst, src, dstShape, srcShape, aivsim::highlevel::free_ub(), loc);
}
template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>
void BroadCast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[dim],
               const uint32_t srcShape[dim], LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::Broadcast<T, dim, axis, isReuseSource>(dst, src, dstShape, srcShape, sharedTmpBuffer, loc);
}
template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>
void BroadCast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[dim],
               const uint32_t srcShape[dim], AIVSIM_CALLER) {
  AscendC::Broadcast<T, dim, axis, isReuseSource>(dst, src, dstShape, srcShape, aivsim::highlevel::free_ub(), loc);
}

template <typename T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, PadParams& params,
         const LocalTensor<uint8_t>& sharedTmpBuffer, PadTiling& tiling, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, int16_t, uint16_t, half, int32_t, uint32_t, float>,
                "aivsim: A2 has Pad only for half, float and 16- and 32-bit integers");
  AIVSIM_COMPOSITE(Pad);
  aivsim::highlevel::pad(dst, src, sharedTmpBuffer, params, tiling);
}
template <typename T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, PadParams& params, PadTiling& tiling, AIVSIM_CALLER) {
  AscendC::Pad<T>(dst, src, params, aivsim::highlevel::free_ub(), tiling, loc);
}

template <typename T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, UnPadParams& params,
           LocalTensor<uint8_t>& /*sharedTmpBuffer*/, UnPadTiling& tiling, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, int16_t, uint16_t, half, int32_t, uint32_t, float>,
                "aivsim: A2 has UnPad only for half, float and 16- and 32-bit integers");
  AIVSIM_COMPOSITE(UnPad);
  aivsim::highlevel::unpad(dst, src, params, tiling);
}
template <typename T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, UnPadParams& params, UnPadTiling& tiling,
           AIVSIM_CALLER) {
  AscendC::UnPad<T>(dst, src, params, aivsim::highlevel::free_ub(), tiling, loc);
}

template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
               TransposeType type, ConfusionTransposeTiling& tiling, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, int16_t, uint16_t, half, int32_t, uint32_t, float>,
                "aivsim: A2 has Transpose only for half, float and 16- and 32-bit integers");
  AIVSIM_COMPOSITE(Transpose);
  aivsim::highlevel::transpose(dst, src, sharedTmpBuffer, type, tiling);
}
template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
               ConfusionTransposeTiling& tiling, AIVSIM_CALLER) {
  AscendC::Transpose<T>(dst, src, aivsim::highlevel::free_ub(), type, tiling, loc);
}
template <typename T>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LocalTensor<uint8_t>& sharedTmpBuffer, TransposeType type,
                        ConfusionTransposeTiling& tiling, AIVSIM_CALLER) {
  AscendC::Transpose<T>(dst, src, sharedTmpBuffer, type, tiling, loc);
}
template <typename T>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
                        ConfusionTransposeTiling& tiling, AIVSIM_CALLER) {
  AscendC::Transpose<T>(dst, src, aivsim::highlevel::free_ub(), type, tiling, loc);
}

template <const TransDataConfig& config, typename T, typename SrcLayout, typename DstLayout>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
               const TransDataParams<SrcLayout, DstLayout>& params, AIVSIM_CALLER) {
  static_assert(sizeof(PrimT<T>) == 2, "aivsim: A2 has TransData only for 16-bit types");
  AIVSIM_COMPOSITE(TransData);
  if constexpr (config.srcFormat == DataFormat::NCDHW) {
    aivsim::highlevel::convert_format(dst, src, sharedTmpBuffer, config,
                                      aivsim::highlevel::volume_of(params.srcLayout.GetShape()));
  } else {
    aivsim::highlevel::convert_format(dst, src, sharedTmpBuffer, config,
                                      aivsim::highlevel::volume_of(params.dstLayout.GetShape()));
  }
}
template <const TransDataConfig& config, typename T, typename SrcLayout, typename DstLayout>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const TransDataParams<SrcLayout, DstLayout>& params, AIVSIM_CALLER) {
  AscendC::TransData<config, T, SrcLayout, DstLayout>(dst, src, aivsim::highlevel::free_ub(), params, loc);
}

}  // namespace AscendC
