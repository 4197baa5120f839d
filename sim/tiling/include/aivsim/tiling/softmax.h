// Helpers of the softmax family. A shape's last dimension is a row, and all others count rows.
#pragma once

#include "aivsim/tiling/types.h"

namespace AscendC {

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
void SoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes, tiling::SoftMaxTiling& tiling);
bool IsBasicBlockInSoftMax(const tiling::SoftMaxTiling& tiling, uint32_t typeSize = 2);

uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
void LogSoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes,
                          tiling::LogSoftMaxTiling& tiling);

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront, bool isReuseSource);
uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront, bool isReuseSource);
void SoftMaxGradTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes,
                           tiling::SoftMaxTiling& tiling, bool isFront = false);

uint32_t GetSoftMaxFlashMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isUpdate, bool isReuseSource);
uint32_t GetSoftMaxFlashMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isUpdate, bool isReuseSource);
void SoftMaxFlashTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes,
                            tiling::SoftMaxTiling& tiling, bool isUpdate = false);

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize, bool isUpdate,
                                     bool isBasicBlock = false, bool isFlashOutputBrc = false);
uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize, bool isUpdate,
                                     bool isBasicBlock = false, bool isFlashOutputBrc = false);
void SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize, uint32_t tmpBytes,
                              tiling::SoftMaxTiling& tiling, bool isUpdate, bool isBasicBlock = false,
                              bool isFlashOutputBrc = false);

void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize,
                                    uint32_t& maxValue, uint32_t& minValue, bool isUpdate, bool isBasicBlock = false);
void SoftMaxFlashV3TilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize, uint32_t tmpBytes,
                              tiling::SoftMaxTiling& tiling, bool isUpdate, bool isBasicBlock = false);

}  // namespace AscendC
