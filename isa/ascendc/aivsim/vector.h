// The basic APIs of the Vector pipe.
#pragma once

#include "aivsim/vector/arithmetic.h"
#include "aivsim/vector/cast.h"
#include "aivsim/vector/compare.h"
#include "aivsim/vector/gather.h"
#include "aivsim/vector/ignored.h"
#include "aivsim/vector/masks.h"
#include "aivsim/vector/operators.h"
#include "aivsim/vector/reduce.h"
#include "aivsim/vector/scalar.h"
#include "aivsim/vector/sort.h"
#include "aivsim/vector/transpose.h"
