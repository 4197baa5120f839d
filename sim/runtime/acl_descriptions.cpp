// ACL's descriptions of tensors and buffers, which only hold what they are given; and the calls of acl_op.h.
#include <fmt/core.h>

#include <numeric>

#include "acl/acl.h"
#include "sim/runtime/host_call.h"

struct aclTensorDesc {
  aclDataType type;
  aclFormat format;
  std::vector<int64_t> dims;
  std::string name;
};

struct aclDataBuffer {
  void* data;
  size_t size;
};

struct aclopAttr {};

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims, aclFormat format) {
  if (numDims < 0 || (numDims > 0 && dims == nullptr)) return nullptr;
  return new aclTensorDesc{dataType, format, {dims, dims + numDims}};
}

void aclDestroyTensorDesc(const aclTensorDesc* desc) { delete desc; }
aclDataType aclGetTensorDescType(const aclTensorDesc* desc) { return desc != nullptr ? desc->type : ACL_DT_UNDEFINED; }
aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
  return desc != nullptr ? desc->format : ACL_FORMAT_UNDEFINED;
}
size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) { return desc != nullptr ? desc->dims.size() : 0; }

size_t aclGetTensorDescElementCount(const aclTensorDesc* desc) {
  if (desc == nullptr || std::ranges::any_of(desc->dims, [](int64_t dim) { return dim < 0; })) return 0;
  return std::accumulate(desc->dims.begin(), desc->dims.end(), size_t{1}, std::multiplies<>());
}

size_t aclGetTensorDescSize(const aclTensorDesc* desc) {
  const size_t count = aclGetTensorDescElementCount(desc);
  return aclGetTensorDescType(desc) == ACL_INT4 ? (count + 1) / 2 : count * aclDataTypeSize(aclGetTensorDescType(desc));
}

int64_t aclGetTensorDescDim(const aclTensorDesc* desc, size_t index) {
  return index < aclGetTensorDescNumDims(desc) ? desc->dims[index] : -1;
}

aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize) {
  if (index >= aclGetTensorDescNumDims(desc) || dimSize == nullptr) return ACL_ERROR_INVALID_PARAM;
  *dimSize = desc->dims[index];
  return ACL_SUCCESS;
}

void aclSetTensorDescName(aclTensorDesc* desc, const char* name) {
  if (desc != nullptr && name != nullptr) desc->name = name;
}

const char* aclGetTensorDescName(aclTensorDesc* desc) { return desc != nullptr ? desc->name.c_str() : ""; }

aclDataBuffer* aclCreateDataBuffer(void* data, size_t size) { return new aclDataBuffer{data, size}; }

aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer) {
  if (dataBuffer == nullptr) return ACL_ERROR_INVALID_PARAM;
  delete dataBuffer;
  return ACL_SUCCESS;
}

aclError aclUpdateDataBuffer(aclDataBuffer* dataBuffer, void* data, size_t size) {
  if (dataBuffer == nullptr) return ACL_ERROR_INVALID_PARAM;
  *dataBuffer = {data, size};
  return ACL_SUCCESS;
}

void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer) {
  return dataBuffer != nullptr ? dataBuffer->data : nullptr;
}
size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer) { return dataBuffer != nullptr ? dataBuffer->size : 0; }
uint32_t aclGetDataBufferSize(const aclDataBuffer* dataBuffer) { return aclGetDataBufferSizeV2(dataBuffer); }

aclopAttr* aclopCreateAttr() { return new aclopAttr; }
void aclopDestroyAttr(const aclopAttr* attr) { delete attr; }

namespace {

[[noreturn]] void refuse_model(const char* call) {
  aivsim::runtime::refuse_at(aivsim::runtime::calling_line(),
                             fmt::format("{} needs graph mode or an offline model, which aivsim does not run: call the "
                                         "operator through aclnn, with 'aivsim exec --project'",
                                         call));
}

}  // namespace

aclError aclopSetModelDir(const char*) { refuse_model(__func__); }
aclError aclopExecuteV2(const char*, ...) { refuse_model(__func__); }
aclError aclopCompileAndExecute(const char*, ...) { refuse_model(__func__); }
aclError aclopCompileAndExecuteV2(const char*, ...) { refuse_model(__func__); }
aclError aclmdlLoadFromFile(const char*, uint32_t*) { refuse_model(__func__); }
