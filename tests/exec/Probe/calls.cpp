// calls SCENARIO: a C++11 program that calls the operators, and prints each status and result.
#include <cstdio>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "aclnn_blend.h"
#include "aclnn_blend_v2.h"
#include "aclnnop/aclnn_keep_positive.h"

using Dims = std::vector<int64_t>;

template <typename T>
static void* OnDevice(const std::vector<T>& values) {
  void* device = nullptr;
  aclrtMalloc(&device, values.size() * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(device, values.size() * sizeof(T), values.data(), values.size() * sizeof(T), ACL_MEMCPY_HOST_TO_DEVICE);
  return device;
}

static aclTensor* Tensor(void* data, const Dims& dims, const Dims& strides = {}, int64_t offset = 0,
                         aclDataType type = ACL_FLOAT) {
  return aclCreateTensor(dims.data(), dims.size(), type, strides.empty() ? nullptr : strides.data(), offset,
                         ACL_FORMAT_ND, dims.data(), dims.size(), data);
}

static void Show(const char* label, const void* device) {
  float values[4];
  aclrtSynchronizeDevice();
  aclrtMemcpy(values, sizeof values, device, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("%s: %g %g %g %g\n", label, values[0], values[1], values[2], values[3]);
}

struct Calls {
  void* x = OnDevice<float>({1, -2, 3, 4});
  void* y = OnDevice<float>({0, 0, 0, 0});
  void* workspace = OnDevice(std::vector<char>((16 << 20) + 64));
  int32_t two = 2;
  aclScalar* scale = aclCreateScalar(&two, ACL_INT32);
  aclIntArray* shifts = aclCreateIntArray(Dims{0, 10}.data(), 2);
  const aclTensor* members[2] = {Tensor(y, {4}), Tensor(OnDevice<float>({0, 100}), {2})};
  aclTensorList* list = aclCreateTensorList(members, 2);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;

  aclnnStatus Prepare(aclTensor* tensor, const char* mode = nullptr) {
    return aclnnBlendGetWorkspaceSize(tensor, scale, shifts, list, 0.5, const_cast<char*>(mode), &size, &executor);
  }
  aclnnStatus Launch() { return aclnnBlend(workspace, size, executor, nullptr); }

  void Results() {
    aclTensor* whole = Tensor(x, {2, 2});
    Prepare(whole);
    aclDestroyTensor(whole);
    Launch();
    Show("in place", x);

    Prepare(Tensor(y, {2}, {2}, 1));
    Launch();
    Show("strided", y);

    void* z = OnDevice<float>({1, 1, 1, 1});
    const aclTensor* later = Tensor(OnDevice<int32_t>({0, 20}), {2}, {}, 0, ACL_INT32);
    aclTensor* moving = Tensor(z, {1});
    aclnnBlendV2TensorGetWorkspaceSize(moving, scale, later, list, 0, nullptr, 1000, &size, &executor);
    aclSetAclOpExecutorRepeatable(executor);
    aclnnBlendV2(workspace, size, executor, nullptr);
    aclSetInputTensorAddr(executor, 0, moving, static_cast<float*>(z) + 2);
    aclnnBlendV2(workspace, size, executor, nullptr);
    aclDestroyAclOpExecutor(executor);
    Show("repeated", z);

    aclTensor* kept = Tensor(y, {4});
    aclnnKeepPositiveGetWorkspaceSize(Tensor(OnDevice<float>({1, -2, 3, -4}), {4}), kept, &size, &executor);
    aclnnKeepPositive(nullptr, size, executor, nullptr);
    Show("kept", y);
    int64_t* dims = nullptr;
    aclGetViewShape(kept, &dims, &size);
    std::printf("shape: %d of rank %d\n", static_cast<int>(dims[0]), static_cast<int>(size));
    delete[] dims;
  }

  void Statuses() {
    std::printf("%d ", Prepare(nullptr));
    std::printf("%d ", Prepare(Tensor(x, {4}, {}, 0, ACL_FLOAT16)));
    std::printf("%d ", Prepare(Tensor(x, {4}), "decline"));
    std::printf("%d ", Prepare(Tensor(nullptr, {0, 4})));
    std::printf("%d\n", Launch());
  }

  void Faults() {
    Prepare(Tensor(x, {4}));
    std::printf("%d ", aclnnBlend(workspace, size - 1, executor, nullptr));
    std::printf("%d ", Launch());
    std::printf("%d\n", Launch());
  }

  void Strided() { aclnnKeepPositiveGetWorkspaceSize(Tensor(x, {2}, {2}), Tensor(y, {2}), &size, &executor); }
};

int main(int, char** argv) {
  aclrtSetDevice(0);
  Calls calls;
  const std::string scenario = argv[1];
  if (scenario == "results") calls.Results();
  if (scenario == "statuses") calls.Statuses();
  if (scenario == "faults") calls.Faults();
  if (scenario == "strided") calls.Strided();
}
