// Sorting and merging of 8-byte records that hold a score and an index.
#pragma once

#include "aivsim/vector/operands.h"

AIVSIM_TYPED_CALL(Sort32, floats)
AIVSIM_TYPED_CALL(MrgSort, floats)

namespace AscendC {

template <typename T>
struct MrgSortSrcList {
  MrgSortSrcList() = default;
  MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second, const LocalTensor<T>& third,
                 const LocalTensor<T>& fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1, src2, src3, src4;
};

template <typename T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<uint32_t>& src1,
            int32_t repeatTime, AIVSIM_CALLER) {
  const aivsim::vec::Sort32_call<T> call(loc);
  aivsim::vec::sort32(dst.Ref(), src0.Ref(), src1.Ref(), aivsim::vec::type_of<T>, repeatTime);
}

template <typename T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params, AIVSIM_CALLER) {
  const aivsim::vec::MrgSort_call<T> call(loc);
  aivsim::vec::merge_sorted(dst.Ref(), {src.src1.Ref(), src.src2.Ref(), src.src3.Ref(), src.src4.Ref()},
                            aivsim::vec::type_of<T>, params);
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("GetMrgSortResult", loc);
  const uint64_t counts = aivsim::vec::merged_register();
  first = static_cast<uint16_t>(counts);
  second = static_cast<uint16_t>(counts >> 16);
  third = static_cast<uint16_t>(counts >> 32);
  fourth = static_cast<uint16_t>(counts >> 48);
}

}  // namespace AscendC
