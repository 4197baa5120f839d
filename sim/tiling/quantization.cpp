#include "aivsim/tiling/quantization.h"

#include "sim/tiling/helper.h"

namespace AscendC {
namespace {

using namespace aivsim::tiling;

std::optional<TmpSize> anti_quantize_space(const ge::Shape& shape, const ge::Shape& scale_shape, bool transposed,
                                           ge::DataType output, const Helper& helper = Helper()) {
  const auto matrix = helper.matrix(shape);
  const auto scales = helper.count(scale_shape);
  if (!matrix || !scales) return {};
  return output == ge::DT_FLOAT16 ? TmpSize{}
                                  : tmp_size::anti_quantize(matrix->rows, matrix->columns, *scales, transposed);
}

}  // namespace

void GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue,
                                 uint32_t& minValue) {
  if (const auto count = Helper().count(srcShape)) hand_out(tmp_size::quantize(*count), maxValue, minValue);
}

void GetAscendQuantTmpBufferFactorSize(uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  maxLiveNodeCount = 2;
  extraBuf = 0;
}

void GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue,
                                   uint32_t& minValue) {
  if (const auto matrix = Helper().matrix(srcShape))
    hand_out(tmp_size::dequantize(matrix->rows, matrix->columns), maxValue, minValue);
}

/// It counts floats. Without rows, the scales are one of the copies.
void GetAscendDequantTmpBufferFactorSize(const ge::Shape& srcShape, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  const auto matrix = Helper().matrix(srcShape);
  if (!matrix) return;
  const bool has_rows = srcShape.GetDimNum() > 1;
  maxLiveNodeCount = has_rows ? 1 : 2;
  extraBuf = 72 + (has_rows ? matrix->columns : 0);
}

void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                     ge::DataType /*inputType*/, ge::DataType outputType, uint32_t& maxValue,
                                     uint32_t& minValue) {
  hand_out(anti_quantize_space(srcShape, scaleShape, isTranspose, outputType), maxValue, minValue);
}

uint32_t GetAscendAntiQuantMaxTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                      ge::DataType /*inputType*/, ge::DataType outputType) {
  return most(anti_quantize_space(srcShape, scaleShape, isTranspose, outputType));
}

uint32_t GetAscendAntiQuantMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                      ge::DataType /*inputType*/, ge::DataType outputType) {
  return least(anti_quantize_space(srcShape, scaleShape, isTranspose, outputType));
}

void GetAscendAntiQuantTmpBufferFactorSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                           ge::DataType /*inputType*/, ge::DataType outputType,
                                           uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  const auto space = anti_quantize_space(srcShape, scaleShape, isTranspose, outputType);
  if (!space) return;
  const bool grows_with_source = space->max != 0 && scaleShape.GetShapeSize() <= 1;
  maxLiveNodeCount = grows_with_source ? 1 : 0;
  extraBuf = grows_with_source ? 0 : most(space);
}

}  // namespace AscendC
