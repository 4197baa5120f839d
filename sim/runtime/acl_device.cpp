// ACL's set-up, devices and contexts. Every device id names the one simulated chip.
#include <fmt/core.h>

#include <utility>

#include <algorithm>
#include "acl/acl.h"
#include "sim/runtime/host_call.h"

namespace {

using aivsim::runtime::HostCall;

/// As in a server.
constexpr uint32_t device_count = 8;

struct DefaultContext {
  aclrtContext handle = nullptr;
  /// Calls of aclrtSetDevice that no aclrtResetDevice has undone.
  uint32_t users = 0;
};
std::array<DefaultContext, device_count> default_contexts;

enum class AclState : uint8_t { fresh, initialised, finalised };
AclState acl_state = AclState::fresh;
thread_local aclrtContext chosen_context = nullptr;
thread_local const DefaultContext* chosen_device = nullptr;

aclError check_device(const HostCall& call, int64_t device) {
  if (device >= 0 && device < device_count) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_RT_INVALID_DEVICEID, fmt::format("was given the device id {}", device));
}

aclError check_alive(const HostCall& call, aclrtContext context) {
  if (HostCall::handles().contexts.contains(context)) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_RT_CONTEXT_NULL, "was given a context that was destroyed or never created");
}

aclrtContext open_context(int32_t device) {
  aivsim::runtime::Handles& handles = HostCall::handles();
  aclrtContext context = handles.next();
  handles.contexts[context] = device;
  handles.streams[context] = {device};
  return context;
}

void close_context(aclrtContext context) {
  aivsim::runtime::Handles& handles = HostCall::handles();
  HostCall::wait_for(handles.order.record(context));
  handles.contexts.erase(context);
  handles.streams.erase(context);
}

aclError reset_device(const HostCall& call, int32_t device, bool by_force) {
  if (const aclError status = check_device(call, device)) return status;
  DefaultContext& context = default_contexts[device];
  context.users = by_force || context.users == 0 ? 0 : context.users - 1;
  if (context.users != 0) return ACL_SUCCESS;
  HostCall::wait_for_device(device);
  close_context(std::exchange(context.handle, nullptr));
  return ACL_SUCCESS;
}

/// Programs ask in order to find out, so the lack of a context is no finding.
template <typename T, typename Answer>
aclError ask_context(const HostCall& call, T* result, Answer answer) {
  aclrtContext context = current_context(HostCall::handles());
  if (context == nullptr) return call.fail(ACL_ERROR_RT_CONTEXT_NULL, "was called on a thread that has no device");
  return call.give<T>(result, answer(context));
}

}  // namespace

aclrtContext aivsim::runtime::current_context(const Handles& handles) {
  if (handles.contexts.contains(chosen_context)) return chosen_context;
  return chosen_device != nullptr ? chosen_device->handle : nullptr;
}

aclError aclInit(const char* /*configPath*/) {
  const HostCall call("aclInit");
  if (std::exchange(acl_state, AclState::initialised) != AclState::initialised) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_REPEAT_INITIALIZE, "was called twice");
}

aclError aclFinalize() {
  const HostCall call("aclFinalize");
  if (std::exchange(acl_state, AclState::finalised) != AclState::finalised) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_REPEAT_FINALIZE, "was called twice");
}

const char* aclGetRecentErrMsg() {
  auto& [last, handed_out] = aivsim::runtime::thread_failures();
  handed_out = std::exchange(last.message, {});
  return handed_out[0] != '\0' ? handed_out.data() : nullptr;
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel /*level*/) { return aivsim::runtime::last_failure().code; }

aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
  return std::exchange(aivsim::runtime::last_failure().code, ACL_SUCCESS);
}

const char* aclrtGetSocName() {
  static const auto* const name = new std::string("Ascend" + aivsim::Simulation::instance().chip().parameters().base);
  return name->c_str();
}

aclError aclrtSetDevice(int32_t deviceId) {
  const HostCall call("aclrtSetDevice");
  if (const aclError status = check_device(call, deviceId)) return status;
  DefaultContext& context = default_contexts[deviceId];
  if (context.users++ == 0) context.handle = open_context(deviceId);
  chosen_device = &context;
  chosen_context = nullptr;
  return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t deviceId) { return reset_device(HostCall("aclrtResetDevice"), deviceId, false); }

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return reset_device(HostCall("aclrtResetDeviceForce"), deviceId, true);
}

aclError aclrtGetDevice(int32_t* deviceId) {
  return ask_context(HostCall("aclrtGetDevice"), deviceId,
                     [](aclrtContext context) { return HostCall::handles().contexts[context]; });
}

aclError aclrtGetDeviceCount(uint32_t* count) { return HostCall("aclrtGetDeviceCount").give(count, device_count); }
aclError aclrtGetRunMode(aclrtRunMode* runMode) { return HostCall("aclrtGetRunMode").give(runMode, ACL_HOST); }

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  const HostCall call("aclrtGetDeviceInfo");
  if (const aclError status = check_device(call, deviceId)) return status;
  const int64_t vector_cores = call.chip().parameters().cores;
  // An AI core is one cube core and two vector cores.
  return call.give(value, attr == ACL_DEV_ATTR_VECTOR_CORE_NUM ? vector_cores : vector_cores / 2);
}

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
  const HostCall call("aclGetDeviceCapability");
  if (const aclError status = check_device(call, deviceId)) return status;
  if (deviceInfo == ACL_DEVICE_INFO_L2_SIZE) return call.give(value, int64_t{call.chip().parameters().l2_mib} << 20);
  const bool is_vector = deviceInfo == ACL_DEVICE_INFO_VECTOR_CORE_NUM;
  return aclrtGetDeviceInfo(deviceId, is_vector ? ACL_DEV_ATTR_VECTOR_CORE_NUM : ACL_DEV_ATTR_AICORE_CORE_NUM, value);
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  const HostCall call("aclrtCreateContext");
  if (const aclError status = check_device(call, deviceId)) return status;
  chosen_context = open_context(deviceId);
  return call.give(context, chosen_context);
}

aclError aclrtDestroyContext(aclrtContext context) {
  const HostCall call("aclrtDestroyContext");
  if (const aclError status = check_alive(call, context)) return status;
  if (std::ranges::find(default_contexts, context, &DefaultContext::handle) != default_contexts.end()) {
    return call.fail(ACL_ERROR_RT_PARAM_INVALID, "was given a default context, which only aclrtResetDevice ends");
  }
  close_context(context);
  return ACL_SUCCESS;
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  const HostCall call("aclrtSetCurrentContext");
  if (const aclError status = check_alive(call, context)) return status;
  chosen_context = context;
  return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return ask_context(HostCall("aclrtGetCurrentContext"), context, std::identity());
}
