#pragma once

#include "aivsim/call.h"

namespace aivsim::python {

/// The innermost line of Python on this thread that is not torch's own; else line 0. It waits for the interpreter's
/// lock, so the caller must not hold the simulation's.
isa::Loc python_line();

}  // namespace aivsim::python
