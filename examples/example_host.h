// The host code that the examples and lessons share. These are plain ACL calls: add_256.asc spells them out.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "acl/acl.h"

/// Device 0 with one stream, and the float arrays that were put on it.
class Npu {
 public:
  Npu() {
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
  }
  ~Npu() {
    for (void* array : arrays_) aclrtFree(array);
    aclrtDestroyStream(stream);
    aclrtResetDevice(0);
    aclFinalize();
  }
  Npu(const Npu&) = delete;
  Npu& operator=(const Npu&) = delete;

  uint8_t* output(size_t count) {
    aclrtMalloc(&arrays_.emplace_back(), count * sizeof(float), ACL_MEM_MALLOC_HUGE_FIRST);
    return static_cast<uint8_t*>(arrays_.back());
  }

  /// An array whose element i is value(i).
  template <typename Function>
  uint8_t* input(size_t count, Function value) {
    std::vector<float> host(count);
    for (size_t i = 0; i < count; ++i) host[i] = static_cast<float>(value(i));
    uint8_t* array = output(count);
    aclrtMemcpy(array, count * sizeof(float), host.data(), count * sizeof(float), ACL_MEMCPY_HOST_TO_DEVICE);
    return array;
  }

  /// Waits for the kernel, and returns main's status: 0 if every element i is close to expected(i).
  template <typename Function>
  int check(const uint8_t* array, size_t count, Function expected) {
    std::vector<float> host(count);
    aclrtSynchronizeStream(stream);
    aclrtMemcpy(host.data(), count * sizeof(float), array, count * sizeof(float), ACL_MEMCPY_DEVICE_TO_HOST);
    for (size_t i = 0; i < count; ++i) {
      const double wanted = expected(i);
      if (std::fabs(host[i] - wanted) <= 1e-7 + 1e-5 * std::fabs(wanted)) continue;
      std::printf("wrong: element %zu is %g, not %g\n", i, host[i], wanted);
      return 1;
    }
    std::printf("all %zu elements are right\n", count);
    return 0;
  }

  aclrtStream stream = nullptr;

 private:
  std::vector<void*> arrays_;
};
