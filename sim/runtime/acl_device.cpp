// ACL's set-up, devices and contexts. Every device id names the one simulated chip.
#include <fmt/core.h>

#include <utility>

#include "acl/acl.h"
#include "aivsim/types.h"
#include "sim/runtime/host_call.h"

namespace {

using aivsim::runtime::HostCall;

constexpr int32_t device_ids = 64;
bool acl_initialised = false;
thread_local int32_t current_device = 0;
thread_local aclrtContext current_context = nullptr;

aclError check_device(const HostCall& call, int64_t device) {
  if (device >= 0 && device < device_ids) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_RT_INVALID_DEVICEID, fmt::format("was given the device id {}", device));
}

aclError check_context(const HostCall& call, aclrtContext context) {
  if (call.handles().contexts.contains(context)) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_RT_CONTEXT_NULL, "was given a context that was destroyed or never created");
}

aclrtContext open_context(const HostCall& call) {
  current_context = call.handles().next();
  call.handles().contexts[current_context] = current_device;
  return current_context;
}

}  // namespace

aclError aclInit(const char* /*configPath*/) {
  const HostCall call("aclInit");
  return std::exchange(acl_initialised, true) ? call.fail(ACL_ERROR_REPEAT_INITIALIZE, "was called twice")
                                              : ACL_SUCCESS;
}

aclError aclFinalize() {
  const HostCall call("aclFinalize");
  acl_initialised = false;
  return ACL_SUCCESS;
}

const char* aclGetRecentErrMsg() {
  auto& message = aivsim::runtime::last_failure().message;
  thread_local std::remove_reference_t<decltype(message)> handed_out;
  handed_out = std::exchange(message, {});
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
  const aclError status = check_device(HostCall("aclrtSetDevice"), deviceId);
  if (status == ACL_SUCCESS) current_device = deviceId;
  return status;
}

aclError aclrtResetDevice(int32_t deviceId) { return check_device(HostCall("aclrtResetDevice"), deviceId); }
aclError aclrtResetDeviceForce(int32_t deviceId) { return aclrtResetDevice(deviceId); }
aclError aclrtGetDevice(int32_t* deviceId) { return HostCall("aclrtGetDevice").give(deviceId, current_device); }
aclError aclrtGetDeviceCount(uint32_t* count) { return HostCall("aclrtGetDeviceCount").give(count, 1U); }
aclError aclrtGetRunMode(aclrtRunMode* runMode) { return HostCall("aclrtGetRunMode").give(runMode, ACL_HOST); }

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  const HostCall call("aclrtGetDeviceInfo");
  if (const aclError status = check_device(call, deviceId)) return status;
  const int64_t vector_cores = call.chip().parameters().cores;
  // An AI core is one cube core and two vector cores.
  return call.give(value, attr == ACL_DEV_ATTR_VECTOR_CORE_NUM ? vector_cores : vector_cores / 2);
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  const HostCall call("aclrtCreateContext");
  if (const aclError status = check_device(call, deviceId)) return status;
  current_device = deviceId;
  return call.give(context, open_context(call));
}

aclError aclrtDestroyContext(aclrtContext context) {
  const HostCall call("aclrtDestroyContext");
  if (const aclError status = check_context(call, context)) return status;
  call.handles().contexts.erase(context);
  if (current_context == context) current_context = nullptr;
  return ACL_SUCCESS;
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  const HostCall call("aclrtSetCurrentContext");
  if (const aclError status = check_context(call, context)) return status;
  current_context = context;
  current_device = call.handles().contexts[context];
  return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  const HostCall call("aclrtGetCurrentContext");
  return call.give(context, current_context != nullptr ? current_context : open_context(call));
}

float aclFloat16ToFloat(aclFloat16 value) { return aivsim::isa::half_to_float(value); }
aclFloat16 aclFloatToFloat16(float value) { return aivsim::isa::float_to_half(value); }

size_t aclDataTypeSize(aclDataType dataType) {
  switch (dataType) {
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_BOOL:
      return 1;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16:
      return 2;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
      return 4;
    case ACL_DOUBLE:
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_COMPLEX64:
      return 8;
    case ACL_COMPLEX128:
      return 16;
    default:
      return 0;
  }
}
