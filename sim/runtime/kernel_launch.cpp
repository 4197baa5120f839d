// A program's launches, in all three spellings.
#include "sim/runtime/kernel_launch.h"

#include <fmt/core.h>

#include "aivsim/cpu_mode.h"
#include "sim/runtime/host_access.h"
#include "sim/runtime/host_call.h"

namespace aivsim::runtime {
namespace {

constexpr int64_t most_blocks = 65535;
thread_local Configuration* open_configuration = nullptr;
thread_local uint64_t next_tiling_key = 0;

/// A raw pointer would reach host memory here without a fault, so the launch itself is the place to tell.
void check_pointer_argument(const HostCall& call, const PointerArgument& argument) {
  const void* const pointer = const_cast<const void*>(argument.pointer);
  if (pointer == nullptr || !argument.used || call.chip().gm().contains(pointer)) return;
  call.report(isa::Code::bad_argument, fmt::format("was given a host pointer for `{}`", argument.name),
              "a kernel can only reach memory from aclrtMalloc; copy the data there with aclrtMemcpy");
}

models::LaunchResult run_kernel(const LaunchRequest& request) {
  struct Running {
    Running() { kernel_is_running = true; }
    ~Running() { kernel_is_running = false; }
  } const running;
  return Simulation::instance().launch(request);
}

bool is_queued_on(aclrtStream stream) {
  return stream != &cpu_mode_stream && (stream != nullptr || HostCall::handles().program_uses_acl);
}

aclError launch_entry(const Entry& entry, BlockCount blocks, aclrtStream stream,
                      std::initializer_list<PointerArgument> pointers, std::function<void()> kernel) {
  // A C function, such as a library's aclrtlaunch_NAME, is not told its caller's line.
  const HostCall call(entry.name, blocks.loc.line > 0 ? std::optional(blocks.loc) : std::nullopt);
  if (const aclError status = is_queued_on(stream) ? call.check_stream(stream) : ACL_SUCCESS) return status;
  if (blocks.count < 1 || blocks.count > most_blocks) {
    return call.fault(fmt::format("was launched with blockDim {}, not 1 to {}", blocks.count, most_blocks));
  }
  for (const PointerArgument& argument : pointers) {
    check_pointer_argument(call, argument);
    call.chip().gm().set_name(const_cast<const void*>(argument.pointer), argument.name);
  }

  const models::LaunchInfo info{.kernel = entry.name,
                                .entry = isa::intern({entry.loc.file, entry.loc.line, entry.name}),
                                .settings = {.block_dim = static_cast<uint32_t>(blocks.count),
                                             .tiling_key = next_tiling_key,
                                             .vector_only = entry.vector_only,
                                             .auto_sync = entry.auto_sync}};
  launch_on_stream(call, stream, {.info = info, .kernel = std::move(kernel)}, entry.batch_mode);
  return ACL_SUCCESS;
}

}  // namespace

bool launch_on_stream(const HostCall& call, aclrtStream stream, const LaunchRequest& request, bool batch_mode) {
  // gdb would stop at each fault with which a raw pointer opens its page, and show unopened ones as zeros.
  if (isa::show_ub != nullptr) call.chip().gm().open_all();
  const models::LaunchResult result = run_kernel(request);
  if (!is_queued_on(stream)) {
    HostCall::handles().launched_without_device |= stream == nullptr;
    return result.completed;
  }

  TaskFootprint footprint = Simulation::instance().take_footprint();
  const bool gathers_cores = footprint.meeting != isa::no_site && result.completed && !batch_mode;
  const auto cores = static_cast<uint32_t>(result.core_cycles.size());
  call.submit(HostCall::id_of(stream), std::move(footprint), gathers_cores ? cores : 0);
  if (!result.completed) {
    const bool hung = !result.blocked.empty();
    HostCall::handles().streams[HostCall::id_of(stream)].failure =
        Failure::of(hung ? ACL_ERROR_RT_VECTOR_CORE_TIMEOUT : ACL_ERROR_RT_VECTOR_CORE_EXCEPTION,
                    fmt::format("kernel {} did not run to its end; see aivsim's report", request.info.kernel));
  }
  return result.completed;
}

void Configuration::open() {
  if (isa::running_port != nullptr) isa::running_port->refuse("a kernel cannot launch another");
  outer_ = open_configuration;
  open_configuration = this;
}

Configuration::~Configuration() {
  open_configuration = outer_;
  if (!used_ && std::uncaught_exceptions() == 0) {
    refuse_at({blocks_.loc.file, blocks_.loc.line}, "the function that is launched here is not __global__");
  }
}

void Configuration::enter(const Entry& entry, std::initializer_list<PointerArgument> pointers, void (*run)(const void*),
                          const void* body) {
  if (isa::running_port != nullptr) return run(body);
  Configuration* const open = open_configuration;
  if (open == nullptr) {
    const auto callers = callers_of(calling_site());
    refuse_at(callers.empty() ? SourceLine{entry.loc.file, entry.loc.line} : callers.front(),
              fmt::format("{0} is a kernel: launch it, as in {0}<<<1, nullptr, stream>>>(...)", entry.name));
  }
  open->used_ = true;
  open->status_ = launch_entry(entry, open->blocks_, open->stream_, pointers, [=] { run(body); });
}

void refuse_arguments(const char* kernel, const char* why) {
  const isa::Loc loc = open_configuration->loc();
  refuse_at({loc.file, loc.line}, fmt::format("cannot launch {}: {}", kernel, why));
}

char cpu_mode_stream;

void set_tiling_key(uint64_t key) { next_tiling_key = key; }

}  // namespace aivsim::runtime

namespace AscendC {

void* GmAlloc(size_t size) {
  const aivsim::runtime::HostCall call("GmAlloc");
  return call.allocate_gm(size, {});
}

void GmFree(void* ptr) {
  const aivsim::runtime::HostCall call("GmFree");
  if (ptr != nullptr && !call.chip().gm().release(ptr)) {
    call.fault("was given a pointer that is already freed, or that GmAlloc did not return");
  }
}

void SetKernelMode(KernelMode mode) {
  if (mode == KernelMode::AIV_MODE) return;
  aivsim::runtime::refuse_at(aivsim::runtime::calling_line(),
                             "SetKernelMode asks for the Cube unit, which is not simulated; only AIV_MODE is");
}

}  // namespace AscendC
