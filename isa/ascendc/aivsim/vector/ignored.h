// APIs of other chips that compile for A2 and do nothing there. Reaching one is a finding.
#pragma once

#include "aivsim/vector/sort.h"

#define AIVSIM_IGNORED_API(Api, ...)                                    \
  template <typename T>                                                 \
  void Api(const LocalTensor<T>& /*dst*/, __VA_ARGS__, AIVSIM_CALLER) { \
    const aivsim::isa::ApiCall call(#Api, loc);                         \
    aivsim::vec::report_ignored_call();                                 \
  }

namespace AscendC {

AIVSIM_IGNORED_API(Scatter, const LocalTensor<T>& /*src*/, const LocalTensor<uint32_t>& /*dstOffset*/,
                   uint32_t /*dstBaseAddr*/, uint32_t /*count*/)
AIVSIM_IGNORED_API(Scatter, const LocalTensor<T>& /*src*/, const LocalTensor<uint32_t>& /*dstOffset*/,
                   uint32_t /*dstBaseAddr*/, aivsim::vec::Mask /*mask*/, uint8_t /*repeatTime*/,
                   uint8_t /*srcRepStride*/)
AIVSIM_IGNORED_API(ProposalConcat, const LocalTensor<T>& /*src*/, int32_t /*repeatTime*/, int32_t /*modeNumber*/)
AIVSIM_IGNORED_API(ProposalExtract, const LocalTensor<T>& /*src*/, int32_t /*repeatTime*/, int32_t /*modeNumber*/)
AIVSIM_IGNORED_API(RpSort16, const LocalTensor<T>& /*src*/, int32_t /*repeatTime*/)
AIVSIM_IGNORED_API(MrgSort4, const MrgSortSrcList<T>& /*src*/, const MrgSort4Info& /*params*/)

}  // namespace AscendC

#undef AIVSIM_IGNORED_API
