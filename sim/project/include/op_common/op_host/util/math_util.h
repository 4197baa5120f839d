#pragma once

#include <algorithm>
#include <cmath>

#include "op_common/op_kernel/math_util.h"

namespace Ops::Base {

template <typename T>
bool IsFloatEqual(T left, T right) {
  return left == right || std::fabs(left - right) <= std::numeric_limits<T>::epsilon();
}

}  // namespace Ops::Base
