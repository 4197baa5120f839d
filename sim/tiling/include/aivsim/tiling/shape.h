// Helpers of the APIs that move or filter elements.
#pragma once

#include "aivsim/tiling/types.h"

namespace AscendC {

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, const ge::Shape& srcShape,
                               const ge::Shape& dstShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue);

void GetPadMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue);
void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape, uint32_t tmpBytes, uint32_t typeSize,
                   tiling::PadTiling& tiling);
void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, const ge::Shape& srcShape,
                           uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue);
void UnPadTilingFunc(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize, tiling::UnPadTiling& tiling);

/// `type` is a TransposeType's number. The shape is {H, W} for type 7, else {B, N, S, H / N}.
void GetTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t type, uint32_t& maxValue,
                               uint32_t& minValue);
void GetTransposeTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize, uint32_t type,
                            tiling::ConfusionTransposeTiling& tiling);
void GetConfusionTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t type, uint32_t& maxValue,
                                        uint32_t& minValue);
void GetConfusionTransposeTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize, uint32_t type,
                                     tiling::ConfusionTransposeTiling& tiling);
void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize,
                                         tiling::ConfusionTransposeTiling& tiling);

bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, const ge::Shape& srcShape,
                               const ge::Shape& dstShape, ge::DataType dataType, const TransDataConfig& config,
                               uint32_t& maxValue, uint32_t& minValue);

void GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                             uint32_t& minValue);
uint32_t GetDropOutMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetDropOutMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);

/// The source that is a scalar has the shape {1}.
void GetSelectMaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t typeSize,
                            const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask, uint32_t& maxValue,
                            uint32_t& minValue);
uint32_t GetSelectMaxTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t typeSize,
                             const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask);
uint32_t GetSelectMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t typeSize,
                             const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask);
inline constexpr auto& GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMaxTmpSize = GetSelectMaxTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMinTmpSize = GetSelectMinTmpSize;

}  // namespace AscendC
