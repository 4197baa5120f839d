// The registers that only intrinsics name.
#include "aivsim/scalar_intrinsics.h"
#include "aivsim/vector_registers.h"
#include "isa/vector/lower/issue.h"

namespace aivsim::frame {
namespace {

constexpr size_t blocks_per_register = 8;

struct ControlBit {
  uint32_t place;
  bool isa::VectorControl::*flag;
  /// The flag's value where the bit is set.
  bool meaning;
};

constexpr std::array<ControlBit, 4> control_bits{{{48, &isa::VectorControl::saturate_float, false},
                                                  {53, &isa::VectorControl::saturate_int, true},
                                                  {56, &isa::VectorControl::counter_mode, true},
                                                  {59, &isa::VectorControl::saturate_cast, false}}};

uint32_t& address_in(ub_addr8_t name, size_t block) {
  auto& addresses = block_state().address_registers;
  return addresses[(name * blocks_per_register + block) % addresses.size()];
}

}  // namespace

void set_address_register(ub_addr8_t name, const uint64_t* addresses) {
  for (size_t block = 0; block < blocks_per_register; ++block)
    address_in(name, block) = static_cast<uint32_t>(addresses[block]);
}

void load_address_register(ub_addr8_t name, const void* block_numbers, Loc loc) {
  const ApiCall call("vld_va_reg", loc);
  for (size_t block = 0; block < blocks_per_register; ++block)
    address_in(name, block) = vec::load_value(ub_at(block_numbers), DType::u16, block).bits * isa::block_bytes;
}

void transpose_by_registers(const char* api, ub_addr8_t dst, ub_addr8_t src, DType type,
                            const AscendC::TransDataTo5HDParams& params, Loc loc) {
  const ApiCall call(api, loc);
  std::array<UbRef, 2 * blocks_per_register> to, from;
  for (size_t block = 0; block < to.size(); ++block) {
    to[block] = {address_in(dst, block), isa::block_bytes};
    from[block] = {address_in(src, block), isa::block_bytes};
  }
  vec::transpose_blocks(to.data(), from.data(), type, params);
}

uint64_t control_register() {
  uint64_t bits = block_state().control_bits;
  for (const auto [place, flag, meaning] : control_bits)
    bits = port().sticky.vector.*flag == meaning ? sbitset1(bits, place) : sbitset0(bits, place);
  return bits;
}

void set_control_register(uint64_t bits, Loc loc) {
  const ApiCall call("set_ctrl", loc, CallKind::free);
  block_state().control_bits = bits;
  for (const auto [place, flag, meaning] : control_bits)
    port().sticky.vector.*flag = ((bits >> place & 1) != 0) == meaning;
  port().write_registers(1);
}

uint64_t& ffts_base_address() { return block_state().ffts_base; }

}  // namespace aivsim::frame
