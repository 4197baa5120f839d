#include "isa/vector/simd/formulas.h"

namespace aivsim::isa::portable {

LaneLoop find_loop(Opcode code, DType dst, DType src) { return loop_for(code, dst, src); }

}  // namespace aivsim::isa::portable
