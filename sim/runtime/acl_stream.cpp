// ACL's streams and events. Launches run at once, so a stream only remembers a failure, and an event a time.
#include <utility>

#include "acl/acl.h"
#include "sim/runtime/host_call.h"

namespace {

using aivsim::runtime::Failure;
using aivsim::runtime::HostCall;

aclError take_failure(Failure& pending) {
  if (pending.code == ACL_SUCCESS) return ACL_SUCCESS;
  aivsim::runtime::last_failure() = std::exchange(pending, {});
  return aivsim::runtime::last_failure().code;
}

aclError check_event(const HostCall& call, aclrtEvent event) {
  return call.handles().events.contains(event) ? ACL_SUCCESS
                                               : call.fault("was given an event that was destroyed or never created");
}

aclError check_event_on_stream(const HostCall& call, aclrtEvent event, aclrtStream stream) {
  const aclError status = check_event(call, event);
  return status != ACL_SUCCESS ? status : call.check_stream(stream);
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  const HostCall call("aclrtCreateStream");
  if (const aclError status = call.give(stream, call.handles().next())) return status;
  call.handles().streams[*stream] = {};
  return ACL_SUCCESS;
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t /*flag*/) {
  return aclrtCreateStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  const HostCall call("aclrtDestroyStream");
  if (stream == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null stream");
  if (const aclError status = call.check_stream(stream)) return status;
  call.handles().streams.erase(stream);
  return ACL_SUCCESS;
}

aclError aclrtDestroyStreamForce(aclrtStream stream) { return aclrtDestroyStream(stream); }

aclError aclrtSynchronizeStream(aclrtStream stream) {
  const HostCall call("aclrtSynchronizeStream");
  if (const aclError status = call.check_stream(stream)) return status;
  return take_failure(call.handles().streams[stream]);
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*timeout*/) {
  return aclrtSynchronizeStream(stream);
}

aclError aclrtSynchronizeDevice() {
  const HostCall call("aclrtSynchronizeDevice");
  aclError last = ACL_SUCCESS;
  for (auto& [stream, pending] : call.handles().streams) {
    if (const aclError status = take_failure(pending)) last = status;
  }
  return last;
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return check_event_on_stream(HostCall("aclrtStreamWaitEvent"), event, stream);
}

aclError aclrtCreateEvent(aclrtEvent* event) {
  const HostCall call("aclrtCreateEvent");
  if (const aclError status = call.give(event, call.handles().next())) return status;
  call.handles().events[*event] = {};
  return ACL_SUCCESS;
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flag*/) { return aclrtCreateEvent(event); }
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flag*/) { return aclrtCreateEvent(event); }

aclError aclrtDestroyEvent(aclrtEvent event) {
  const HostCall call("aclrtDestroyEvent");
  if (event == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null event");
  if (const aclError status = check_event(call, event)) return status;
  call.handles().events.erase(event);
  return ACL_SUCCESS;
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  const HostCall call("aclrtRecordEvent");
  if (const aclError status = check_event_on_stream(call, event, stream)) return status;
  call.handles().events[event] = {stream, call.chip().elapsed_us()};
  return ACL_SUCCESS;
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  const HostCall call("aclrtResetEvent");
  if (const aclError status = check_event_on_stream(call, event, stream)) return status;
  call.handles().events[event].reset();
  return ACL_SUCCESS;
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  const HostCall call("aclrtSynchronizeEvent");
  if (const aclError status = check_event(call, event)) return status;
  const auto& record = call.handles().events[event];
  if (!record || !call.handles().streams.contains(record->stream)) return ACL_SUCCESS;
  return take_failure(call.handles().streams[record->stream]);
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  const HostCall call("aclrtQueryEventStatus");
  if (const aclError failure = check_event(call, event)) return failure;
  const bool recorded = call.handles().events[event].has_value();
  return call.give(status, recorded ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY);
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  const HostCall call("aclrtEventElapsedTime");
  for (aclrtEvent event : {startEvent, endEvent}) {
    if (const aclError status = check_event(call, event)) return status;
  }
  const auto& start = call.handles().events[startEvent];
  const auto& end = call.handles().events[endEvent];
  if (!start || !end) return call.fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "was given an event with no record");
  return call.give(ms, static_cast<float>((end->microseconds - start->microseconds) / 1000));
}
