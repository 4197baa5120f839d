// Ascend C for the vector core of the 910B, as aivsim runs it.
#pragma once

#include "aivsim/qualifiers.h"
#include "aivsim/tensor.h"
#include "aivsim/types.h"
