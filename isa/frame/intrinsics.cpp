// Raw UB pointers, and the intrinsics that need more than one lowering call.
#include "aivsim/vector_intrinsics.h"
#include "isa/frame/block_state.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {

UbRef ub_at(const void* pointer) {
  const auto address = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
  if (address > isa::ub_capacity) {
    stop({Code::out_of_bounds, fmt::format("{} is given a __ubuf__ pointer that points outside UB", api_name()),
          "take it from GetPhyAddr, or from an array that is declared by itself, as in `__ubuf__ float x[64];`"});
  }
  for (const auto& [declaration, array] : block_state().ub_arrays) {
    if (const uint32_t offset = address - array.address; offset < array.bytes) {
      return {address, array.bytes - offset, array.buffer};
    }
  }
  return {address, isa::ub_capacity - address};
}

void* place_ub_array(const char* name, uint64_t bytes, Loc loc) {
  const ApiCall call("__ubuf__", loc, CallKind::free);
  BlockState& state = block_state();
  UbRef& array = state.ub_arrays[{name, loc.line, bytes}];
  if (array.buffer == isa::no_buffer) {
    array = allocate_unrounded(TPosition::VECCALC, isa::round_up(state.loose_end, isa::block_bytes),
                               isa::round_up<uint64_t>(bytes, isa::block_bytes), loc);
  }
  return element_address(array);
}

void convert(const char* name, RawOperand dst, RawOperand src, AscendC::RoundMode mode, uint32_t repeats, Loc loc) {
  const ApiCall call(name, loc);
  const auto placed = [](RawOperand raw) {
    return vec::Operand{ub_at(raw.pointer), raw.type, raw.block_stride, raw.repeat_stride};
  };
  vec::cast(placed(dst), placed(src), mode, vec::inherited(repeats));
}

void end_compiler_syncs() { port().compiler_syncs = false; }

void drain_after_c_call() { port().issue(isa::Barrier{isa::Pipe::scalar}, isa::Origin::library); }

}  // namespace aivsim::frame
