// The hardware's flags between cores, and the SyncAll that is built from them.
#include "aivsim/cross_core.h"
#include "isa/frame/events.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

constexpr uint32_t highest_cross_core_flag = 15;
constexpr uint32_t sync_all_flag = 14;

void check_kernel_type() {
  const std::optional<KernelMetaType> declared = block_state().kernel_type;
  if (declared ? *declared != KERNEL_TYPE_AIV_ONLY : !port().launch.vector_only) return;
  port().report({Code::kernel_type,
                 fmt::format("{} uses the hardware's cross-core flags, which the vendor does not allow in a {} kernel",
                             api_name(), declared ? "KERNEL_TYPE_AIV_ONLY" : "__vector__"),
                 declared ? "declare KERNEL_TYPE_MIX_AIV_1_0, or use SyncAll(gm, ub)"
                          : "write __mix__(0, 1) for __vector__, or use SyncAll(gm, ub)"});
}

isa::Channel flag_channel(uint32_t id) {
  if (id > highest_cross_core_flag) {
    stop({Code::bad_event_id, fmt::format("cross-core flags have the ids 0 to 15, and this is {}", id),
          "use an id from 0 to 10; SyncAll takes 11 to 14"});
  }
  return {isa::Channel::Kind::flag, id, port().launch.block_dim};
}

}  // namespace

void sync_all(bool vector_cores_only, Loc loc) {
  const ApiCall call("SyncAll", loc);
  if (!vector_cores_only) refuse("SyncAll<false> also waits for Cube cores, which are not simulated");
  check_kernel_type();
  port().issue(isa::Barrier{isa::Pipe::scalar}, isa::Origin::library);
  port().issue(isa::SignalCores{flag_channel(sync_all_flag), isa::Pipe::mte3}, isa::Origin::library);
  port().issue(isa::WaitCores{flag_channel(sync_all_flag)}, isa::Origin::library);
}

void raise_cross_core_flag(const char* api, uint32_t mode, pipe_t pipe, uint32_t id, Loc loc) {
  const ApiCall call(api, loc);
  if (mode != 0) {
    refuse(
        fmt::format("{} in mode {} needs a kernel with Cube cores, which are not simulated; mode 0 runs", api, mode));
  }
  check_kernel_type();
  if (pipe == PIPE_S || pipe == PIPE_ALL) {
    port().report({Code::bad_argument, fmt::format("{} cannot be queued on PIPE_S or PIPE_ALL", api),
                   "name the pipe whose work the other cores wait for, usually PIPE_MTE3"});
    port().issue(isa::Barrier{isa::Pipe::scalar}, isa::Origin::library);
    pipe = PIPE_MTE3;
  }
  port().issue(isa::SignalCores{flag_channel(id), model_pipe(pipe)}, isa::Origin::user);
}

void await_cross_core_flag(const char* api, uint32_t id, Loc loc) {
  const ApiCall call(api, loc);
  port().issue(isa::WaitCores{flag_channel(id)}, isa::Origin::user);
}

}  // namespace aivsim::frame
