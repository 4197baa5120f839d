// Ascend C for the vector core of the 910B, as aivsim runs it.
#pragma once

#include "aivsim/atomic.h"
#include "aivsim/cache.h"
#include "aivsim/constants.h"
#include "aivsim/copy.h"
#include "aivsim/cross_core.h"
#include "aivsim/debug.h"
#include "aivsim/intrinsics.h"
#include "aivsim/layout.h"
#include "aivsim/pipe.h"
#include "aivsim/qualifiers.h"
#include "aivsim/refused.h"
#include "aivsim/system.h"
#include "aivsim/tensor.h"
#include "aivsim/tensor_list.h"
#include "aivsim/types.h"
#include "aivsim/vector.h"
