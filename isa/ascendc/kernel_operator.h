// Ascend C for the vector core of the 910B, as aivsim runs it.
#pragma once

#include "aivsim/copy.h"
#include "aivsim/launch.h"
#include "aivsim/pipe.h"
#include "aivsim/qualifiers.h"
#include "aivsim/system.h"
#include "aivsim/tensor.h"
#include "aivsim/types.h"
#include "aivsim/vector.h"
