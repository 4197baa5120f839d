// A tiling gets the shape and the rows of a pass, which is what our compositions read.
#include "aivsim/tiling/normalization.h"

#include "sim/tiling/helper.h"

namespace AscendC {
namespace {

using namespace aivsim::tiling;

struct NormShape {
  uint32_t batches, length, pitch, columns;

  uint64_t rows() const { return uint64_t{batches} * length; }
  bool is_basic_block() const { return pitch % 64 == 0 && rows() % 8 == 0; }

  template <typename Tiling>
  void fill(Tiling& tiling) const {
    tiling = {};
    tiling.bLength = batches;
    tiling.sLength = length;
    tiling.hLength = pitch;
    tiling.originalHLength = columns;
  }
};

/// Enough for a size.
std::optional<NormShape> padded_shape(const Helper& helper, const ge::Shape& shape, uint32_t size) {
  const auto extents = helper.dimensions<3>(shape, "{B, S, H}");
  if (!extents || !helper.takes_size(size)) return {};
  return NormShape{(*extents)[0], (*extents)[1], (*extents)[2], (*extents)[2]};
}

std::optional<NormShape> with_columns(const Helper& helper, std::optional<NormShape> shape, uint32_t size,
                                      int64_t columns) {
  if (!shape ||
      !helper.require(shape->pitch % (32 / size) == 0, "H is {}, and must fill whole 32-byte blocks", shape->pitch) ||
      !helper.require(columns > 0 && columns <= shape->pitch, "the original H is {}, and must be 1 to {}", columns,
                      shape->pitch))
    return {};
  shape->columns = static_cast<uint32_t>(columns);
  return shape;
}

std::optional<NormShape> full_shape(const Helper& helper, const ge::Shape& shape, uint32_t size) {
  if (!helper.dimensions<4>(shape, "{B, S, padded H, H}")) return {};
  return with_columns(helper, padded_shape(helper, shape, size), size, shape.GetDim(3));
}

std::optional<NormShape> full_shape(const Helper& helper, const ge::Shape& shape, const ge::Shape& original,
                                    uint32_t size) {
  if (!helper.require(original.GetDim(0) == shape.GetDim(0) && original.GetDim(1) == shape.GetDim(1),
                      "the two shapes may differ only in H"))
    return {};
  return with_columns(helper, padded_shape(helper, shape, size), size, original.GetDim(2));
}

/// Its columns are padded.
std::optional<Matrix> padded_matrix(const Helper& helper, const ge::Shape& shape, uint32_t size) {
  const auto extents = helper.dimensions<2>(shape, "{A, R}");
  if (!extents || !helper.takes_size(size)) return {};
  return Matrix{(*extents)[0], padded_count((*extents)[1], size)};
}

std::optional<tiling::GroupNormTiling> group_shape(const Helper& helper, const ge::Shape& shape, uint32_t size,
                                                   uint32_t groups) {
  const auto extents = helper.dimensions<4>(shape, "{N, C, H, W}");
  if (!extents || !helper.takes_size(size)) return {};
  const auto [batches, channels, height, width] = *extents;
  if (!helper.require(groups != 0 && channels % groups == 0, "{} channels do not make {} groups", channels, groups))
    return {};
  tiling::GroupNormTiling tiling{
      .n = batches, .c = channels, .hw = height * width, .g = groups, .d = channels / groups};
  tiling.hwAlignSize = padded_count(tiling.hw, size);
  tiling.dhwAlignSize = tiling.d * tiling.hwAlignSize;
  tiling.inputXSize = batches * channels * tiling.hwAlignSize;
  tiling.meanVarSize = batches * groups;
  return tiling;
}

/// Hosts ask with isBasicBlock to learn whether the shape allows it, so that refusal is not logged.
std::optional<TmpSize> rms_space(std::optional<NormShape> shape, uint32_t size, bool basic_block) {
  if (!shape || (basic_block && (!shape->is_basic_block() || shape->pitch >= 2048))) return {};
  return tmp_size::rms_norm(shape->rows(), shape->pitch, size);
}

std::optional<TmpSize> layer_space(std::optional<NormShape> shape, uint32_t size, bool reuse,
                                   bool basic_block = false) {
  if (!shape || (basic_block && !shape->is_basic_block())) return {};
  return tmp_size::layer_norm(shape->rows(), shape->pitch, size, reuse);
}

std::optional<TmpSize> batch_space(const Helper& helper, const ge::Shape& shape, const ge::Shape& original,
                                   uint32_t size, bool basic_block) {
  const auto padded = padded_shape(helper, shape, size);
  const auto unpadded = padded ? padded_shape(helper, original, size) : padded;
  if (!padded || !unpadded) return {};
  const uint64_t columns = uint64_t{padded->length} * padded->pitch;
  if (basic_block && (columns % 64 != 0 || unpadded->batches % 8 != 0)) return {};
  return tmp_size::batch_norm(unpadded->batches, columns, size, basic_block);
}

/// The device's tiling stays empty unless one row fits each of its copies.
bool holds_a_row(const Helper& helper, uint32_t bytes, uint64_t rows, uint32_t pitch, uint32_t size, bool reuse) {
  const TmpSize needed = tmp_size::layer_norm(size == 4 ? 0 : rows, pitch, size, reuse);
  return helper.has_room(bytes, needed);
}

/// As many rows at a time as fit each of the device's copies.
template <typename Tiling>
void plan_passes(Tiling& tiling, uint32_t bytes, uint32_t pitch, uint32_t size, bool reuse, uint32_t unit = 1) {
  const uint32_t rows = tiling.meanVarSize;
  const uint32_t moments = size == 4 ? 0 : padded_count(rows, 4);
  tiling.numberOfTmpBuf = reuse && size == 4 ? 2 : 3;
  tiling.tmpBufSize = bytes / 4;
  uint32_t pass = std::min(rows, (tiling.tmpBufSize - 2 * moments) / tiling.numberOfTmpBuf / pitch);
  if (pass > unit) pass -= pass % unit;
  if (pass == 0) return;
  tiling.bsCurLength = tiling.meanVarRoundSize = pass;
  tiling.oneTmpSize = tiling.bshCurLength = tiling.inputRoundSize = pass * pitch;
  tiling.loopRound = rows / pass;
  tiling.meanVarTailSize = rows % pass;
  tiling.meanVarTailPos = rows - rows % pass;
  tiling.inputTailSize = tiling.meanVarTailSize * pitch;
  tiling.inputTailPos = tiling.meanVarTailPos * pitch;
}

}  // namespace

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue) {
  hand_out(layer_space(padded_shape(Helper(), srcShape, typeSize), typeSize, isReuseSource), maxValue, minValue);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize, bool isReuseSource,
                              tiling::LayerNormTiling& tiling) {
  const Helper helper;
  const auto shape = full_shape(helper, srcShape, typeSize);
  if (!shape || !holds_a_row(helper, tmpBytes, shape->rows(), shape->pitch, typeSize, isReuseSource)) return;
  shape->fill(tiling);
  tiling.meanVarSize = shape->rows();
  tiling.inputXSize = tiling.meanVarSize * shape->pitch;
  plan_passes(tiling, tmpBytes, shape->pitch, typeSize, isReuseSource);
}

void GetLayerNormNDTillingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize, bool isReuseSource,
                               tiling::LayerNormTiling& tiling) {
  GetLayerNormNDTilingInfo(srcShape, tmpBytes, typeSize, isReuseSource, tiling);
}

void GetLayerNormGradMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                                   uint32_t& minValue) {
  if (const auto shape = padded_shape(Helper(), srcShape, typeSize))
    hand_out(tmp_size::layer_norm_gradient(shape->rows(), shape->pitch, typeSize, isReuseSource), maxValue, minValue);
}

void GetLayerNormGradNDTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize,
                                  bool /*isReuseSource*/, tiling::LayerNormGradTiling& tiling) {
  const auto shape = full_shape(Helper(), srcShape, typeSize);
  if (!shape) return;
  shape->fill(tiling);
  tiling.stackBufferSize = tmpBytes;
}

void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/,
                                       uint32_t& maxValue, uint32_t& minValue) {
  if (const auto shape = padded_shape(Helper(), srcShape, typeSize))
    hand_out(tmp_size::affine_gradient(shape->rows(), shape->pitch, typeSize), maxValue, minValue);
}

void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize,
                                      bool /*isReuseSource*/, tiling::LayerNormGradBetaTiling& tiling) {
  const auto shape = full_shape(Helper(), srcShape, typeSize);
  if (!shape) return;
  shape->fill(tiling);
  tiling.stackBufferSize = tmpBytes / sizeof(float);
  tiling.bsLength = shape->rows();
  tiling.bshLength = tiling.bsLength * shape->pitch;
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/,
                               bool /*isComputeRstd*/, bool /*isOnlyOutput*/, uint32_t& maxValue, uint32_t& minValue) {
  if (const auto matrix = padded_matrix(Helper(), srcShape, typeSize))
    hand_out(tmp_size::layer_norm_with_rstd(matrix->rows, matrix->columns, typeSize), maxValue, minValue);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t /*tmpBytes*/, uint32_t typeSize,
                              bool /*isReuseSource*/, bool /*isComputeRstd*/, tiling::LayerNormSeparateTiling& tiling) {
  const auto matrix = padded_matrix(Helper(), srcShape, typeSize);
  if (!matrix) return;
  tiling = {.aLength = matrix->rows,
            .rLength = static_cast<uint32_t>(srcShape.GetDim(1)),
            .inputXSize = matrix->rows * matrix->columns,
            .meanVarSize = matrix->rows};
}

void GetNormalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t gammaTypeSize, uint32_t typeSize,
                               bool /*isReuseSource*/, bool /*isComputeRstd*/, bool /*isOnlyOutput*/,
                               uint32_t& maxValue, uint32_t& minValue) {
  if (const auto matrix = padded_matrix(Helper(), srcShape, typeSize))
    hand_out(tmp_size::normalize(matrix->rows, matrix->columns, gammaTypeSize), maxValue, minValue);
}

bool GetRmsNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                             bool isBasicBlock) {
  return hand_out(rms_space(padded_shape(Helper(), srcShape, typeSize), typeSize, isBasicBlock), maxValue, minValue);
}

bool GetRmsNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t tmpBytes,
                          uint32_t typeSize, tiling::RmsNormTiling& tiling, bool isBasicBlock) {
  const Helper helper;
  const auto shape = full_shape(helper, srcShape, originSrcShape, typeSize);
  const auto space = rms_space(shape, typeSize, isBasicBlock);
  if (!shape || !space || !helper.has_room(tmpBytes, *space)) return false;
  shape->fill(tiling);
  tiling.reciprocalOfHLength = 1.0f / static_cast<float>(shape->columns);
  const auto rows = static_cast<uint32_t>(shape->rows());
  uint32_t pass = std::min(rows, 255U);
  while (pass > 1 && uint64_t{pass} * shape->pitch * (4 / typeSize) + padded_count(pass, 4) > tmpBytes / 4) --pass;
  if (isBasicBlock && pass > 8) pass -= pass % 8;
  if (pass == 0) return true;
  tiling.mainBsLength = pass;
  tiling.mainBsLengthAlign = padded_count(pass, 4);
  tiling.mainBshLength = pass * shape->pitch;
  tiling.loopRound = rows / pass;
  tiling.tailBsLength = rows % pass;
  tiling.tailBshLength = tiling.tailBsLength * shape->pitch;
  tiling.inputTailPos = tiling.loopRound * tiling.mainBshLength;
  return true;
}

bool GetDeepNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, bool isBasicBlock,
                              uint32_t& maxValue, uint32_t& minValue) {
  return hand_out(layer_space(padded_shape(Helper(), srcShape, typeSize), typeSize, isReuseSource, isBasicBlock),
                  maxValue, minValue);
}

bool GetDeepNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t tmpBytes,
                           uint32_t typeSize, bool isReuseSource, bool isBasicBlock, tiling::DeepNormTiling& tiling) {
  const Helper helper;
  const auto shape = full_shape(helper, srcShape, originSrcShape, typeSize);
  const auto space = layer_space(shape, typeSize, isReuseSource, isBasicBlock);
  if (!shape || !space || (isBasicBlock && shape->columns != shape->pitch) || !helper.has_room(tmpBytes, *space) ||
      !helper.require(shape->pitch <= 2040, "H is {}, and DeepNorm takes at most 2040", shape->pitch))
    return false;
  shape->fill(tiling);
  tiling.meanVarSize = shape->rows();
  tiling.inputXSize = tiling.meanVarSize * shape->pitch;
  plan_passes(tiling, tmpBytes, shape->pitch, typeSize, isReuseSource, isBasicBlock ? 8 : 1);
  return true;
}

bool GetBatchNormMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t typeSize,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue, bool isBasicBlock) {
  return hand_out(batch_space(Helper(), srcShape, originSrcShape, typeSize, isBasicBlock), maxValue, minValue);
}

bool GetBatchNormNDTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t tmpBytes,
                              uint32_t typeSize, bool /*isReuseSource*/, tiling::BatchNormTiling& tiling,
                              bool isBasicBlock) {
  const Helper helper;
  const auto space = batch_space(helper, srcShape, originSrcShape, typeSize, isBasicBlock);
  if (!space || !helper.has_room(tmpBytes, *space)) return false;
  const auto columns = static_cast<uint32_t>(srcShape.GetDim(1) * srcShape.GetDim(2));
  if (!helper.require(columns % (32 / typeSize) == 0, "S * H is {}, and must fill whole 32-byte blocks", columns))
    return false;
  tiling = {.originalBLength = static_cast<uint32_t>(originSrcShape.GetDim(0)), .meanVarSize = columns};
  return true;
}

void GetGroupNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t groupNum,
                               uint32_t& maxValue, uint32_t& minValue) {
  if (const auto shape = group_shape(Helper(), srcShape, typeSize, groupNum))
    hand_out(tmp_size::layer_norm(shape->meanVarSize, shape->dhwAlignSize, typeSize, isReuseSource), maxValue,
             minValue);
}

void GetGroupNormNDTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize, bool isReuseSource,
                              uint32_t groupNum, tiling::GroupNormTiling& tiling) {
  const Helper helper;
  const auto shape = group_shape(helper, srcShape, typeSize, groupNum);
  if (!shape || !holds_a_row(helper, tmpBytes, shape->meanVarSize, shape->dhwAlignSize, typeSize, isReuseSource))
    return;
  tiling = *shape;
  plan_passes(tiling, tmpBytes, shape->dhwAlignSize, typeSize, isReuseSource);
}

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t /*meanTypeSize*/,
                                   bool isReuseSource, bool /*isInplace*/, uint32_t& maxValue, uint32_t& minValue) {
  const Helper helper;
  const auto count = helper.count(srcShape);
  if (count && helper.takes_size(typeSize))
    hand_out(tmp_size::welford_update(*count, typeSize, isReuseSource), maxValue, minValue);
}

void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                     uint32_t& maxValue, uint32_t& minValue) {
  if (const auto extents = Helper().dimensions<1>(srcShape, "{abLength}"))
    hand_out(tmp_size::welford_finalize(extents->front()), maxValue, minValue);
}

}  // namespace AscendC
