#include "aivsim/tiling/shape.h"

#include "isa/highlevel/transpose_tiling.h"
#include "sim/tiling/helper.h"

namespace AscendC {
namespace {

using namespace aivsim::tiling;
using aivsim::highlevel::Heads;

/// A plain matrix is one head.
std::optional<Heads> transposed_shape(const ge::Shape& shape, uint32_t size, uint32_t type,
                                      const Helper& helper = Helper()) {
  constexpr auto plain = static_cast<uint32_t>(TransposeType::TRANSPOSE_ND2ND_ONLY);
  if (!helper.takes_size(size) ||
      !helper.require(type >= 1 && type <= plain, "A2 has the transpose types 1 to 7, and this is {}", type))
    return {};
  if (type == plain) {
    const auto extents = helper.dimensions<2>(shape, "{H, W}");
    return extents ? std::optional(Heads{1, 1, (*extents)[0], (*extents)[1]}) : std::nullopt;
  }
  const auto extents = helper.dimensions<4>(shape, "{B, N, S, H / N}");
  if (!extents) return {};
  return Heads{(*extents)[0], (*extents)[1], padded_count((*extents)[2], 2), (*extents)[3]};
}

std::optional<TmpSize> drop_out_space(const ge::Shape& shape, const Helper& helper = Helper()) {
  const auto count = helper.count(shape);
  return count ? std::optional(tmp_size::drop_out(*count)) : std::nullopt;
}

std::optional<TmpSize> select_space(const ge::Shape& first, const ge::Shape& second, const ge::Shape& mask_shape,
                                    uint32_t mask_size, bool reuse, const Helper& helper = Helper()) {
  const auto source = helper.matrix(first.GetShapeSize() <= 1 ? second : first);
  const auto mask = helper.matrix(mask_shape);
  if (!source || !mask) return {};
  const bool packs_mask = !reuse && mask->columns != source->columns && mask->columns > 1;
  return tmp_size::select(uint64_t{source->rows} * source->columns, packs_mask ? mask_size : 0);
}

}  // namespace

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, const ge::Shape& srcShape,
                               const ge::Shape& dstShape, uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                               uint32_t& minValue) {
  const Helper helper;
  const auto from = helper.matrix(srcShape);
  const auto to = helper.matrix(dstShape);
  if (!from || !to || (typeSize != 1 && !helper.takes_size(typeSize)) ||
      !helper.require(dstShape.GetDimNum() <= 2 && srcShape.GetDimNum() == dstShape.GetDimNum(),
                      "on A2, both shapes have one dimension or both have two"))
    return;
  hand_out(
      tmp_size::broadcast(to->rows, to->columns, uint64_t{from->rows} * from->columns, typeSize, from->columns == 1),
      maxValue, minValue);
}

void GetPadMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue, uint32_t& minValue) {
  if (const auto count = Helper().count(srcShape)) hand_out(tmp_size::pad(*count), maxValue, minValue);
}

void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape, uint32_t /*tmpBytes*/,
                   uint32_t /*typeSize*/, tiling::PadTiling& tiling) {
  const Helper helper;
  const auto matrix = helper.matrix(srcShape);
  const auto original = helper.matrix(oriSrcShape);
  if (matrix && original) tiling = {matrix->rows, matrix->columns, original->columns};
}

void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, const ge::Shape& /*srcShape*/,
                           uint32_t /*typeSize*/, uint32_t& maxValue, uint32_t& minValue) {
  hand_out(TmpSize{}, maxValue, minValue);
}

void UnPadTilingFunc(const ge::Shape& srcShape, uint32_t /*tmpBytes*/, uint32_t /*typeSize*/,
                     tiling::UnPadTiling& tiling) {
  if (const auto matrix = Helper().matrix(srcShape)) tiling = {matrix->rows, matrix->columns};
}

void GetTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t type, uint32_t& maxValue,
                               uint32_t& minValue) {
  if (const auto heads = transposed_shape(srcShape, typeSize, type))
    hand_out(tmp_size::transpose(static_cast<TransposeType>(type), heads->rows, typeSize), maxValue, minValue);
}

void GetTransposeTilingInfo(const ge::Shape& srcShape, uint32_t /*tmpBytes*/, uint32_t typeSize, uint32_t type,
                            tiling::ConfusionTransposeTiling& tiling) {
  if (const auto heads = transposed_shape(srcShape, typeSize, type))
    tiling = aivsim::highlevel::tiling_of(static_cast<TransposeType>(type), *heads, typeSize);
}

void GetConfusionTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t type, uint32_t& maxValue,
                                        uint32_t& minValue) {
  GetTransposeMaxMinTmpSize(srcShape, typeSize, type, maxValue, minValue);
}

void GetConfusionTransposeTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize, uint32_t type,
                                     tiling::ConfusionTransposeTiling& tiling) {
  GetTransposeTilingInfo(srcShape, tmpBytes, typeSize, type, tiling);
}

void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& srcShape, uint32_t tmpBytes, uint32_t typeSize,
                                         tiling::ConfusionTransposeTiling& tiling) {
  GetTransposeTilingInfo(srcShape, tmpBytes, typeSize, static_cast<uint32_t>(TransposeType::TRANSPOSE_ND2ND_ONLY),
                         tiling);
}

bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, const ge::Shape& srcShape,
                               const ge::Shape& dstShape, ge::DataType dataType, const TransDataConfig& config,
                               uint32_t& maxValue, uint32_t& minValue) {
  const Helper helper;
  const auto extents =
      helper.dimensions<5>(config.srcFormat == DataFormat::NCDHW ? srcShape : dstShape, "{N, C, D, H, W}");
  if (!extents || !helper.require(ge::GetSizeByDataType(dataType) == 2, "A2 has TransData only for 16-bit types") ||
      !helper.require(aivsim::highlevel::is_convertible(config),
                      "A2 converts only between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D"))
    return false;
  const auto [batches, channels, depth, height, width] = *extents;
  return hand_out(tmp_size::convert_format(config, {batches, channels, depth, height * width}), maxValue, minValue);
}

void GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool /*isReuseSource*/,
                             uint32_t& maxValue, uint32_t& minValue) {
  hand_out(drop_out_space(srcShape), maxValue, minValue);
}

uint32_t GetDropOutMaxTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool /*isReuseSource*/) {
  return most(drop_out_space(srcShape));
}

uint32_t GetDropOutMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool /*isReuseSource*/) {
  return least(drop_out_space(srcShape));
}

void GetSelectMaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t /*typeSize*/,
                            const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask, uint32_t& maxValue,
                            uint32_t& minValue) {
  hand_out(select_space(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask), maxValue, minValue);
}

uint32_t GetSelectMaxTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t /*typeSize*/,
                             const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask) {
  return most(select_space(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask));
}

uint32_t GetSelectMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t /*typeSize*/,
                             const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask) {
  return least(select_space(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask));
}

}  // namespace AscendC
