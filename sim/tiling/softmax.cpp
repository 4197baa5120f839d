#include "aivsim/tiling/softmax.h"

#include "aivsim/highlevel/softmax_passes.h"
#include "sim/tiling/helper.h"

namespace AscendC {
namespace {

using namespace aivsim::tiling;

/// The rows of one softmax, and the temporary space for them. It has none after a bad argument.
struct SoftmaxPlan {
  template <typename Space>
  SoftmaxPlan(const Helper& helper, const ge::Shape& shape, uint32_t size, uint32_t sum_size, const Space& space_for)
      : helper(helper), sum_size(sum_size) {
    const auto found = helper.matrix(shape);
    if (!found || !helper.takes_size(size) || !helper.takes_size(sum_size)) return;
    matrix = *found;
    space = space_for(matrix.rows, matrix.columns);
  }

  template <typename Tiling>
  void fill(Tiling& tiling, uint32_t tmp_bytes, bool equal_passes = true) const {
    if (!space) return;
    helper.has_room(tmp_bytes, *space);
    tiling = aivsim::highlevel::softmax_passes<Tiling>(matrix.rows, matrix.columns, sum_size, least(space), tmp_bytes,
                                                       equal_passes);
  }

  Helper helper;
  uint32_t sum_size;
  Matrix matrix{};
  std::optional<TmpSize> space;
};

SoftmaxPlan plain_plan(const ge::Shape& shape, uint32_t size, bool update, const Helper& helper = Helper()) {
  return {helper, shape, size, size,
          [&](uint32_t rows, uint32_t columns) { return tmp_size::softmax_flash(rows, columns, size, update); }};
}

SoftmaxPlan gradient_plan(const ge::Shape& shape, uint32_t size, bool front, const Helper& helper = Helper()) {
  return {helper, shape, size, size,
          [&](uint32_t rows, uint32_t columns) { return tmp_size::softmax_gradient(rows, columns, size, front); }};
}

SoftmaxPlan flash_v2_plan(const ge::Shape& shape, uint32_t size, uint32_t sum_size, bool basic_block, bool packed,
                          const Helper& helper = Helper()) {
  return {helper, shape, size, sum_size, [&](uint32_t rows, uint32_t columns) {
            return tmp_size::softmax_flash_v2(rows, columns, size, sum_size, basic_block, packed);
          }};
}

SoftmaxPlan flash_v3_plan(const ge::Shape& shape, uint32_t size, uint32_t sum_size, const Helper& helper = Helper()) {
  return {helper, shape, size, sum_size,
          [&](uint32_t rows, uint32_t columns) { return tmp_size::softmax_flash_v3(rows, columns, sum_size); }};
}

}  // namespace

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/) {
  return most(plain_plan(srcShape, typeSize, false).space);
}

uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/) {
  return least(plain_plan(srcShape, typeSize, false).space);
}

void SoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes, tiling::SoftMaxTiling& tiling) {
  plain_plan(srcShape, typeSize, false).fill(tiling, tmpBytes);
}

bool IsBasicBlockInSoftMax(const tiling::SoftMaxTiling& tiling, uint32_t typeSize) {
  return Helper().takes_size(typeSize) && tiling.tailM == 0 && tiling.srcK % 64 == 0 && tiling.srcK * typeSize >= 256 &&
         tiling.srcK < 2048;
}

uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/) {
  return most(plain_plan(srcShape, typeSize, false).space);
}

uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/) {
  return least(plain_plan(srcShape, typeSize, false).space);
}

void LogSoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes,
                          tiling::LogSoftMaxTiling& tiling) {
  plain_plan(srcShape, typeSize, false).fill(tiling, tmpBytes);
}

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront, bool /*isReuseSource*/) {
  return most(gradient_plan(srcShape, typeSize, isFront).space);
}

uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront, bool /*isReuseSource*/) {
  return least(gradient_plan(srcShape, typeSize, isFront).space);
}

void SoftMaxGradTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes,
                           tiling::SoftMaxTiling& tiling, bool isFront) {
  gradient_plan(srcShape, typeSize, isFront).fill(tiling, tmpBytes);
}

uint32_t GetSoftMaxFlashMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isUpdate,
                                   bool /*isReuseSource*/) {
  return most(plain_plan(srcShape, typeSize, isUpdate).space);
}

uint32_t GetSoftMaxFlashMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isUpdate,
                                   bool /*isReuseSource*/) {
  return least(plain_plan(srcShape, typeSize, isUpdate).space);
}

void SoftMaxFlashTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t tmpBytes,
                            tiling::SoftMaxTiling& tiling, bool isUpdate) {
  plain_plan(srcShape, typeSize, isUpdate).fill(tiling, tmpBytes);
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize,
                                     bool /*isUpdate*/, bool isBasicBlock, bool isFlashOutputBrc) {
  return most(flash_v2_plan(srcShape, typeSize, sumTypeSize, isBasicBlock, isFlashOutputBrc).space);
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize,
                                     bool /*isUpdate*/, bool isBasicBlock, bool isFlashOutputBrc) {
  return least(flash_v2_plan(srcShape, typeSize, sumTypeSize, isBasicBlock, isFlashOutputBrc).space);
}

void SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize, uint32_t tmpBytes,
                              tiling::SoftMaxTiling& tiling, bool /*isUpdate*/, bool isBasicBlock,
                              bool isFlashOutputBrc) {
  const SoftmaxPlan plan = flash_v2_plan(srcShape, typeSize, sumTypeSize, isBasicBlock, isFlashOutputBrc);
  if (!plan.space) return;
  plan.helper.has_room(tmpBytes, *plan.space);
  tiling = aivsim::highlevel::flash_v2_passes(plan.matrix.rows, plan.matrix.columns, typeSize, sumTypeSize, tmpBytes,
                                              isBasicBlock, isFlashOutputBrc);
}

void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize,
                                    uint32_t& maxValue, uint32_t& minValue, bool /*isUpdate*/, bool /*isBasicBlock*/) {
  hand_out(flash_v3_plan(srcShape, typeSize, sumTypeSize).space, maxValue, minValue);
}

void SoftMaxFlashV3TilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t sumTypeSize, uint32_t tmpBytes,
                              tiling::SoftMaxTiling& tiling, bool /*isUpdate*/, bool /*isBasicBlock*/) {
  flash_v3_plan(srcShape, typeSize, sumTypeSize).fill(tiling, tmpBytes, false);
}

}  // namespace AscendC
