#include "aivsim/cache.h"

#include "isa/frame/findings.h"

namespace aivsim::frame {

void clean_cache(const char* api, const void* pointer, AscendC::CacheLine extent, AscendC::DcciDst target, Loc loc) {
  const ApiCall call(api, loc);
  if (target == AscendC::DcciDst::CACHELINE_ATOMIC) {
    return port().report({Code::bad_argument, "A2 has no DcciDst::CACHELINE_ATOMIC", "use CACHELINE_OUT"});
  }
  if (target == AscendC::DcciDst::CACHELINE_UB) return;
  const bool entire = extent == AscendC::CacheLine::ENTIRE_DATA_CACHE;
  if (entire || pointer != nullptr) port().clean_cache(entire ? nullptr : pointer);
}

void preload_cache(const void* pointer, int64_t offset, Loc loc) {
  const ApiCall call("DataCachePreload", loc);
  port().preload_cache(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(pointer) + offset));
}

void read_past_cache(const void* from, DType type, void* value, uint32_t bytes, Loc loc) {
  const ApiCall call("ReadGmByPassDCache", loc, CallKind::free);
  port().load(GmRef{static_cast<uint8_t*>(const_cast<void*>(from))}, type, value, bytes, false);
}

void write_past_cache(void* to, DType type, const void* value, uint32_t bytes, Loc loc) {
  const ApiCall call("WriteGmByPassDCache", loc, CallKind::free);
  port().store(GmRef{static_cast<uint8_t*>(to)}, type, value, bytes, false);
}

}  // namespace aivsim::frame
