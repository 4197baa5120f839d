// Devices, streams and events, over ACL.
#include <array>
#include <mutex>

#include "backend.h"

namespace c10_npu {
namespace {

using aivsim_npu::npu;

constexpr c10::DeviceIndex devices = 8;

// A stream's id is its ACL handle, and 0 the device's default stream.
thread_local std::array<c10::StreamId, devices> current_streams{};

c10::DeviceIndex or_current(c10::DeviceIndex device) {
  TORCH_CHECK(device < devices, "there is no npu:", int{device}, "; aivsim has npu:0 to npu:", devices - 1);
  return device < 0 ? current_device() : device;
}

c10::Stream stream_with(c10::DeviceIndex device, c10::StreamId id) {
  return c10::Stream(c10::Stream::UNSAFE, {npu, device}, id);
}

aclrtStream new_stream(c10::DeviceIndex device) {
  const NPUGuard guard(device);
  aclrtStream stream = nullptr;
  check_status(aclrtCreateStream(&stream), "aclrtCreateStream");
  return stream;
}

void check_waited(aclError status) {
  if (status == ACL_SUCCESS) return;
  const char* message = aclGetRecentErrMsg();
  TORCH_CHECK(false, "NPU error ", status, ": ", message != nullptr ? message : "", aivsim_why_cut_off());
}

struct Guard : c10::impl::DeviceGuardImplInterface {
  c10::DeviceType type() const override { return npu; }
  c10::DeviceIndex deviceCount() const noexcept override { return devices; }
  c10::Device getDevice() const override { return {npu, current_device()}; }
  void setDevice(c10::Device device) const override { set_device(device.index()); }
  void uncheckedSetDevice(c10::Device device) const noexcept override { SetDevice(device.index()); }
  c10::Device exchangeDevice(c10::Device device) const override {
    const c10::Device earlier = getDevice();
    setDevice(device);
    return earlier;
  }
  void synchronizeDevice(c10::DeviceIndex device) const {
    const NPUGuard guard(or_current(device));
    device_synchronize();
  }

  c10::Stream getStream(c10::Device device) const noexcept override { return getCurrentNPUStream(device.index()); }
  c10::Stream getDefaultStream(c10::Device device) const override { return getDefaultNPUStream(device.index()); }
  c10::Stream getNewStream(c10::Device device, int) const { return getNPUStreamFromPool(device.index()); }
  c10::Stream getStreamFromGlobalPool(c10::Device device, bool) const override { return getNewStream(device, 0); }
  c10::Stream exchangeStream(c10::Stream stream) const noexcept override {
    return stream_with(stream.device_index(), std::exchange(current_streams[stream.device_index()], stream.id()));
  }
  bool queryStream(const c10::Stream& stream) const override { return NPUStream(stream).query(); }
  void synchronizeStream(const c10::Stream& stream) const override { NPUStream(stream).synchronize(); }

  void record(void** event, const c10::Stream& stream, c10::DeviceIndex, c10::EventFlag) const override {
    aclrtStream handle = NPUStream(stream);
    if (*event == nullptr) check_status(aclrtCreateEvent(event), "aclrtCreateEvent");
    check_status(aclrtRecordEvent(*event, handle), "aclrtRecordEvent");
  }
  void block(void* event, const c10::Stream& stream) const override {
    if (event != nullptr) check_status(aclrtStreamWaitEvent(NPUStream(stream), event), "aclrtStreamWaitEvent");
  }
  void synchronizeEvent(void* event) const {
    if (event != nullptr) check_waited(aclrtSynchronizeEvent(event));
  }
  bool queryEvent(void* event) const override {
    synchronizeEvent(event);
    return true;
  }
  double elapsedTime(void* start, void* end, c10::DeviceIndex) const {
    TORCH_CHECK(start != nullptr && end != nullptr, "both events must be recorded first");
    float milliseconds = 0;
    check_status(aclrtEventElapsedTime(&milliseconds, start, end), "aclrtEventElapsedTime");
    return milliseconds;
  }
  void destroyEvent(void* event, c10::DeviceIndex) const noexcept override {
    if (event != nullptr) aclrtDestroyEvent(event);
  }
};

const Guard& guard = *new Guard;
const c10::impl::DeviceGuardImplRegistrar guard_registration(npu, &guard);

void* as_event(int64_t number) { return reinterpret_cast<void*>(number); }
c10::DeviceIndex as_device(int64_t index) { return or_current(std::min<int64_t>(std::max<int64_t>(index, -1), 127)); }

}  // namespace

void check_status(int status, const char* what) {
  if (status == ACL_SUCCESS) return;
  const char* message = aclGetRecentErrMsg();
  TORCH_CHECK(false, what, " failed with status ", status, ": ", message != nullptr ? message : "");
}

c10::DeviceIndex device_count() noexcept { return devices; }

c10::DeviceIndex current_device() {
  int32_t device = 0;
  if (aclrtGetDevice(&device) != ACL_SUCCESS) {
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    aclGetRecentErrMsg();
    check_status(aclrtSetDevice(device), "aclrtSetDevice");
  }
  return static_cast<c10::DeviceIndex>(device);
}

aclError GetDevice(int32_t* device) {
  *device = current_device();
  return ACL_SUCCESS;
}

aclError SetDevice(c10::DeviceIndex device) { return device < 0 ? ACL_SUCCESS : aclrtSetDevice(device); }
void set_device(c10::DeviceIndex device) { check_status(SetDevice(or_current(device)), "aclrtSetDevice"); }

void device_synchronize() {
  current_device();
  check_waited(aclrtSynchronizeDevice());
}

bool npuSynchronizeDevice(bool) {
  device_synchronize();
  return true;
}

aclrtStream NPUStream::stream(bool) const {
  // A thread that gets a stream is about to use it, and needs a device for that.
  current_device();
  if (id() != 0) return reinterpret_cast<aclrtStream>(id());
  static std::array<aclrtStream, devices> defaults{};
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  aclrtStream& stream = defaults[device_index()];
  return stream != nullptr ? stream : stream = new_stream(device_index());
}

void NPUStream::synchronize() const { check_waited(aclrtSynchronizeStream(stream())); }

bool NPUStream::query() const {
  synchronize();
  return true;
}

NPUStream getCurrentNPUStream(c10::DeviceIndex device) {
  device = or_current(device);
  return NPUStream(stream_with(device, current_streams[device]));
}

NPUStream getDefaultNPUStream(c10::DeviceIndex device) { return NPUStream(stream_with(or_current(device), 0)); }

NPUStream getNPUStreamFromPool(c10::DeviceIndex device) {
  device = or_current(device);
  return NPUStream(stream_with(device, reinterpret_cast<c10::StreamId>(new_stream(device))));
}

NPUStream getStreamFromPool(bool, c10::DeviceIndex device) { return getNPUStreamFromPool(device); }

void setCurrentNPUStream(NPUStream stream) { guard.exchangeStream(stream); }

// All take and give integers, so that torch's templates are instantiated once.
OFFER_TO_PYTHON(library) {
  const auto offer = [&](const char* name, int64_t (*function)(int64_t device, int64_t stream, int64_t event)) {
    library.def((std::string(name) + "(int device=-1, int stream=0, int event=0) -> int").c_str(), function);
  };
#define OFFER(name, ...)                                                                                          \
  offer(#name, []([[maybe_unused]] int64_t index, [[maybe_unused]] int64_t id, [[maybe_unused]] int64_t number) { \
    [[maybe_unused]] const c10::DeviceIndex device = as_device(index);                                            \
    [[maybe_unused]] const c10::Stream stream = stream_with(device, id);                                          \
    [[maybe_unused]] void* event = as_event(number);                                                              \
    return static_cast<int64_t>((__VA_ARGS__));                                                                   \
  })
  OFFER(device, device);
  OFFER(set_device, set_device(device), 0);
  OFFER(synchronize, guard.synchronizeDevice(device), 0);
  OFFER(current_stream, getCurrentNPUStream(device).id());
  OFFER(new_stream, getNPUStreamFromPool(device).id());
  OFFER(set_stream, guard.exchangeStream(stream).id());
  OFFER(stream_handle, reinterpret_cast<int64_t>(NPUStream(stream).stream()));
  OFFER(synchronize_stream, guard.synchronizeStream(stream), 0);
  OFFER(record_event, guard.record(&event, stream, device, {}), reinterpret_cast<int64_t>(event));
  OFFER(wait_event, guard.block(event, stream), 0);
  OFFER(synchronize_event, guard.synchronizeEvent(event), 0);
  OFFER(destroy_event, guard.destroyEvent(event, device), 0);
#undef OFFER
  library.def("elapsed_time",
              [](int64_t start, int64_t end) { return guard.elapsedTime(as_event(start), as_event(end), 0); });
}

}  // namespace c10_npu
