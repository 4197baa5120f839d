#include "sim/runtime/aclnn_objects.h"

#include <algorithm>
#include <cstring>

#include "sim/runtime/host_call.h"

namespace aivsim::runtime {
namespace {

std::map<aclOpExecutor*, std::unique_ptr<aclOpExecutor>>& executors() {
  static std::map<aclOpExecutor*, std::unique_ptr<aclOpExecutor>> alive;
  return alive;
}

template <typename Array, typename Item>
Array* make_array(const Item* items, uint64_t count) {
  return items == nullptr && count != 0 ? nullptr : new Array{{items, items + count}};
}

template <typename Object>
aclnnStatus destroy_object(const Object* object) {
  delete object;
  return ACLNN_SUCCESS;
}

template <typename List>
aclnnStatus destroy_list(const List* list) {
  if (list != nullptr) std::ranges::for_each(list->items, [](const auto* item) { delete item; });
  return destroy_object(list);
}

template <typename Value>
aclnnStatus give_member(const aclTensor* tensor, Value TensorView::*member, Value* result) {
  if (tensor == nullptr || result == nullptr) return ACLNN_ERR_PARAM_NULLPTR;
  *result = *tensor->view.*member;
  return ACLNN_SUCCESS;
}

aclnnStatus give_list(const aclTensor* tensor, std::vector<int64_t> TensorView::*member, int64_t** result,
                      uint64_t* count) {
  if (tensor == nullptr || result == nullptr || count == nullptr) return ACLNN_ERR_PARAM_NULLPTR;
  const std::vector<int64_t>& list = *tensor->view.*member;
  *count = list.size();
  *result = new int64_t[list.size()];
  std::ranges::copy(list, *result);
  return ACLNN_SUCCESS;
}

template <typename Array>
aclnnStatus give_size(const Array* array, uint64_t* size) {
  if (array == nullptr || size == nullptr) return ACLNN_ERR_PARAM_NULLPTR;
  *size = array->items.size();
  return ACLNN_SUCCESS;
}

}  // namespace

void TensorView::reshape(std::vector<int64_t> shape) {
  dims = std::move(shape);
  strides.assign(dims.size(), 1);
  for (size_t i = dims.size(); i-- > 1;) __builtin_mul_overflow(strides[i], dims[i], &strides[i - 1]);
}

aclOpExecutor* keep_executor(std::unique_ptr<aclOpExecutor> executor) {
  auto* const handle = static_cast<aclOpExecutor*>(HostCall::handles().next());
  executors()[handle] = std::move(executor);
  return handle;
}

aclOpExecutor* executor_of(aclOpExecutor* handle) {
  const auto found = executors().find(handle);
  return found != executors().end() ? found->second.get() : nullptr;
}

}  // namespace aivsim::runtime

namespace objects = aivsim::runtime;
using objects::TensorView;

aclnnStatus aclnnInit(const char*) { return ACLNN_SUCCESS; }
aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorData) {
  if ((viewDims == nullptr && viewDimsNum != 0) || (storageDims == nullptr && storageDimsNum != 0)) return nullptr;
  TensorView view{.type = dataType,
                  .format = format,
                  .offset = offset,
                  .storage_dims = {storageDims, storageDims + storageDimsNum},
                  .data = tensorData};
  view.reshape({viewDims, viewDims + viewDimsNum});
  if (stride != nullptr) view.strides.assign(stride, stride + viewDimsNum);
  return new aclTensor{std::make_shared<TensorView>(std::move(view))};
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  if (value == nullptr) return nullptr;
  auto* const scalar = new aclScalar{dataType, {}};
  std::memcpy(scalar->bytes.data(), value, aclDataTypeSize(dataType));
  return scalar;
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return objects::make_array<aclIntArray>(value, size);
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return objects::make_array<aclFloatArray>(value, size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return objects::make_array<aclBoolArray>(value, size);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return objects::make_array<aclTensorList>(value, size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return objects::make_array<aclScalarList>(value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return objects::destroy_object(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return objects::destroy_object(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return objects::destroy_object(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return objects::destroy_object(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return objects::destroy_object(array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) { return objects::destroy_list(array); }
aclnnStatus aclDestroyScalarList(const aclScalarList* array) { return objects::destroy_list(array); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
  return objects::give_list(tensor, &TensorView::dims, viewDims, viewDimsNum);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims, uint64_t* storageDimsNum) {
  return objects::give_list(tensor, &TensorView::storage_dims, storageDims, storageDimsNum);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue, uint64_t* stridesNum) {
  return objects::give_list(tensor, &TensorView::strides, stridesValue, stridesNum);
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return objects::give_member(tensor, &TensorView::offset, offset);
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return objects::give_member(tensor, &TensorView::format, format);
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return objects::give_member(tensor, &TensorView::type, dataType);
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return objects::give_member(tensor, &TensorView::data, addr);
}

aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  if (tensor == nullptr) return ACLNN_ERR_PARAM_NULLPTR;
  tensor->view->data = addr;
  return ACLNN_SUCCESS;
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) { return objects::give_size(array, size); }
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) { return objects::give_size(array, size); }
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) { return objects::give_size(array, size); }
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
  return objects::give_size(tensorList, size);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
  return objects::give_size(scalarList, size);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  const objects::HostCall call(__func__);
  aclOpExecutor* const alive = objects::executor_of(executor);
  if (alive == nullptr) return call.fail(ACLNN_ERR_INNER, "was given an executor that is used up, or was never made");
  alive->is_repeatable = true;
  return ACLNN_SUCCESS;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  const objects::HostCall call(__func__);
  objects::executors().erase(executor);
  return ACLNN_SUCCESS;
}

aclnnStatus aclSetTensorAddr(aclOpExecutor* executor, size_t, aclTensor* tensor, void* addr) {
  return executor == nullptr ? ACLNN_ERR_PARAM_NULLPTR : aclSetRawTensorAddr(tensor, addr);
}
aclnnStatus aclSetInputTensorAddr(aclOpExecutor* executor, size_t index, aclTensor* tensor, void* addr) {
  return aclSetTensorAddr(executor, index, tensor, addr);
}
aclnnStatus aclSetOutputTensorAddr(aclOpExecutor* executor, size_t index, aclTensor* tensor, void* addr) {
  return aclSetTensorAddr(executor, index, tensor, addr);
}

aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex,
                                    aclTensorList* tensors, void* addr) {
  if (tensors == nullptr) return ACLNN_ERR_PARAM_NULLPTR;
  if (relativeIndex >= tensors->items.size()) return ACLNN_ERR_PARAM_INVALID;
  return aclSetTensorAddr(executor, irIndex, const_cast<aclTensor*>(tensors->items[relativeIndex]), addr);
}
aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex,
                                         aclTensorList* tensors, void* addr) {
  return aclSetDynamicTensorAddr(executor, irIndex, relativeIndex, tensors, addr);
}
aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex,
                                          aclTensorList* tensors, void* addr) {
  return aclSetDynamicTensorAddr(executor, irIndex, relativeIndex, tensors, addr);
}
