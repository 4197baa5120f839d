// Names that we do not run. Using one is a compile error that says so; declaring them costs a kernel nothing.
#pragma once

#include "aivsim/tensor_types.h"

#define AIVSIM_CUBE " belongs to the Cube core, which is not simulated"
#define AIVSIM_OTHER_CHIP " belongs to other chips than A2"
#define AIVSIM_NOT_BUILT " is not built into the simulator"
#define AIVSIM_REFUSED(name, why) __attribute__((unavailable("aivsim: " #name why)))

// The ellipsis loses to any function of the kernel's own with the same name.
#define AIVSIM_REFUSED_FUNCTION(name, why)              \
  template <typename... Types>                          \
  AIVSIM_REFUSED(name, why)                             \
  int name(...);                                        \
  template <auto first, auto... rest>                   \
  AIVSIM_REFUSED(name, why)                             \
  int name(...);                                        \
  template <typename T, auto first, auto... rest>       \
  AIVSIM_REFUSED(name, why)                             \
  int name(...);                                        \
  template <typename T, typename U, const auto& config> \
  AIVSIM_REFUSED(name, why)                             \
  int name(...);
#define AIVSIM_REFUSED_TYPE(name, why) \
  struct AIVSIM_REFUSED(name, why) name {};
#define AIVSIM_REFUSED_TEMPLATE(name, why) \
  template <typename... Types>             \
  struct AIVSIM_REFUSED(name, why) name {};

namespace AscendC {

AIVSIM_REFUSED_FUNCTION(Conv2D, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(Fixpipe, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(Gemm, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(InitConstValue, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(LoadData, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(LoadDataWithSparse, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(LoadDataWithTranspose, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(LoadImageToLocal, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(Mmad, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(MmadWithSparse, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetAippFunctions, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetFixPipeConfig, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetFixpipeNz2ndFlag, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetFixpipePreQuantFlag, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetFmatrix, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetHF32Mode, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetHF32TransMode, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetLoadDataBoundary, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetLoadDataPaddingValue, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetLoadDataRepeat, AIVSIM_CUBE)
AIVSIM_REFUSED_FUNCTION(SetMMLayoutTransform, AIVSIM_CUBE)

AIVSIM_REFUSED_TYPE(DataCopyCO12DstParams, AIVSIM_CUBE)
AIVSIM_REFUSED_TYPE(FixpipeParamsV220, AIVSIM_CUBE)
AIVSIM_REFUSED_TYPE(LoadData2DParams, AIVSIM_CUBE)
AIVSIM_REFUSED_TYPE(LoadData2dTransposeParams, AIVSIM_CUBE)
AIVSIM_REFUSED_TYPE(MmadParams, AIVSIM_CUBE)

AIVSIM_REFUSED_TEMPLATE(InitConstValueParams, AIVSIM_CUBE)
AIVSIM_REFUSED_TEMPLATE(LoadData3DParamsV2, AIVSIM_CUBE)
AIVSIM_REFUSED_TEMPLATE(Matmul, AIVSIM_CUBE)
AIVSIM_REFUSED_TEMPLATE(MatmulImpl, AIVSIM_CUBE)

template <TPosition pos, auto format, typename T, auto... rest>
struct AIVSIM_REFUSED(MatmulType, AIVSIM_CUBE) MatmulType {};

AIVSIM_REFUSED_FUNCTION(AllocMutexID, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(AtomicAdd, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(AtomicCas, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(AtomicExch, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(AtomicMax, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(AtomicMin, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(DataCopyL1ToUB, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(GetRuntimeUBSize, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(GetUBSizeInBytes, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(GetVecLen, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(NdDmaDci, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(ReleaseMutexID, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(ResetLoopModePara, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_FUNCTION(SetLoopModePara, AIVSIM_OTHER_CHIP)

AIVSIM_REFUSED_TYPE(Dn2NzParams, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_TYPE(LoopModeParams, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_TYPE(Mutex, AIVSIM_OTHER_CHIP)

AIVSIM_REFUSED_FUNCTION(CheckLocalMemoryIA, AIVSIM_NOT_BUILT)
AIVSIM_REFUSED_FUNCTION(GetHcclContext, AIVSIM_NOT_BUILT)

AIVSIM_REFUSED_TYPE(CheckLocalMemoryIAParam, AIVSIM_NOT_BUILT)

}  // namespace AscendC

AIVSIM_REFUSED_FUNCTION(REGIST_MATMUL_OBJ, AIVSIM_CUBE)

AIVSIM_REFUSED_FUNCTION(asc_vf_call, AIVSIM_OTHER_CHIP)

AIVSIM_REFUSED_TYPE(fp4x2_e1m2_t, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_TYPE(fp4x2_e2m1_t, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_TYPE(fp8_e4m3fn_t, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_TYPE(fp8_e5m2_t, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_TYPE(fp8_e8m0_t, AIVSIM_OTHER_CHIP)
AIVSIM_REFUSED_TYPE(hifloat8_t, AIVSIM_OTHER_CHIP)

#undef AIVSIM_REFUSED_TEMPLATE
#undef AIVSIM_REFUSED_TYPE
#undef AIVSIM_REFUSED_FUNCTION
#undef AIVSIM_REFUSED
#undef AIVSIM_NOT_BUILT
#undef AIVSIM_OTHER_CHIP
#undef AIVSIM_CUBE
