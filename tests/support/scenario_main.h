// For test programs in Ascend C: main runs the SCENARIO that its argument names, and fails if an EXPECT does.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "acl/acl.h"

struct Scenario {
  Scenario(const char* name, void (*run)()) : name(name), run(run), next(first) { first = this; }

  const char* name;
  void (*run)();
  Scenario* next;
  static inline Scenario* first = nullptr;
};

#define SCENARIO(name)                                       \
  static void scenario_##name();                             \
  static Scenario registered_##name(#name, scenario_##name); \
  static void scenario_##name()

#define EXPECT(condition) \
  ((condition) ? void() : (std::fprintf(stderr, "line %d: not %s\n", __LINE__, #condition), std::exit(1)))

/// Zeroed GM.
template <typename T = uint8_t>
T* device_array(size_t count) {
  void* array = nullptr;
  EXPECT(aclrtMalloc(&array, count * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
  aclrtMemset(array, count * sizeof(T), 0, count * sizeof(T));
  return static_cast<T*>(array);
}

/// Waits for the device first.
template <typename T>
T read_back(const T* element) {
  T value;
  aclrtSynchronizeDevice();
  EXPECT(aclrtMemcpy(&value, sizeof value, element, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST) == ACL_SUCCESS);
  return value;
}

int main(int count, char** arguments) {
  aclrtSetDevice(0);
  for (Scenario* scenario = Scenario::first; scenario != nullptr && count > 1; scenario = scenario->next) {
    if (std::strcmp(scenario->name, arguments[1]) != 0) continue;
    scenario->run();
    return 0;
  }
  return 99;
}
