#include "aivsim/tiling/elementwise.h"

#include "sim/tiling/helper.h"

namespace AscendC {
namespace {

using namespace aivsim::tiling;
using aivsim::highlevel::Function;

std::optional<TmpSize> function_space(Function function, const ge::Shape& shape, uint32_t size, bool reuse,
                                      const Helper& helper = Helper()) {
  const auto count = helper.count(shape);
  if (!count || !helper.takes_size(size)) return {};
  return tmp_size::elementwise(function, *count, size, reuse);
}

void function_factors(Function function, uint32_t size, uint32_t& copies, uint32_t& extra,
                      const Helper& helper = Helper()) {
  if (!helper.takes_size(size)) return;
  copies = tmp_size::live_copies(function, size);
  // The vendor counts the copies of this one in floats.
  if (function == Function::lgamma && size == 2) copies /= 2;
  extra = 0;
}

bool is_tensor_shape(const ge::Shape& shape) { return shape.GetDimNum() != 1 || shape.GetDim(0) != 1; }

}  // namespace

#define AIVSIM_DEFINE_HELPERS(name, function)                                                                         \
  void Get##name##MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, \
                                uint32_t& minValue) {                                                                 \
    hand_out(function_space(Function::function, srcShape, typeSize, isReuseSource), maxValue, minValue);              \
  }                                                                                                                   \
  void Get##name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {            \
    function_factors(Function::function, typeSize, maxLiveNodeCount, extraBuf);                                       \
  }
AIVSIM_USUAL_FUNCTIONS(AIVSIM_DEFINE_HELPERS)
#undef AIVSIM_DEFINE_HELPERS

bool GetExpMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                         uint32_t& minValue) {
  return hand_out(function_space(Function::exp, srcShape, typeSize, isReuseSource), maxValue, minValue);
}

void GetExpTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  function_factors(Function::exp, typeSize, maxLiveNodeCount, extraBuf);
}

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, const ge::Shape& srcShape,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
  hand_out(function_space(Function::round, srcShape, typeSize, isReuseSource), maxValue, minValue);
}

void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  function_factors(Function::round, typeSize, maxLiveNodeCount, extraBuf);
}

void GetPowerMaxMinTmpSize(const ge::Shape& baseShape, const ge::Shape& exponentShape, bool typeIsInt,
                           uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  const Helper helper;
  const auto count = helper.count(is_tensor_shape(baseShape) ? baseShape : exponentShape);
  if (!count || !helper.takes_size(typeSize)) return;
  const bool both_tensors = is_tensor_shape(baseShape) && is_tensor_shape(exponentShape);
  hand_out(tmp_size::power(*count, typeSize, both_tensors, typeIsInt), maxValue, minValue);
}

void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  if (!Helper().takes_size(typeSize)) return;
  maxLiveNodeCount = tmp_size::power_live_copies(baseIsTensor && expIsTensor, typeIsInt, typeSize);
  extraBuf = typeIsInt ? 0 : 256;
}

void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) { hand_out(TmpSize{}, maxValue, minValue); }

void GetArithProgressionMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) {
  GetArangeMaxMinTmpSize(maxValue, minValue);
}

void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue) {
  hand_out(function_space(Function::gelu, srcShape, typeSize, false), maxValue, minValue);
}

uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize) {
  return most(function_space(Function::gelu, srcShape, typeSize, false));
}

uint32_t GetGeluMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize) {
  return least(function_space(Function::gelu, srcShape, typeSize, false));
}

void GetReGluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                           uint32_t& minValue) {
  hand_out(function_space(Function::reglu, srcShape, typeSize, isReuseSource), maxValue, minValue);
}

void GetSigmoidMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                             uint32_t& minValue) {
  hand_out(function_space(Function::sigmoid, srcShape, typeSize, isReuseSource), maxValue, minValue);
}

void GetSiluTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                    uint32_t& minValue) {
  hand_out(function_space(Function::swish, srcShape, typeSize, isReuseSource), maxValue, minValue);
}

void GetSwishTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                     uint32_t& minValue) {
  hand_out(function_space(Function::swish, srcShape, typeSize, isReuseSource), maxValue, minValue);
}

void GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool isReuseSource) {
  hand_out(function_space(Function::swiglu, srcShape, typeSize, isReuseSource), maxValue, minValue);
}

void GetSwiGLUTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  function_factors(Function::swiglu, typeSize, maxLiveNodeCount, extraBuf);
}

}  // namespace AscendC
