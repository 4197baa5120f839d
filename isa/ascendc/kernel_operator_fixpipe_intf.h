// A part of the device library that kernels include by name.
#pragma once

#include "kernel_operator.h"
