// The high-level APIs: thin templates over aivsim's own compositions of basic instructions.
#pragma once

#include "aivsim/highlevel/activation.h"
#include "aivsim/highlevel/filter.h"
#include "aivsim/highlevel/math.h"
#include "aivsim/highlevel/normalization.h"
#include "aivsim/highlevel/quantization.h"
#include "aivsim/highlevel/reduce.h"
#include "aivsim/highlevel/shape.h"
#include "aivsim/highlevel/softmax.h"
#include "aivsim/highlevel/softmax_flash.h"
#include "aivsim/highlevel/sort.h"
