#include "isa/frame/system.h"

#include "aivsim/constants.h"
#include "isa/frame/block_state.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

void record_kernel_type(KernelMetaType type, bool for_key, Loc loc) {
  const ApiCall call("KERNEL_TASK_TYPE", loc, CallKind::free);
  BlockState& state = block_state();
  if (state.kernel_type_is_for_key && !for_key) return;
  state.kernel_type = type;
  state.kernel_type_is_for_key = for_key;
  state.kernel_type_site = port().site();
}

}  // namespace

void refuse_cube_kernel() {
  const BlockState& state = block_state();
  if (!state.kernel_type) return;
  switch (*state.kernel_type) {
    case KERNEL_TYPE_AIC_ONLY:
    case KERNEL_TYPE_MIX_AIC_1_0:
    case KERNEL_TYPE_MIX_AIC_1_1:
    case KERNEL_TYPE_MIX_AIC_1_2:
      refuse(
          fmt::format("the KERNEL_TASK_TYPE at line {} starts Cube cores, which are not simulated; "
                      "KERNEL_TYPE_AIV_ONLY and KERNEL_TYPE_MIX_AIV_1_0 run",
                      isa::site_of(state.kernel_type_site).line));
    default:
      return;
  }
}

bool declare_kernel_type(KernelMetaType type, Loc loc) {
  if (isa::running_port != nullptr) record_kernel_type(type, false, loc);
  return true;
}

bool declare_kernel_type(uint64_t tiling_key, KernelMetaType type, Loc loc) {
  if (isa::running_port != nullptr && port().launch.tiling_key == tiling_key) record_kernel_type(type, true, loc);
  return true;
}

int64_t block_index() {
  refuse_cube_kernel();
  return port().block_index;
}

int64_t block_count() { return port().launch.block_dim; }

int64_t system_cycle(Loc loc) {
  const ApiCall call("GetSystemCycle", loc, CallKind::free);
  return static_cast<int64_t>(port().system_ticks());
}

void init_soc_state(Loc loc) {
  const ApiCall call("InitSocState", loc, CallKind::free);
  refuse_cube_kernel();
  isa::StickyRegisters& sticky = port().sticky;
  sticky.atomic = isa::Atomic::none;
  sticky.atomic_site = isa::no_site;
  sticky.vector.counter_mode = false;
  sticky.vector.mask = isa::VectorControl{}.mask;
  port().write_registers(3);
}

uint8_t* system_workspace() {
  uint8_t* chosen = block_state().workspace;
  return chosen != nullptr ? chosen : port().launch.workspace;
}

void set_system_workspace(uint8_t* workspace) { block_state().workspace = workspace; }

uint8_t* user_workspace(uint8_t* workspace) {
  uint8_t* system = system_workspace();
  return system != nullptr ? system + AscendC::RESERVED_WORKSPACE : workspace;
}

}  // namespace aivsim::frame
