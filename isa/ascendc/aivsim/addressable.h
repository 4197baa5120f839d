// The basic APIs as function pointers. The lane-wise and the high-level ones say so where they are defined.
#pragma once

#include "aivsim/atomic.h"
#include "aivsim/cache.h"
#include "aivsim/cross_core.h"
#include "aivsim/fill.h"
#include "aivsim/highlevel.h"
#include "aivsim/pipe.h"
#include "aivsim/system.h"
#include "aivsim/vector.h"

namespace AscendC {

// clang-format off
#define AIVSIM_BY_TYPE(each) \
  each(Axpy) each(MulAddDst) each(Duplicate) each(Cast) each(CastDequant) each(CastDeq) each(SetDeqScale) \
  each(AddReluCast) each(SubReluCast) each(MulCast) each(AddDeqRelu) each(BilinearInterpolation) each(Compare) \
  each(Compares) each(CompareScalar) each(Select) each(GetCmpMask) each(SetCmpMask) each(GatherMask) \
  each(GetGatherMaskRemainCount) each(ReduceSum) each(ReduceMax) each(ReduceMin) each(WholeReduceSum) \
  each(WholeReduceMax) each(WholeReduceMin) each(RepeatReduceSum) each(BlockReduceSum) each(BlockReduceMax) \
  each(BlockReduceMin) each(PairReduceSum) each(GetAccVal) each(GetReduceMaxMinCount) each(GetReduceRepeatSumSpr) \
  each(GetReduceRepeatMaxMinSpr) each(Brcb) each(CreateVecIndex) each(Copy) each(Gather) each(Gatherb) \
  each(Transpose) each(TransDataTo5HD) each(Sort32) each(MrgSort) each(GetMrgSortResult) each(Sort) each(Extract) \
  each(SetVectorMask) each(ResetMask) each(SetMaskCount) each(SetMaskNorm) each(DataCopy) each(DataCopyPad) \
  each(SetPadValue) each(Fill) each(InitGlobalMemory) each(InitOutput) each(SetAtomicAdd) each(SetAtomicMax) \
  each(SetAtomicMin) each(SetAtomicType) each(SetAtomicNone) each(DisableDmaAtomic) each(DataCacheCleanAndInvalid) \
  each(DataCachePreload) each(ReadGmByPassDCache) each(WriteGmByPassDCache) each(ICachePreLoad) each(InitSocState) \
  each(GetSystemCycle) each(PopStackBuffer) each(SyncAll) each(IBSet) each(IBWait) each(CrossCoreWaitFlag) \
  each(InitDetermineComputeWorkspace) each(WaitPreBlock) each(NotifyNextBlock)
#define AIVSIM_BY_VALUE(each) \
  each(ReduceRepeat) each(ReduceDataBlock) each(ReducePairElem) each(SetFlag) each(WaitFlag) each(PipeBarrier) \
  each(DataSyncBarrier) each(SyncAll) each(IBSet) each(IBWait) each(CrossCoreSetFlag) each(CrossCoreWaitFlag) \
  each(SetSaturationFlag) each(GetSaturationFlag) each(SetCtrlSpr) each(GetCtrlSpr)
// clang-format on
AIVSIM_BY_TYPE(AIVSIM_ADDRESSABLE)
AIVSIM_BY_VALUE(AIVSIM_ADDRESSABLE_BY_VALUE)
#undef AIVSIM_BY_VALUE
#undef AIVSIM_BY_TYPE

}  // namespace AscendC
