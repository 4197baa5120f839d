// ACL's allocations and copies.
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "acl/acl.h"
#include "sim/runtime/host_call.h"
#include "sim/runtime/host_memory.h"

namespace {

using aivsim::isa::Code;
using aivsim::runtime::HostCall;

aivsim::runtime::HostMemory& host_memory() {
  static auto* const memory = new aivsim::runtime::HostMemory;
  return *memory;
}

std::string describe_overrun(const char* role, uint64_t bytes, uint64_t offset, uint64_t size) {
  return fmt::format("takes {} bytes at offset {} of its {}, an allocation of {} bytes", bytes, offset, role, size);
}

aclError check_device_range(const HostCall& call, const char* role, const void* pointer, uint64_t bytes) {
  const aivsim::models::GmSpace& gm = call.chip().gm();
  const uint64_t address = gm.address_of(pointer);
  const aivsim::models::GmAllocation* allocation = gm.find(address);
  if (allocation == nullptr) {
    return call.fault(fmt::format("has a {} in GM that was freed or never allocated", role), Code::out_of_bounds);
  }
  if (address <= allocation->end() && bytes <= allocation->end() - address) return ACL_SUCCESS;
  const std::string why = describe_overrun(role, bytes, address - allocation->address, allocation->bytes);
  if (bytes > allocation->padded_end() - address) return call.fault(why, Code::out_of_bounds);
  call.report(Code::padding_access, why);
  return ACL_SUCCESS;
}

bool is_mapped(const void* pointer, uint64_t bytes) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const uintptr_t start = address - address % ::getpagesize();
  if (address + bytes < address) return false;
  return ::msync(reinterpret_cast<void*>(start), address + bytes - start, MS_ASYNC) == 0 || errno != ENOMEM;
}

/// Of host memory, only aclrtMallocHost's has known bounds.
aclError check_range(const HostCall& call, const char* role, const void* pointer, uint64_t bytes) {
  if (pointer == nullptr) return call.fault(fmt::format("was given a null {}", role));
  if (call.chip().gm().contains(pointer)) return check_device_range(call, role, pointer, bytes);
  const auto* range = host_memory().find(pointer);
  if (range == nullptr) {
    if (is_mapped(pointer, bytes)) return ACL_SUCCESS;
    return call.fault(fmt::format("has a {} of {} bytes that leaves the host's memory", role, bytes),
                      Code::out_of_bounds);
  }
  if (range->freed) return call.fault(fmt::format("has a {} that aclrtFreeHost has freed", role), Code::out_of_bounds);
  const uint64_t offset = reinterpret_cast<uintptr_t>(pointer) - range->start;
  if (offset <= range->bytes && bytes <= range->bytes - offset) return ACL_SUCCESS;
  return call.fault(describe_overrun(role, bytes, offset, range->bytes), Code::out_of_bounds);
}

aclError check_destination(const HostCall& call, void* destination, size_t room, size_t bytes) {
  if (bytes <= room) return check_range(call, "destination", destination, bytes);
  return call.fault(fmt::format("was asked for {} bytes, but told that its destination holds {}", bytes, room));
}

void note_written(const HostCall& call, void* destination, size_t bytes) {
  if (call.chip().gm().contains(destination)) call.chip().note_host_write(destination, bytes);
}

aclError copy_bytes(const HostCall& call, void* destination, size_t room, const void* source, size_t bytes) {
  if (bytes == 0) return ACL_SUCCESS;
  if (const aclError status = check_destination(call, destination, room, bytes)) return status;
  if (const aclError status = check_range(call, "source", source, bytes)) return status;
  std::memmove(destination, source, bytes);
  note_written(call, destination, bytes);
  return ACL_SUCCESS;
}

aclError fill_bytes(const HostCall& call, void* destination, size_t room, int32_t value, size_t bytes) {
  if (bytes == 0) return ACL_SUCCESS;
  if (const aclError status = check_destination(call, destination, room, bytes)) return status;
  std::memset(destination, value, bytes);
  note_written(call, destination, bytes);
  return ACL_SUCCESS;
}

template <typename Allocate>
aclError allocate_with(const HostCall& call, void** result, size_t bytes, Allocate allocate) {
  if (const aclError status = call.give<void*>(result, nullptr)) return status;
  if (bytes == 0) return call.fail(ACL_ERROR_INVALID_PARAM, "was asked for 0 bytes");
  *result = allocate();
  if (*result != nullptr) return ACL_SUCCESS;
  return call.fail(ACL_ERROR_RT_MEMORY_ALLOCATION, fmt::format("has no room for {} bytes", bytes));
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  const HostCall call("aclrtMalloc");
  return allocate_with(call, devPtr, size, [&] { return call.allocate_gm(size); });
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return aclrtMalloc(devPtr, size, policy);
}

aclError aclrtMallocCached(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return aclrtMalloc(devPtr, size, policy);
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return allocate_with(HostCall("aclrtMallocHost"), hostPtr, size, [&] { return host_memory().allocate(size); });
}

aclError aclrtFree(void* devPtr) {
  const HostCall call("aclrtFree");
  // Freeing null is a harmless habit of clean-up code, so it is no finding.
  if (devPtr == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null pointer");
  if (call.chip().gm().release(devPtr)) return ACL_SUCCESS;
  return call.fault("was given a pointer that is already freed, or that aclrtMalloc did not return");
}

aclError aclrtFreeHost(void* hostPtr) {
  const HostCall call("aclrtFreeHost");
  if (hostPtr == nullptr) return call.fail(ACL_ERROR_INVALID_PARAM, "was given a null pointer");
  if (host_memory().release(hostPtr)) return ACL_SUCCESS;
  return call.fault("was given a pointer that is already freed, or that aclrtMallocHost did not return");
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
  const HostCall call("aclrtGetMemInfo");
  const aivsim::models::GmSpace& gm = call.chip().gm();
  if (const aclError status = call.give<size_t>(free, gm.capacity() - gm.used())) return status;
  return call.give<size_t>(total, gm.capacity());
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/) {
  return copy_bytes(HostCall("aclrtMemcpy"), dst, destMax, src, count);
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/,
                          aclrtStream stream) {
  const HostCall call("aclrtMemcpyAsync");
  if (const aclError status = call.check_stream(stream)) return status;
  return copy_bytes(call, dst, destMax, src, count);
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                       aclrtMemcpyKind /*kind*/) {
  const HostCall call("aclrtMemcpy2d");
  if (width > spitch) return call.fault(fmt::format("was given rows of {} bytes that are {} apart", width, spitch));
  for (size_t row = 0; row < height && width > 0; ++row) {
    const aclError status = copy_bytes(call, static_cast<char*>(dst) + row * dpitch, dpitch,
                                       static_cast<const char*>(src) + row * spitch, width);
    if (status != ACL_SUCCESS) return status;
  }
  return ACL_SUCCESS;
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return fill_bytes(HostCall("aclrtMemset"), devPtr, maxCount, value, count);
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
  const HostCall call("aclrtMemsetAsync");
  if (const aclError status = call.check_stream(stream)) return status;
  return fill_bytes(call, devPtr, maxCount, value, count);
}
