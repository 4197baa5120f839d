// Scalar's data cache, through which GetValue and SetValue reach GM.
#pragma once

#include "aivsim/sync.h"
#include "aivsim/tensor.h"

namespace AscendC {

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

}  // namespace AscendC

namespace aivsim::frame {

void clean_cache(const char* api, const void* pointer, AscendC::CacheLine extent, AscendC::DcciDst target, Loc loc);
void preload_cache(const void* pointer, int64_t offset, Loc loc);
void read_past_cache(const void* from, DType type, void* value, uint32_t bytes, Loc loc);
void write_past_cache(void* to, DType type, const void* value, uint32_t bytes, Loc loc);

}  // namespace aivsim::frame

namespace AscendC {

template <typename T, CacheLine entireType, DcciDst dcciDst = DcciDst::CACHELINE_ALL>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::clean_cache("DataCacheCleanAndInvalid", dst.GetPhyAddr(), entireType, dcciDst, loc);
}

template <typename T, CacheLine entireType, DcciDst dcciDst>
void DataCacheCleanAndInvalid(const LocalTensor<T>& /*dst*/, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  // UB is not cached, so only a call for the whole cache finds a line.
  constexpr DcciDst target = entireType == CacheLine::ENTIRE_DATA_CACHE ? dcciDst : DcciDst::CACHELINE_UB;
  aivsim::frame::clean_cache("DataCacheCleanAndInvalid", nullptr, entireType, target, loc);
}

template <typename T>
void DataCachePreload(const GlobalTensor<uint64_t>& src, T cacheOffset,
                      aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::preload_cache(src.GetPhyAddr(), cacheOffset, loc);
}

template <typename T>
T ReadGmByPassDCache(const T* addr, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  static_assert(std::is_integral_v<T>, "aivsim: on A2, ReadGmByPassDCache takes only integers");
  T value;
  aivsim::frame::read_past_cache(addr, aivsim::isa::dtype_of<T>, &value, sizeof value, loc);
  return value;
}

template <typename T>
void WriteGmByPassDCache(T* addr, T value, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  static_assert(std::is_integral_v<T>, "aivsim: on A2, WriteGmByPassDCache takes only integers");
  aivsim::frame::write_past_cache(addr, aivsim::isa::dtype_of<T>, &value, sizeof value, loc);
}

/// The model has no instruction cache: a preload is done at once.
inline void ICachePreLoad(int64_t /*preFetchLen*/, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::scalar_step("ICachePreLoad", loc);
}
constexpr int64_t GetICachePreloadStatus() { return 0; }

}  // namespace AscendC
