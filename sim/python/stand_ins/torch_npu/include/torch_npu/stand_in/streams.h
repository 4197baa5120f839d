// Part of aivsim's stand-in for torch_npu: devices and streams. Extensions include it by torch_npu's own names.
#pragma once

#include <c10/core/DeviceGuard.h>
#include <c10/core/Stream.h>
#include <c10/core/StreamGuard.h>

#include "acl/acl.h"

#define C10_NPU_API __attribute__((visibility("default")))
#define TORCH_NPU_API C10_NPU_API
#define NPU_CHECK_ERROR(status, ...) ::c10_npu::check_status((status), #status)

namespace c10_npu {

/// Throws with ACL's message, unless `status` is success.
C10_NPU_API void check_status(int status, const char* what);

C10_NPU_API c10::DeviceIndex device_count() noexcept;
C10_NPU_API c10::DeviceIndex current_device();
C10_NPU_API void set_device(c10::DeviceIndex device);
C10_NPU_API aclError GetDevice(int32_t* device);
C10_NPU_API aclError SetDevice(c10::DeviceIndex device);
C10_NPU_API void device_synchronize();
C10_NPU_API bool npuSynchronizeDevice(bool check_error = true);

class C10_NPU_API NPUStream {
 public:
  explicit NPUStream(c10::Stream stream) : stream_(stream) {}

  /// There is no queue of tasks on the host, so `need_empty` changes nothing.
  aclrtStream stream(bool need_empty = true) const;
  operator aclrtStream() const { return stream(); }
  c10::Stream unwrap() const { return stream_; }
  operator c10::Stream() const { return stream_; }

  c10::Device device() const { return stream_.device(); }
  c10::DeviceIndex device_index() const { return stream_.device_index(); }
  c10::DeviceType device_type() const { return stream_.device_type(); }
  c10::StreamId id() const { return stream_.id(); }
  bool operator==(const NPUStream& other) const { return stream_ == other.stream_; }
  bool operator!=(const NPUStream& other) const { return stream_ != other.stream_; }

  void synchronize() const;
  bool query() const;

 private:
  c10::Stream stream_;
};

// A device of -1 is the current one.
C10_NPU_API NPUStream getCurrentNPUStream(c10::DeviceIndex device = -1);
C10_NPU_API NPUStream getDefaultNPUStream(c10::DeviceIndex device = -1);
C10_NPU_API NPUStream getNPUStreamFromPool(c10::DeviceIndex device = -1);
C10_NPU_API NPUStream getStreamFromPool(bool high_priority = false, c10::DeviceIndex device = -1);
C10_NPU_API void setCurrentNPUStream(NPUStream stream);

struct NPUGuard : c10::DeviceGuard {
  explicit NPUGuard(c10::Device device) : DeviceGuard(device) {}
  explicit NPUGuard(c10::DeviceIndex device) : DeviceGuard({c10::DeviceType::PrivateUse1, device}) {}
  void set_device(c10::Device device) { reset_device(device); }
};

struct OptionalNPUGuard : c10::OptionalDeviceGuard {
  using OptionalDeviceGuard::OptionalDeviceGuard;
  OptionalNPUGuard() = default;
  explicit OptionalNPUGuard(c10::DeviceIndex device) { set_index(device); }
  void set_device(c10::Device device) { reset_device(device); }
  void set_index(c10::DeviceIndex device) { reset_device({c10::DeviceType::PrivateUse1, device}); }
};

using NPUStreamGuard = c10::StreamGuard;

}  // namespace c10_npu
