#include "aivsim/atomic.h"

#include "isa/frame/block_state.h"

namespace aivsim::frame {

void set_atomic(const char* api, Combine combine, DType type, Loc loc) {
  const ApiCall call(api, loc, CallKind::free);
  isa::Port& port = isa::port();
  if (type != DType::other) port.sticky.atomic_type = type;
  if (combine != Combine::unchanged) {
    using isa::Atomic;
    port.sticky.atomic = std::array{Atomic::none, Atomic::add, Atomic::max, Atomic::min}[static_cast<size_t>(combine)];
    port.sticky.atomic_site = combine == Combine::none ? isa::no_site : port.site();
  }
  port.write_registers(1);
}

uint16_t& store_atomic_type() { return block_state().store_atomic_type; }

}  // namespace aivsim::frame
