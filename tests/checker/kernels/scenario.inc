// Each scenario is a kernel with three arrays in GM. A comment `// CODE: WORDS` on a line expects that finding there,
// with those words in its text; any other finding fails the test.
#pragma once

#include <cstring>
#include <vector>

#include "acl/acl.h"
#include "kernel_operator.h"

using namespace AscendC;
constexpr uint32_t N = 256;
constexpr uint32_t LENGTH = 16 * N;
constexpr uint32_t BYTES = N * sizeof(float);

struct Scenario {
  const char* name;
  void (*launch)(uint8_t* x, uint8_t* z, uint8_t* work);

  static std::vector<Scenario>& all() {
    static std::vector<Scenario> scenarios;
    return scenarios;
  }
};

#define SCENARIO(name, blocks)                                                                          \
  static const bool name##_listed =                                                                     \
      (Scenario::all().push_back(                                                                       \
           {#name, [](uint8_t* x, uint8_t* z, uint8_t* work) { name<<<blocks, nullptr, nullptr>>>(x, z, work); }}), \
       true)

template <typename T = float>
__aicore__ inline GlobalTensor<T> view(GM_ADDR address) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer((__gm__ T*)address);
  return tensor;
}

template <HardEvent event>
__aicore__ inline void hand_over() {
  SetFlag<event>(EVENT_ID0);
  WaitFlag<event>(EVENT_ID0);
}

/// Runs all scenarios, or the one that is named.
int main(int argc, char** argv) {
  aclrtSetDevice(0);
  std::vector<float> values(LENGTH);
  for (uint32_t i = 0; i < LENGTH; ++i) values[i] = i;
  for (const Scenario& scenario : Scenario::all()) {
    if (argc > 1 && std::strcmp(argv[1], scenario.name) != 0) continue;
    uint8_t* arrays[3];
    for (uint8_t*& array : arrays) {
      aclrtMalloc((void**)&array, LENGTH * sizeof(float), ACL_MEM_MALLOC_HUGE_FIRST);
      aclrtMemset(array, LENGTH * sizeof(float), 0, LENGTH * sizeof(float));
    }
    aclrtMemcpy(arrays[0], LENGTH * sizeof(float), values.data(), LENGTH * sizeof(float), ACL_MEMCPY_HOST_TO_DEVICE);
    scenario.launch(arrays[0], arrays[1], arrays[2]);
    aclrtSynchronizeStream(nullptr);
    for (uint8_t* array : arrays) aclrtFree(array);
  }
}
