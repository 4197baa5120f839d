// ACL's allocations.
#include <fmt/core.h>

#include "acl/acl.h"
#include "sim/runtime/host_call.h"

namespace {

using aivsim::runtime::HostCall;

template <typename Allocate>
aclError allocate_with(const HostCall& call, void** result, size_t bytes, Allocate allocate) {
  if (const aclError status = call.give<void*>(result, nullptr)) return status;
  if (bytes == 0) return call.fail(ACL_ERROR_INVALID_PARAM, "was asked for 0 bytes");
  if (const aclError status = call.check_context()) return status;
  *result = allocate();
  if (*result != nullptr) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_RT_MEMORY_ALLOCATION, fmt::format("has no room for {} bytes", bytes));
}

aclError allocate_on_device(const HostCall& call, void** result, size_t bytes, aclrtMemMallocPolicy policy,
                            bool has_slack) {
  const int pages = policy & 0xFF;
  if (pages == ACL_MEM_MALLOC_HUGE1G_ONLY || pages == ACL_MEM_MALLOC_HUGE1G_ONLY_P2P) has_slack = false;
  return allocate_with(call, result, bytes,
                       [&] { return call.allocate_gm(bytes, {.device_only = true, .slack = has_slack ? 32U : 0U}); });
}

/// To what is queued, a free is a write of all the bytes.
void check_unused(const HostCall& call, aivsim::models::ByteRange bytes) {
  if (HostCall::handles().order.is_idle()) return;
  aivsim::TaskFootprint footprint;
  footprint.writes.add(bytes);
  call.submit(nullptr, std::move(footprint));
}

aclError free_on_device(const HostCall& call, void* pointer) {
  // Freeing null is a harmless habit of clean-up code, so it is no finding.
  if (pointer == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null pointer");
  aivsim::models::GmSpace& gm = call.chip().gm();
  const aivsim::models::GmAllocation* allocation = gm.find(gm.address_of(pointer));
  if (allocation == nullptr || allocation->address != gm.address_of(pointer)) {
    return call.fault("was given a pointer that is already freed, or that aclrtMalloc did not return");
  }
  check_unused(call, {allocation->address, allocation->padded_end()});
  gm.release(pointer);
  return ACL_SUCCESS;
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return allocate_on_device(HostCall("aclrtMalloc"), devPtr, size, policy, true);
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return allocate_on_device(HostCall("aclrtMallocAlign32"), devPtr, size, policy, false);
}

aclError aclrtMallocCached(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return allocate_on_device(HostCall("aclrtMallocCached"), devPtr, size, policy, true);
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return allocate_with(HostCall("aclrtMallocHost"), hostPtr, size,
                       [&] { return HostCall::handles().host_memory.allocate(size); });
}

aclError aclrtFree(void* devPtr) { return free_on_device(HostCall("aclrtFree"), devPtr); }

aclError aclrtFreeWithDevSync(void* devPtr) {
  const HostCall call("aclrtFreeWithDevSync");
  aivsim::runtime::Handles& handles = HostCall::handles();
  if (aclrtContext context = current_context(handles)) HostCall::wait_for_device(handles.contexts[context]);
  return free_on_device(call, devPtr);
}

aclError aclrtFreeHost(void* hostPtr) {
  const HostCall call("aclrtFreeHost");
  if (hostPtr == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null pointer");
  aivsim::runtime::HostMemory& memory = HostCall::handles().host_memory;
  const auto* range = memory.find(hostPtr);
  if (!memory.release(hostPtr))
    return call.fault("was given a pointer that is already freed, or that aclrtMallocHost did not return");
  const uint64_t begin = range->start | aivsim::runtime::pinned_bit;
  check_unused(call, {begin, begin + range->bytes});
  return ACL_SUCCESS;
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
  const HostCall call("aclrtGetMemInfo");
  const aivsim::models::GmSpace& gm = call.chip().gm();
  if (const aclError status = call.give<size_t>(free, gm.capacity() - gm.used())) return status;
  return call.give<size_t>(total, gm.capacity());
}
