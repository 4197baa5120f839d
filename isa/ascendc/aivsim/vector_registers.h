// The device compiler's built-in functions for the Vector pipe's registers.
#pragma once

#include "aivsim/intrinsics.h"
#include "aivsim/vector/masks.h"

/// Each holds the addresses of eight blocks, and a transpose takes two in a row for each side.
enum ub_addr8_t : int { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };
enum vpart_t : int { L128, H128 };

namespace aivsim::frame {

void set_address_register(ub_addr8_t name, const uint64_t* addresses);
void load_address_register(ub_addr8_t name, const void* block_numbers, Loc loc);
void transpose_by_registers(const char* api, ub_addr8_t dst, ub_addr8_t src, DType type,
                            const AscendC::TransDataTo5HDParams& params, Loc loc);
uint64_t control_register();
void set_control_register(uint64_t bits, Loc loc);

}  // namespace aivsim::frame

inline void set_va_reg_sb(ub_addr8_t name, const uint64_t* addresses) {
  aivsim::frame::set_address_register(name, addresses);
}

inline void vld_va_reg(ub_addr8_t name, const uint64_t* blockNumbers, vpart_t part, AIVSIM_CALLER) {
  aivsim::frame::load_address_register(name, blockNumbers + (part == H128 ? 2 : 0), loc);
}

inline void scatter_vnchwconv_b8(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRep, uint16_t srcRep,
                                 bool dstHighHalf, bool srcHighHalf, AIVSIM_CALLER) {
  aivsim::frame::transpose_by_registers("scatter_vnchwconv_b8", dst, src, aivsim::isa::DType::u8,
                                        {dstHighHalf, srcHighHalf, repeat, dstRep, srcRep}, loc);
}

#define AIVSIM_TRANSPOSE(name, type)                                                                                  \
  inline void name(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRep, uint16_t srcRep, AIVSIM_CALLER) { \
    aivsim::frame::transpose_by_registers(#name, dst, src, aivsim::isa::DType::type,                                  \
                                          {false, false, repeat, dstRep, srcRep}, loc);                               \
  }
AIVSIM_TRANSPOSE(scatter_vnchwconv_b16, u16)
AIVSIM_TRANSPOSE(scatter_vnchwconv_b32, u32)
#undef AIVSIM_TRANSPOSE

inline int64_t get_ctrl() { return static_cast<int64_t>(aivsim::frame::control_register()); }
inline void set_ctrl(uint64_t bits, AIVSIM_CALLER) { aivsim::frame::set_control_register(bits, loc); }

inline int64_t get_vms4_sr(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_vms4_sr", loc);
  return static_cast<int64_t>(aivsim::vec::merged_register());
}

inline void set_vector_mask(uint64_t high, uint64_t low, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_vector_mask", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_bits(high, low);
}

inline void set_mask_count(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_mask_count", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_mode(AscendC::MaskMode::COUNTER);
}

inline void set_mask_norm(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_mask_norm", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_mode(AscendC::MaskMode::NORMAL);
}

inline void set_cmpmask(const void* src, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_cmpmask", loc);
  aivsim::vec::load_compare_mask(aivsim::frame::ub_at(src));
}

inline void get_cmpmask(void* dst, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_cmpmask", loc);
  aivsim::vec::store_compare_mask(aivsim::frame::ub_at(dst));
}

/// Takes a half, or the register's bits.
template <typename T>
void set_deqscale(T scale, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_deqscale", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_deq_scale(aivsim::vec::bits_of_scalar(scale));
}

inline int64_t get_acc_val(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_acc_val", loc);
  return static_cast<int64_t>(aivsim::vec::sum_register());
}

inline int64_t get_max_min_cnt(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_max_min_cnt", loc);
  return static_cast<int64_t>(aivsim::vec::extreme_register());
}

inline int64_t get_rsvd_cnt(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_rsvd_cnt", loc);
  return static_cast<int64_t>(aivsim::vec::kept_register());
}

namespace AscendC {

struct AscendCUtils {
  /// 1 lets 16-bit floats overflow to infinity; otherwise they saturate.
  static void SetOverflow(uint64_t mode, AIVSIM_CALLER) {
    const aivsim::isa::ApiCall call("SetOverflow", loc, aivsim::isa::CallKind::free);
    aivsim::vec::set_saturation(SaturationMode::FLOAT, mode != 1);
  }
  static constexpr int32_t GetBitSize(int32_t byteSize) { return 8 * byteSize; }
  static constexpr int32_t GetC0Size() { return 32; }
  static constexpr int32_t GetC0Count(int32_t dtypeSize) { return GetC0Size() / dtypeSize; }
  static int64_t GetRsvdCnt(AIVSIM_CALLER) { return get_rsvd_cnt(loc); }

  template <typename T, bool isSetMask = true>
  static void SetMask(uint64_t maskHigh, uint64_t maskLow, AIVSIM_CALLER) {
    if (isSetMask) SetVectorMask<T>(maskHigh, maskLow, loc);
  }
  template <typename T, bool isSetMask = true>
  static void SetMask(int32_t len, AIVSIM_CALLER) {
    if (isSetMask) SetVectorMask<T>(len, loc);
  }
  template <bool isSetMask = true>
  static void ResetMask(AIVSIM_CALLER) {
    if (isSetMask) AscendC::ResetMask(loc);
  }
  template <typename T>
  static void SetMaskCount(AIVSIM_CALLER) {
    AscendC::SetMaskCount(loc);
  }
  template <typename T>
  static void SetMaskNorm(AIVSIM_CALLER) {
    AscendC::SetMaskNorm(loc);
  }
};

}  // namespace AscendC
