#include "aivsim/tensor.h"
#include "isa/frame/block_state.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {

void get_value(UbRef from, DType type, void* value, uint32_t bytes, Loc loc) {
  const ApiCall call("GetValue", loc, CallKind::free);
  require_memory(from, "source");
  port().load(from, type, value, bytes);
}

void get_value(GmRef from, DType type, void* value, uint32_t bytes, Loc loc) {
  const ApiCall call("GetValue", loc, CallKind::free);
  port().load(from, type, value, bytes);
}

void set_value(UbRef to, DType type, const void* value, uint32_t bytes, Loc loc) {
  const ApiCall call("SetValue", loc, CallKind::free);
  require_memory(to, "destination");
  port().store(to, type, value, bytes);
}

void set_value(GmRef to, DType type, const void* value, uint32_t bytes, Loc loc) {
  const ApiCall call("SetValue", loc, CallKind::free);
  port().store(to, type, value, bytes);
}

void peek_value(UbRef from, DType type, void* value, uint32_t bytes, Loc loc) {
  const ApiCall call("GetValue", loc, CallKind::free);
  require_memory(from, "source");
  bool defined = true;
  port().load(from, type, value, bytes, &defined);
}

uint8_t* element_address(UbRef tensor) {
  uint8_t* const pointer = port().expose(tensor);
  port().code.note_pointer(tensor, pointer);
  return pointer;
}

bool bypasses_l2(AscendC::CacheMode mode, Loc loc) {
  const ApiCall call("SetL2CacheHint", loc, CallKind::free);
  if (mode != AscendC::CacheMode::CACHE_MODE_NORMAL && mode != AscendC::CacheMode::CACHE_MODE_DISABLE) {
    port().report({Code::bad_argument, "A2 ignores this cache mode", "use CACHE_MODE_NORMAL or CACHE_MODE_DISABLE"});
  }
  return mode == AscendC::CacheMode::CACHE_MODE_DISABLE;
}

}  // namespace aivsim::frame
