// The pointer-based C API. Each of its functions is a thin form of an intrinsic.
#pragma once

#include "aivsim/c_api/copy.h"
#include "aivsim/c_api/lanewise.h"
#include "aivsim/c_api/rearrange.h"
#include "aivsim/c_api/system.h"
#include "aivsim/launch.h"
