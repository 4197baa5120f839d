#include "isa/vector/lane_loop.h"

namespace aivsim::isa {

LaneLoop find_loop(Opcode code, DType dst, DType src) {
#ifdef __x86_64__
  // Every processor with AVX2 also has F16C.
  if (__builtin_cpu_supports("avx2")) return avx2::find_loop(code, dst, src);
#endif
  return portable::find_loop(code, dst, src);
}

}  // namespace aivsim::isa
