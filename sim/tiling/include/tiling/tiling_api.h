// The host's helpers for high-level APIs: how much temporary space each takes on the device, and its tiling struct.
// One that gets a bad argument logs an error to standard error.
#pragma once

#include "aivsim/tiling/elementwise.h"
#include "aivsim/tiling/normalization.h"
#include "aivsim/tiling/other_chips.h"
#include "aivsim/tiling/quantization.h"
#include "aivsim/tiling/reduce.h"
#include "aivsim/tiling/shape.h"
#include "aivsim/tiling/softmax.h"
