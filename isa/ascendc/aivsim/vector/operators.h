// `dst = src0 + src1` and its kin, which work on whole tensors.
#pragma once

#include "aivsim/vector/arithmetic.h"
#include "aivsim/vector/compare.h"

namespace aivsim::vec {

/// An operator has no room for a default argument, so the conversion of its right operand notes the line.
template <typename T>
struct RightOperand {
  using Type = RightOperand;
  RightOperand(const LocalTensor<T>& operand, Loc where = Loc::here()) : tensor(operand), loc(where) {}

  LocalTensor<T> tensor;
  Loc loc;
};

template <typename Assign>
struct Expression {
  void AssignTo(UbRef dst) const { assign(dst); }
  Assign assign;
};
template <typename Assign>
Expression(Assign) -> Expression<Assign>;

}  // namespace aivsim::vec

#define AIVSIM_TENSOR_OPERATOR(symbol, Api)                                                                   \
  template <typename T>                                                                                       \
  auto operator symbol(const LocalTensor<T>& src0, const typename aivsim::vec::RightOperand<T>::Type& src1) { \
    return aivsim::vec::Expression{[=](aivsim::isa::UbRef to) {                                               \
      const LocalTensor<T> dst(to);                                                                           \
      Api(dst, src0, src1.tensor, static_cast<int32_t>(dst.GetSize()), src1.loc);                             \
    }};                                                                                                       \
  }
#define AIVSIM_TENSOR_COMPARISON(symbol, mode)                                                                \
  template <typename T>                                                                                       \
  auto operator symbol(const LocalTensor<T>& src0, const typename aivsim::vec::RightOperand<T>::Type& src1) { \
    return aivsim::vec::Expression{[=](aivsim::isa::UbRef to) {                                               \
      Compare(LocalTensor<uint8_t>(to), src0, src1.tensor, CMPMODE::mode, src0.GetSize(), src1.loc);          \
    }};                                                                                                       \
  }

namespace AscendC {

AIVSIM_TENSOR_OPERATOR(+, Add)
AIVSIM_TENSOR_OPERATOR(-, Sub)
AIVSIM_TENSOR_OPERATOR(*, Mul)
AIVSIM_TENSOR_OPERATOR(/, Div)
AIVSIM_TENSOR_OPERATOR(&, And)
AIVSIM_TENSOR_OPERATOR(|, Or)
AIVSIM_TENSOR_COMPARISON(<, LT)
AIVSIM_TENSOR_COMPARISON(>, GT)
AIVSIM_TENSOR_COMPARISON(<=, LE)
AIVSIM_TENSOR_COMPARISON(>=, GE)
AIVSIM_TENSOR_COMPARISON(==, EQ)
AIVSIM_TENSOR_COMPARISON(!=, NE)

}  // namespace AscendC

#undef AIVSIM_TENSOR_COMPARISON
#undef AIVSIM_TENSOR_OPERATOR
