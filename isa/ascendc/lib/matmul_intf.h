// Vector kernels often include this and use nothing from it. Using Matmul is an error that names it.
#pragma once

#include "kernel_operator.h"

namespace matmul = AscendC;
