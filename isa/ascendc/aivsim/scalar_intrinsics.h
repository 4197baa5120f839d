// The device compiler's built-in functions for bits, and for Scalar's caches and registers.
#pragma once

#include "aivsim/intrinsics.h"
#include "aivsim/vector/scalar.h"

namespace aivsim::frame {
uint64_t& ffts_base_address();
}

inline int64_t bcnt0(uint64_t bits) { return AscendC::GetBitCount<0>(bits); }
inline int64_t bcnt1(uint64_t bits) { return AscendC::GetBitCount<1>(bits); }
inline int64_t clz(uint64_t bits) { return AscendC::CountLeadingZero(bits); }
inline int64_t sff0(uint64_t bits) { return AscendC::GetSFFValue<0>(bits); }
inline int64_t sff1(uint64_t bits) { return AscendC::GetSFFValue<1>(bits); }
inline int64_t sflbits(int64_t bits) { return AscendC::CountBitsCntSameAsSignBit(bits); }
constexpr uint64_t sbitset0(uint64_t bits, int64_t index) { return bits & ~(uint64_t{1} << (index & 63)); }
constexpr uint64_t sbitset1(uint64_t bits, int64_t index) { return bits | uint64_t{1} << (index & 63); }

/// These two pass the data cache by. Their offsets are in bytes.
template <typename T>
T ld_dev(const T* address, int16_t offset, AIVSIM_CALLER) {
  return AscendC::ReadGmByPassDCache(reinterpret_cast<const T*>(reinterpret_cast<const char*>(address) + offset), loc);
}
template <typename T>
void st_dev(AscendC::PrimT<T> value, T* address, int16_t offset, AIVSIM_CALLER) {
  AscendC::WriteGmByPassDCache(reinterpret_cast<T*>(reinterpret_cast<char*>(address) + offset), value, loc);
}

inline void dc_preload(const uint64_t* address, int64_t offset, AIVSIM_CALLER) {
  aivsim::frame::preload_cache(address, offset, loc);
}
inline void preload(const void* /*code*/, int64_t length, AIVSIM_CALLER) { AscendC::ICachePreLoad(length, loc); }
constexpr int64_t get_icache_prl_st() { return AscendC::GetICachePreloadStatus(); }

inline int64_t get_pc(AIVSIM_CALLER) { return AscendC::GetProgramCounter(loc); }
inline int64_t get_arch_ver() {
  uint32_t version = 0;
  AscendC::GetArchVersion(version);
  return int64_t{version} << 32;
}

inline int64_t get_ffts_base_addr() { return static_cast<int64_t>(aivsim::frame::ffts_base_address()); }
inline void set_ffts_base_addr(uint64_t address) { aivsim::frame::ffts_base_address() = address; }
inline int64_t get_st_atomic_cfg() { return aivsim::frame::store_atomic_type(); }
inline void set_st_atomic_cfg(uint64_t config) { aivsim::frame::store_atomic_type() = config & 0x1F; }
