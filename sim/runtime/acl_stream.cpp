// ACL's streams and events. Work is done when it is queued, so these only keep its order, its time and its failures.
#include <utility>

#include "acl/acl.h"
#include "sim/runtime/host_call.h"

namespace {

using aivsim::runtime::Failure;
using aivsim::runtime::HostCall;
using aivsim::runtime::StreamId;

aclError take_failure(Failure& pending) {
  if (pending.code == ACL_SUCCESS) return ACL_SUCCESS;
  aivsim::runtime::last_failure() = std::exchange(pending, {});
  return aivsim::runtime::last_failure().code;
}

aclError check_event(const HostCall& call, aclrtEvent event) {
  return HostCall::handles().events.contains(event)
             ? ACL_SUCCESS
             : call.fault("was given an event that was destroyed or never created");
}

aclError check_event_on_stream(const HostCall& call, aclrtEvent event, aclrtStream stream) {
  const aclError status = check_event(call, event);
  return status != ACL_SUCCESS ? status : call.check_stream(stream);
}

aclError synchronize(StreamId stream) {
  HostCall::wait_for(HostCall::handles().order.record(stream));
  return take_failure(HostCall::handles().streams[stream].failure);
}

/// Clean-up code often waits once more after the reset, which harms nothing.
aclError check_can_wait(const HostCall& call) {
  const aivsim::runtime::Handles& handles = HostCall::handles();
  const bool has_work = !handles.order.is_idle() || handles.launched_without_device;
  if (current_context(handles) != nullptr || has_work) return call.check_context();
  return call.fail(ACL_ERROR_RT_CONTEXT_NULL, "was called on a thread that has no device");
}

aclError destroy_stream(const HostCall& call, aclrtStream stream, bool waits) {
  aivsim::runtime::Handles& handles = HostCall::handles();
  if (stream == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null stream");
  if (!handles.streams.contains(stream)) return call.fault("was given a stream that was destroyed or never created");
  if (waits) HostCall::wait_for(handles.order.record(stream));
  handles.streams.erase(stream);
  return ACL_SUCCESS;
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  const HostCall call("aclrtCreateStream");
  if (const aclError status = call.check_context()) return status;
  aivsim::runtime::Handles& handles = HostCall::handles();
  if (const aclError status = call.give(stream, handles.next())) return status;
  handles.streams[*stream] = {handles.contexts[current_context(handles)]};
  return ACL_SUCCESS;
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t /*flag*/) {
  return aclrtCreateStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) { return destroy_stream(HostCall("aclrtDestroyStream"), stream, true); }

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return destroy_stream(HostCall("aclrtDestroyStreamForce"), stream, false);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  const HostCall call("aclrtSynchronizeStream");
  if (const aclError status = check_can_wait(call)) return status;
  if (const aclError status = call.check_stream(stream)) return status;
  return synchronize(HostCall::id_of(stream));
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  const HostCall call("aclrtStreamQuery");
  if (const aclError failure = call.check_stream(stream)) return failure;
  HostCall::wait_for(HostCall::handles().order.record(HostCall::id_of(stream)));
  return call.give(status, ACL_STREAM_STATUS_COMPLETE);
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*timeout*/) {
  return aclrtSynchronizeStream(stream);
}

aclError aclrtSynchronizeDevice() {
  const HostCall call("aclrtSynchronizeDevice");
  if (const aclError status = check_can_wait(call)) return status;
  aivsim::runtime::Handles& handles = HostCall::handles();
  const int32_t device = handles.contexts[current_context(handles)];
  HostCall::wait_for_device(device);
  aclError last = ACL_SUCCESS;
  for (auto& [stream, state] : handles.streams) {
    if (state.device == device && state.failure.code != ACL_SUCCESS) last = take_failure(state.failure);
  }
  return last;
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t /*timeout*/) { return aclrtSynchronizeDevice(); }

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  const HostCall call("aclrtStreamWaitEvent");
  if (const aclError status = check_event_on_stream(call, event, stream)) return status;
  aivsim::runtime::Handles& handles = HostCall::handles();
  if (const auto& record = handles.events[event])
    handles.order.make_stream_wait(HostCall::id_of(stream), record->clock);
  return ACL_SUCCESS;
}

aclError aclrtCreateEvent(aclrtEvent* event) {
  const HostCall call("aclrtCreateEvent");
  if (const aclError status = call.check_context()) return status;
  if (const aclError status = call.give(event, HostCall::handles().next())) return status;
  HostCall::handles().events[*event] = {};
  return ACL_SUCCESS;
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flag*/) { return aclrtCreateEvent(event); }
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flag*/) { return aclrtCreateEvent(event); }

aclError aclrtDestroyEvent(aclrtEvent event) {
  const HostCall call("aclrtDestroyEvent");
  if (event == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null event");
  if (const aclError status = check_event(call, event)) return status;
  HostCall::handles().events.erase(event);
  return ACL_SUCCESS;
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  const HostCall call("aclrtRecordEvent");
  if (const aclError status = check_event_on_stream(call, event, stream)) return status;
  const StreamId id = HostCall::id_of(stream);
  HostCall::handles().events[event] = {id, HostCall::handles().order.record(id), call.chip().elapsed_us()};
  return ACL_SUCCESS;
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  const HostCall call("aclrtResetEvent");
  if (const aclError status = check_event_on_stream(call, event, stream)) return status;
  HostCall::handles().events[event].reset();
  return ACL_SUCCESS;
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  const HostCall call("aclrtSynchronizeEvent");
  if (const aclError status = check_event(call, event)) return status;
  const auto& record = HostCall::handles().events[event];
  if (record) HostCall::wait_for(record->clock);
  if (!record || !HostCall::handles().streams.contains(record->stream)) return ACL_SUCCESS;
  return take_failure(HostCall::handles().streams[record->stream].failure);
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t /*timeout*/) {
  return aclrtSynchronizeEvent(event);
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  const HostCall call("aclrtQueryEventStatus");
  if (const aclError failure = check_event(call, event)) return failure;
  const auto& record = HostCall::handles().events[event];
  if (record) HostCall::wait_for(record->clock);
  return call.give(status, record ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY);
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  const HostCall call("aclrtEventElapsedTime");
  for (aclrtEvent event : {startEvent, endEvent}) {
    if (const aclError status = check_event(call, event)) return status;
  }
  const auto& start = HostCall::handles().events[startEvent];
  const auto& end = HostCall::handles().events[endEvent];
  if (!start || !end) return call.fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "was given an event with no record");
  return call.give(ms, static_cast<float>((end->microseconds - start->microseconds) / 1000));
}
