// The tiling structs of the high-level APIs. Each list of fields also makes the host's form in optiling.
#pragma once

#include <cstdint>

// clang-format off
#define AIVSIM_SOFTMAX_FIELDS(field) \
  field(uint32_t, srcM) field(uint32_t, srcK) field(uint32_t, srcSize) field(uint32_t, outMaxM) \
  field(uint32_t, outMaxK) field(uint32_t, outMaxSize) field(uint32_t, splitM) field(uint32_t, splitK) \
  field(uint32_t, splitSize) field(uint32_t, reduceM) field(uint32_t, reduceK) field(uint32_t, reduceSize) \
  field(uint32_t, rangeM) field(uint32_t, tailM) field(uint32_t, tailSplitSize) field(uint32_t, tailReduceSize)

#define AIVSIM_BATCH_NORM_FIELDS(field) \
  field(uint32_t, originalBLength) field(uint32_t, meanVarSize) field(uint32_t, meanTmpTensorPos) \
  field(uint32_t, varianceTmpTensorPos) field(uint32_t, tmpBufSize) field(uint32_t, oneTmpSize) \
  field(uint32_t, firstTmpStartPos) field(uint32_t, secondTmpStartPos) field(uint32_t, thirdTmpStartPos) \
  field(uint32_t, loopRound) field(uint32_t, inputTailSize) field(uint32_t, inputTailPos) \
  field(uint32_t, meanVarTailSize) field(uint32_t, meanVarTailPos) field(uint32_t, bshCurLength) \
  field(uint32_t, shCurLength) field(float, firstDimValueBack) field(uint32_t, castHalfRepStride) \
  field(uint32_t, shCurLengthBlockNum) field(uint32_t, castHalfOutRepStride)

#define AIVSIM_GROUP_NORM_FIELDS(field) \
  field(uint32_t, n) field(uint32_t, c) field(uint32_t, hw) field(uint32_t, g) field(uint32_t, d) \
  field(uint32_t, hwAlignSize) field(uint32_t, dhwAlignSize) field(uint32_t, inputXSize) field(uint32_t, meanVarSize) \
  field(uint32_t, numberOfTmpBuf) field(uint32_t, meanTmpTensorPos) field(uint32_t, meanTmpTensorSize) \
  field(uint32_t, varianceTmpTensorPos) field(uint32_t, varianceTmpTensorSize) field(uint32_t, tmpBufSize) \
  field(uint32_t, oneTmpSize) field(uint32_t, firstTmpStartPos) field(uint32_t, secondTmpStartPos) \
  field(uint32_t, thirdTmpStartPos) field(uint32_t, loopRound) field(uint32_t, inputRoundSize) \
  field(uint32_t, inputTailSize) field(uint32_t, inputTailPos) field(uint32_t, meanVarRoundSize) \
  field(uint32_t, meanVarTailSize) field(uint32_t, meanVarTailPos) field(uint32_t, bshCurLength) \
  field(uint32_t, bsCurLength) field(float, factor) field(bool, smallShape)

#define AIVSIM_LAYER_NORM_GRAD_BETA_FIELDS(field) \
  field(uint32_t, stackBufferSize) field(uint32_t, bLength) field(uint32_t, sLength) field(uint32_t, hLength) \
  field(uint32_t, originalHLength) field(uint32_t, bshLength) field(uint32_t, bsLength) field(uint32_t, oneCalSize) \
  field(uint32_t, numberOfTmpBuf) field(uint32_t, loopRound) field(uint32_t, inputTailSize) \
  field(uint32_t, inputTailPos) field(uint32_t, bsTailSize) field(uint32_t, bshCurLength) \
  field(uint32_t, bsCurLength) field(uint32_t, gammaTempTensorPos) field(uint32_t, betaTempTensorPos) \
  field(uint32_t, inputDyTmpTensorPos) field(uint32_t, resForGammaTmpTensorPos) field(uint32_t, reserved)

#define AIVSIM_LAYER_NORM_GRAD_FIELDS(field) \
  field(uint32_t, stackBufferSize) field(uint32_t, bLength) field(uint32_t, sLength) field(uint32_t, hLength) \
  field(uint32_t, originalHLength) field(uint32_t, oneCalSize) field(uint32_t, nohCalSize) field(uint32_t, loopNum) \
  field(uint32_t, tailSize) field(uint32_t, nohTailSize) field(uint32_t, tmpTensorBSHPos) \
  field(uint32_t, tmpTensorBSHSize) field(uint32_t, pdVarTensorPos) field(uint32_t, pdVarTensorSize) \
  field(uint32_t, pdMeanTensorPos) field(uint32_t, pdMeanTensorSize) field(uint32_t, x1TensorPos) \
  field(uint32_t, x1TensorSize) field(uint32_t, x2TensorPos) field(uint32_t, x2TensorSize) \
  field(uint32_t, x3TensorPos) field(uint32_t, x3TensorSize) field(uint32_t, tmpTensorPos) \
  field(uint32_t, tmpTensorSize) field(uint32_t, tmpTensor1Pos) field(uint32_t, tmpTensor1Size) \
  field(uint32_t, tmpTensor2Pos) field(uint32_t, tmpTensor2Size) field(uint32_t, lastDimValueBack) \
  field(uint32_t, lastDimValueBackMulTwo)

#define AIVSIM_LAYER_NORM_FIELDS(field) \
  field(uint32_t, bLength) field(uint32_t, sLength) field(uint32_t, hLength) field(uint32_t, originalHLength) \
  field(uint32_t, inputXSize) field(uint32_t, meanVarSize) field(uint32_t, numberOfTmpBuf) \
  field(uint32_t, meanTmpTensorPos) field(uint32_t, meanTmpTensorSize) field(uint32_t, varianceTmpTensorPos) \
  field(uint32_t, varianceTmpTensorSize) field(uint32_t, tmpBufSize) field(uint32_t, oneTmpSize) \
  field(uint32_t, firstTmpStartPos) field(uint32_t, secondTmpStartPos) field(uint32_t, thirdTmpStartPos) \
  field(uint32_t, loopRound) field(uint32_t, inputRoundSize) field(uint32_t, inputTailSize) \
  field(uint32_t, inputTailPos) field(uint32_t, meanVarRoundSize) field(uint32_t, meanVarTailSize) \
  field(uint32_t, meanVarTailPos) field(uint32_t, bshCurLength) field(uint32_t, bsCurLength) \
  field(float, lastDimValueBack)

#define AIVSIM_LAYER_NORM_SEPARATE_FIELDS(field) \
  field(uint32_t, aLength) field(uint32_t, rLength) field(uint32_t, halfAddRepeatTimes) field(uint32_t, rHeadLength) \
  field(float, k2Rec) field(float, k2RRec) field(uint32_t, inputXSize) field(uint32_t, meanVarSize) \
  field(uint32_t, numberOfTmpBuf) field(uint32_t, varianceTmpTensorPos) field(uint32_t, varianceTmpTensorSize) \
  field(uint32_t, tmpBufSize) field(uint32_t, oneTmpSize) field(uint32_t, firstTmpStartPos) \
  field(uint32_t, secondTmpStartPos) field(uint32_t, thirdTmpStartPos) field(uint32_t, loopRound) \
  field(uint32_t, inputRoundSize) field(uint32_t, inputTailSize) field(uint32_t, inputTailPos) \
  field(uint32_t, meanVarRoundSize) field(uint32_t, meanVarTailSize) field(uint32_t, meanVarTailPos) \
  field(uint32_t, arCurLength) field(uint32_t, aCurLength) field(float, rValueBack)

#define AIVSIM_RMS_NORM_FIELDS(field) \
  field(uint32_t, bLength) field(uint32_t, sLength) field(uint32_t, hLength) field(uint32_t, originalHLength) \
  field(float, reciprocalOfHLength) field(uint32_t, mainBshLength) field(uint32_t, mainBsLength) \
  field(uint32_t, mainBsLengthAlign) field(uint32_t, loopRound) field(uint32_t, inputTailPos) \
  field(uint32_t, tailBshLength) field(uint32_t, tailBsLength)

#define AIVSIM_UNPAD_FIELDS(field) \
  field(uint32_t, srcHeight) field(uint32_t, srcWidth) field(uint32_t, tmpBuffer1BlockNum) \
  field(uint32_t, tmpBuffer1RowNum) field(uint32_t, tmpBuffer2Offset) field(uint32_t, widthTiling) \
  field(uint32_t, widthFractal) field(uint32_t, widthFractalTail)

#define AIVSIM_PAD_FIELDS(field) \
  field(uint32_t, srcHeight) field(uint32_t, srcWidth) field(uint32_t, srcOriWidth) \
  field(uint32_t, widthWithoutLastBlock) field(uint32_t, blocksPerRow) field(uint32_t, heightTiling) \
  field(uint32_t, heightFractal) field(uint32_t, heightFractalTail) field(uint32_t, mainLoopOffset) \
  field(uint32_t, tailBlockOffset) field(uint32_t, tmpBuffer1BlockNum) field(uint32_t, tmpBuffer1RowNum) \
  field(uint32_t, tmpBuffer2Offset) field(uint32_t, widthTiling) field(uint32_t, widthFractal) \
  field(uint32_t, widthFractalTail) field(uint32_t, widthFractalTailAlingned) field(uint32_t, brcbTiling) \
  field(uint32_t, brcbFractal) field(uint32_t, brcbFractalTail) field(uint32_t, maxRepeatTimes) \
  field(uint32_t, brcbTilingRepeatTimes) field(uint32_t, brcbTilingRepeatTimesTail) \
  field(uint32_t, brcbFractalTailRepeatTimes) field(uint32_t, brcbFractalTailRepeatTimesTail) \
  field(uint32_t, reserved)

#define AIVSIM_TOPK_FIELDS(field) \
  field(int32_t, tmpLocalSize) field(int32_t, allDataSize) field(int32_t, innerDataSize) field(uint32_t, sortRepeat) \
  field(int32_t, mrgSortRepeat) field(int32_t, kAlignFourBytes) field(int32_t, kAlignTwoBytes) \
  field(int32_t, maskOffset) field(int32_t, maskVreducev2FourBytes) field(int32_t, maskVreducev2TwoBytes) \
  field(int32_t, mrgSortSrc1offset) field(int32_t, mrgSortSrc2offset) field(int32_t, mrgSortSrc3offset) \
  field(int32_t, mrgSortTwoQueueSrc1Offset) field(int32_t, mrgFourQueueTailPara1) \
  field(int32_t, mrgFourQueueTailPara2) field(int32_t, srcIndexOffset) field(uint32_t, copyUbToUbBlockCount) \
  field(int32_t, topkMrgSrc1MaskSizeOffset) field(int32_t, topkNSmallSrcIndexOffset) field(uint32_t, vreduceValMask0) \
  field(uint32_t, vreduceValMask1) field(uint32_t, vreduceIdxMask0) field(uint32_t, vreduceIdxMask1) \
  field(uint16_t, vreducehalfValMask0) field(uint16_t, vreducehalfValMask1) field(uint16_t, vreducehalfValMask2) \
  field(uint16_t, vreducehalfValMask3) field(uint16_t, vreducehalfValMask4) field(uint16_t, vreducehalfValMask5) \
  field(uint16_t, vreducehalfValMask6) field(uint16_t, vreducehalfValMask7)

#define AIVSIM_CONFUSION_TRANSPOSE_FIELDS(field) \
  field(uint32_t, param0) field(uint32_t, param1) field(uint32_t, param2) field(uint32_t, param3) \
  field(uint32_t, param4) field(uint32_t, param5) field(uint32_t, param6) field(uint32_t, param7) \
  field(uint32_t, param8) field(uint32_t, param9) field(uint32_t, param10) field(uint32_t, param11) \
  field(uint32_t, param12) field(uint32_t, param13) field(uint32_t, param14) field(uint32_t, param15) \
  field(uint32_t, param16) field(uint32_t, param17)

#define AIVSIM_API_TILINGS(tiling) \
  tiling(LogSoftMaxTiling, AIVSIM_SOFTMAX_FIELDS) tiling(SoftMaxTiling, AIVSIM_SOFTMAX_FIELDS) \
  tiling(BatchNormTiling, AIVSIM_BATCH_NORM_FIELDS) tiling(DeepNormTiling, AIVSIM_LAYER_NORM_FIELDS) \
  tiling(GroupNormTiling, AIVSIM_GROUP_NORM_FIELDS) \
  tiling(LayerNormGradBetaTiling, AIVSIM_LAYER_NORM_GRAD_BETA_FIELDS) \
  tiling(LayerNormGradTiling, AIVSIM_LAYER_NORM_GRAD_FIELDS) tiling(LayerNormTiling, AIVSIM_LAYER_NORM_FIELDS) \
  tiling(LayerNormSeparateTiling, AIVSIM_LAYER_NORM_SEPARATE_FIELDS) tiling(RmsNormTiling, AIVSIM_RMS_NORM_FIELDS) \
  tiling(UnPadTiling, AIVSIM_UNPAD_FIELDS) tiling(PadTiling, AIVSIM_PAD_FIELDS) \
  tiling(TopkTiling, AIVSIM_TOPK_FIELDS) tiling(ConfusionTransposeTiling, AIVSIM_CONFUSION_TRANSPOSE_FIELDS)
// clang-format on

#define AIVSIM_PLAIN_FIELD(type, name) type name = 0;
// The alignment gives the size and the place that the host's macro-style structs have.
#define AIVSIM_PLAIN_TILING(name, fields) \
  struct alignas(8) name {                \
    fields(AIVSIM_PLAIN_FIELD)            \
  };

namespace AscendC::tiling {
AIVSIM_API_TILINGS(AIVSIM_PLAIN_TILING)
}  // namespace AscendC::tiling

#undef AIVSIM_PLAIN_TILING
#undef AIVSIM_PLAIN_FIELD
