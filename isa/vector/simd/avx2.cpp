#ifdef __x86_64__
#define AIVSIM_AVX2
#include "isa/vector/simd/formulas.h"

namespace aivsim::isa::avx2 {

LaneLoop find_loop(Opcode code, DType dst, DType src) { return loop_for(code, dst, src); }

}  // namespace aivsim::isa::avx2
#endif
