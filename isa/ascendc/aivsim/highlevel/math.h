// High-level mathematics.
#pragma once

#include "aivsim/highlevel/operand.h"

namespace aivsim::highlevel {

void cumulative_sum(Operand dst, Operand last_row, Operand src, Operand tmp, uint32_t rows, uint32_t columns,
                    bool along_rows);
void arange(Operand dst, double first, double step, int32_t count);

}  // namespace aivsim::highlevel

namespace AscendC {

#define AIVSIM_COUNTED_FUNCTION(name, function) AIVSIM_FUNCTION_WITH(name, function, const LocalTensor<uint8_t>&)
#define AIVSIM_FUNCTION_WITH(name, function, Tmp)                                                                  \
  template <typename T, bool isReuseSource = false>                                                                \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, Tmp sharedTmpBuffer, uint32_t calCount,          \
            AIVSIM_CALLER) {                                                                                       \
    AIVSIM_REAL_COMPOSITE(name);                                                                                   \
    aivsim::highlevel::elementwise(aivsim::highlevel::Function::function, dst, src, {}, sharedTmpBuffer, calCount, \
                                   {0, false, false, isReuseSource});                                              \
  }                                                                                                                \
  template <typename T, bool isReuseSource = false>                                                                \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {              \
    AscendC::name<T, isReuseSource>(dst, src, aivsim::highlevel::free_ub(), calCount, loc);                        \
  }                                                                                                                \
  AIVSIM_ADDRESSABLE(name)
#define AIVSIM_FUNCTION(name, function)                                                                        \
  AIVSIM_COUNTED_FUNCTION(name, function)                                                                      \
  template <typename T, bool isReuseSource = false>                                                            \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, \
            AIVSIM_CALLER) {                                                                                   \
    AscendC::name<T, isReuseSource>(dst, src, sharedTmpBuffer, src.GetSize(), loc);                            \
  }                                                                                                            \
  template <typename T, bool isReuseSource = false>                                                            \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, AIVSIM_CALLER) {                             \
    AscendC::name<T, isReuseSource>(dst, src, aivsim::highlevel::free_ub(), src.GetSize(), loc);               \
  }

AIVSIM_FUNCTION(Acos, acos)
AIVSIM_FUNCTION(Acosh, acosh)
AIVSIM_FUNCTION(Asin, asin)
AIVSIM_FUNCTION(Asinh, asinh)
AIVSIM_FUNCTION(Atan, atan)
AIVSIM_FUNCTION(Atanh, atanh)
AIVSIM_FUNCTION(Cos, cos)
AIVSIM_FUNCTION(Cosh, cosh)
AIVSIM_FUNCTION(Erf, erf)
AIVSIM_FUNCTION(Erfc, erfc)
AIVSIM_FUNCTION(Frac, frac)
AIVSIM_FUNCTION(Log2, log2)
AIVSIM_FUNCTION(Sigmoid, sigmoid)
AIVSIM_FUNCTION(Sign, sign)
AIVSIM_FUNCTION(Sin, sin)
AIVSIM_FUNCTION(Sinh, sinh)
AIVSIM_FUNCTION(Tan, tan)
AIVSIM_FUNCTION(Tanh, tanh)
AIVSIM_FUNCTION(Trunc, trunc)
AIVSIM_COUNTED_FUNCTION(Ceil, ceil)
AIVSIM_FUNCTION_WITH(Digamma, digamma, LocalTensor<uint8_t>&)
AIVSIM_COUNTED_FUNCTION(Floor, floor)
AIVSIM_COUNTED_FUNCTION(Lgamma, lgamma)
AIVSIM_COUNTED_FUNCTION(Round, round)
#undef AIVSIM_FUNCTION
#undef AIVSIM_FUNCTION_WITH
#undef AIVSIM_COUNTED_FUNCTION

template <typename T, bool isReuseSource = false>
void Log(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Log);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::log, dst, src, {}, {}, calCount);
}
template <typename T, bool isReuseSource = false>
void Log(const LocalTensor<T>& dst, const LocalTensor<T>& src, AIVSIM_CALLER) {
  AscendC::Log<T, isReuseSource>(dst, src, src.GetSize(), loc);
}

template <typename T, bool isReuseSource = false>
void Log10(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Log10);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::log10, dst, src, {}, {}, calCount);
}
template <typename T, bool isReuseSource = false>
void Log10(const LocalTensor<T>& dst, const LocalTensor<T>& src, AIVSIM_CALLER) {
  AscendC::Log10<T, isReuseSource>(dst, src, src.GetSize(), loc);
}

template <typename T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
         uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Exp);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::exp, dst, src, {}, sharedTmpBuffer, calCount,
                                 {taylorExpandLevel, false, false, isReuseSource});
}
template <typename T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::Exp<T, taylorExpandLevel, isReuseSource>(dst, src, aivsim::highlevel::free_ub(), calCount, loc);
}

template <typename T, bool isReuseSource = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
              T scalar, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(ClampMax);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::clamp_max, dst, src, {}, sharedTmpBuffer, calCount,
                                 {static_cast<float>(scalar)});
}
template <typename T, bool isReuseSource = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, T scalar, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::ClampMax<T, isReuseSource>(dst, src, aivsim::highlevel::free_ub(), scalar, calCount, loc);
}

template <typename T, bool isReuseSource = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
              T scalar, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(ClampMin);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::clamp_min, dst, src, {}, sharedTmpBuffer, calCount,
                                 {static_cast<float>(scalar)});
}
template <typename T, bool isReuseSource = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, T scalar, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::ClampMin<T, isReuseSource>(dst, src, aivsim::highlevel::free_ub(), scalar, calCount, loc);
}

template <typename T, typename U, bool isReuseSource = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, U scalarValue,
          const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U> && sizeof(U) <= sizeof(T),
                "aivsim: A2 has Axpy only for half, float, and half into float");
  AIVSIM_COMPOSITE(Axpy);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::axpy, dst, src, dst, sharedTmpBuffer, calCount,
                                 {static_cast<float>(scalarValue)});
}

template <typename T, bool isReuseSource = false>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
          const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Fmod);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::fmod, dst, src0, src1, sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint32_t calCount,
          AIVSIM_CALLER) {
  AscendC::Fmod<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename T, bool isReuseSource = false>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
          const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::Fmod<T, isReuseSource>(dst, src0, src1, sharedTmpBuffer, src0.GetSize(), loc);
}
template <typename T, bool isReuseSource = false>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, AIVSIM_CALLER) {
  AscendC::Fmod<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), src0.GetSize(), loc);
}

template <typename T, bool isReuseSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, int16_t, uint16_t>, "aivsim: A2 has Xor only for int16_t and uint16_t");
  AIVSIM_COMPOSITE(Xor);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::bitwise_xor, dst, src0, src1, sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint32_t calCount,
         AIVSIM_CALLER) {
  AscendC::Xor<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename T, bool isReuseSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::Xor<T, isReuseSource>(dst, src0, src1, sharedTmpBuffer, src0.GetSize(), loc);
}
template <typename T, bool isReuseSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, AIVSIM_CALLER) {
  AscendC::Xor<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), src0.GetSize(), loc);
}

template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, half, float, int32_t>,
                "aivsim: A2 has Power only for half, float and int32_t");
  AIVSIM_COMPOSITE(Power);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::power, dst, src0, src1, sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint32_t calCount,
           AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, sharedTmpBuffer, src0.GetSize(), loc);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), src0.GetSize(), loc);
}

template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const T& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, half, float, int32_t>,
                "aivsim: A2 has Power only for half, float and int32_t");
  AIVSIM_COMPOSITE(Power);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::power, dst, src0, aivsim::highlevel::scalar(src1),
                                 sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const T& src1, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const T& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, sharedTmpBuffer, src0.GetSize(), loc);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const T& src1, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), src0.GetSize(), loc);
}

template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const T& src0, const LocalTensor<T>& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, half, float, int32_t>,
                "aivsim: A2 has Power only for half, float and int32_t");
  AIVSIM_COMPOSITE(Power);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::power, dst, aivsim::highlevel::scalar(src0), src1,
                                 sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const T& src0, const LocalTensor<T>& src1, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const T& src0, const LocalTensor<T>& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, sharedTmpBuffer, src1.GetSize(), loc);
}
template <typename T, bool isReuseSource = false>
void Power(const LocalTensor<T>& dst, const T& src0, const LocalTensor<T>& src1, AIVSIM_CALLER) {
  AscendC::Power<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), src1.GetSize(), loc);
}

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
  bool isLastAxis = true;
  bool isReuseSource = false;
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig{true, false, true};

struct CumSumInfo {
  uint32_t outter = 0;
  uint32_t inner = 0;
};

template <typename T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(LocalTensor<T>& dst, LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            LocalTensor<uint8_t>& sharedTmpBuffer, const CumSumInfo& info, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(CumSum);
  aivsim::highlevel::cumulative_sum(
      dst, config.outputLastRow ? aivsim::highlevel::Operand(lastRow) : aivsim::highlevel::Operand{}, src,
      sharedTmpBuffer, info.outter, info.inner, config.isLastAxis);
}
template <typename T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(LocalTensor<T>& dst, LocalTensor<T>& lastRow, const LocalTensor<T>& src, const CumSumInfo& info,
            AIVSIM_CALLER) {
  AscendC::CumSum<T, config>(dst, lastRow, src, aivsim::highlevel::free_ub(), info, loc);
}

template <typename T>
void Arange(const LocalTensor<T>& dst, T firstValue, T diffValue, int32_t count, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, half, float, int16_t, int32_t>,
                "aivsim: A2 has Arange only for half, float, int16_t and int32_t");
  AIVSIM_COMPOSITE(Arange);
  aivsim::highlevel::arange(dst, static_cast<double>(firstValue), static_cast<double>(diffValue), count);
}
template <typename T>
void ArithProgression(const LocalTensor<T>& dst, T firstValue, T diffValue, int32_t count, AIVSIM_CALLER) {
  AscendC::Arange<T>(dst, firstValue, diffValue, count, loc);
}

AIVSIM_ADDRESSABLE(ClampMax)
AIVSIM_ADDRESSABLE(ClampMin)
AIVSIM_ADDRESSABLE(Fmod)
AIVSIM_ADDRESSABLE(Log)
AIVSIM_ADDRESSABLE(Log10)
AIVSIM_ADDRESSABLE(Power)
AIVSIM_ADDRESSABLE(Xor)

}  // namespace AscendC
