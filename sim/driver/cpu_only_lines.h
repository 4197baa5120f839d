// A `cpu` build defines macros under which kernels keep debug code that the device's compiler never sees.
#pragma once

#include "sim/driver/units.h"

namespace aivsim {

/// Tells the compiler plugin, at the end of the unit's text, which of its lines come out differently without them.
void mark_cpu_only_lines(Unit& unit, const CompileRequest& request, const Cache& cache);

}  // namespace aivsim
