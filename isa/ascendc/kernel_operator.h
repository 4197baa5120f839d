// Ascend C for the vector core of the 910B, as aivsim runs it.
#ifndef AIVSIM_KERNEL_OPERATOR_H
#define AIVSIM_KERNEL_OPERATOR_H

#include "aivsim/addressable.h"
#include "aivsim/atomic.h"
#include "aivsim/cache.h"
#include "aivsim/constants.h"
#include "aivsim/copy.h"
#include "aivsim/cross_core.h"
#include "aivsim/debug.h"
#include "aivsim/fill.h"
#include "aivsim/highlevel.h"
#include "aivsim/internals.h"
#include "aivsim/intrinsics.h"
#include "aivsim/launch.h"
#include "aivsim/layout.h"
#include "aivsim/numeric_limits.h"
#include "aivsim/pipe.h"
#include "aivsim/qualifiers.h"
#include "aivsim/refused.h"
#include "aivsim/reserved_names.h"
#include "aivsim/scalar_intrinsics.h"
#include "aivsim/system.h"
#include "aivsim/tensor.h"
#include "aivsim/tensor_list.h"
#include "aivsim/tiling_data.h"
#include "aivsim/types.h"
#include "aivsim/utility.h"
#include "aivsim/vector.h"
#include "aivsim/vector_intrinsics.h"
#include "aivsim/watch.h"

#endif

#include "aivsim/keywords.h"
