// The sticky registers: mask, mask mode and saturation.
#include "isa/vector/lower/issue.h"

namespace aivsim::vec {
namespace {

bool& saturation_flag(AscendC::SaturationMode mode) {
  isa::VectorControl& control = port().sticky.vector;
  if (mode == AscendC::SaturationMode::INT) return control.saturate_int;
  return mode == AscendC::SaturationMode::CAST ? control.saturate_cast : control.saturate_float;
}

}  // namespace

void set_mask_mode(AscendC::MaskMode mode) {
  port().sticky.vector.counter_mode = mode == AscendC::MaskMode::COUNTER;
  port().write_registers(1);
}

void set_mask_bits(uint64_t high, uint64_t low) {
  port().sticky.vector.mask = {low, high};
  port().write_registers(1);
}

void reset_mask() { set_mask_bits(~uint64_t{0}, ~uint64_t{0}); }

void set_leading_mask(uint64_t count) {
  const isa::LaneMask mask = isa::first_lanes(count);
  set_mask_bits(static_cast<uint64_t>(mask >> 64), static_cast<uint64_t>(mask));
}

void set_mask_length(int64_t length, AscendC::MaskMode mode) {
  const uint64_t count = checked_count(length);
  if (mode == AscendC::MaskMode::COUNTER) return set_mask_bits(0, count);
  frame::check_at_most("the length", count, 128, "for more than one repeat's elements, use MaskMode::COUNTER");
  set_leading_mask(count);
}

void set_saturation(AscendC::SaturationMode mode, bool enabled) {
  saturation_flag(mode) = enabled;
  port().write_registers(1);
}

bool saturation(AscendC::SaturationMode mode) { return saturation_flag(mode); }

void report_ignored_call() {
  port().report({Code::bad_argument, fmt::format("{} compiles for A2 and does nothing there", api_name()),
                 "use Gather in place of Scatter, and Sort32 and MrgSort in place of the proposal APIs"});
}

}  // namespace aivsim::vec
