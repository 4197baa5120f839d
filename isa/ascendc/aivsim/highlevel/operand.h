// What the high-level templates hand to the library.
#pragma once

#include "aivsim/vector/operands.h"

namespace aivsim::highlevel {

using isa::DType;
using isa::UbRef;

/// A tensor or a scalar without its static type. The default stands for an operand that is left out.
struct Operand {
  Operand() = default;
  template <typename T>
  Operand(const AscendC::LocalTensor<T>& tensor) : ref(tensor.Ref()), type(isa::dtype_of<AscendC::PrimT<T>>) {}

  bool is_given() const { return type != DType::other; }

  UbRef ref;
  DType type = DType::other;
  bool is_scalar = false;
  double value = 0;
};

template <typename T>
Operand scalar(T value) {
  Operand operand;
  operand.type = isa::dtype_of<T>;
  operand.is_scalar = true;
  operand.value = static_cast<double>(value);
  return operand;
}

inline constexpr uint32_t free_ub_mark = ~uint32_t{0};

/// In place of sharedTmpBuffer: whatever PopStackBuffer gives. It is an lvalue until the end of the statement.
inline AscendC::LocalTensor<uint8_t>& free_ub(
    AscendC::LocalTensor<uint8_t>&& mark = AscendC::LocalTensor<uint8_t>(UbRef{0, free_ub_mark})) {
  return mark;
}

template <typename T, typename... Types>
inline constexpr bool is_among = (std::is_same_v<AscendC::PrimT<T>, Types> || ...);

template <typename T>
inline constexpr bool is_real = is_among<T, half, float>;

/// The elementwise APIs.
enum class Function : uint8_t {
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atanh,
  axpy,
  ceil,
  clamp_max,
  clamp_min,
  cos,
  cosh,
  digamma,
  erf,
  erfc,
  exp,
  floor,
  fmod,
  frac,
  lgamma,
  log,
  log10,
  log2,
  power,
  round,
  sign,
  sin,
  sinh,
  tan,
  tanh,
  trunc,
  bitwise_xor,
  gelu,
  faster_gelu,
  faster_gelu_v2,
  geglu,
  reglu,
  sigmoid,
  swiglu,
  swish,
};

struct Variant {
  /// A clamp's bound, Swish's beta, Axpy's factor or Exp's number of terms.
  double parameter = 0;
  bool high_precision = false;
  bool high_performance = false;
  bool reuses_source = false;
};

void elementwise(Function function, Operand dst, Operand src0, Operand src1, Operand tmp, uint32_t count,
                 Variant variant = {});

}  // namespace aivsim::highlevel

#define AIVSIM_COMPOSITE(name) const aivsim::isa::ApiCall call(#name, loc, aivsim::isa::CallKind::composite)
/// Opens an API whose element type T is half or float.
#define AIVSIM_REAL_COMPOSITE(name)                                                                 \
  static_assert(aivsim::highlevel::is_real<T>, "aivsim: A2 has " #name " only for half and float"); \
  AIVSIM_COMPOSITE(name)
