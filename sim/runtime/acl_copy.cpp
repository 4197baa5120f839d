// ACL's copies and fills.
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "acl/acl.h"
#include "sim/runtime/transfer.h"

namespace {

using aivsim::isa::Code;
using aivsim::runtime::HostCall;
using aivsim::runtime::Transfer;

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
  const auto* range = HostCall::handles().host_memory.find(pointer);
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
  return call.fault(ACL_ERROR_RT_PARAM_INVALID,
                    fmt::format("was asked for {} bytes, but told that its destination holds {}", bytes, room));
}

/// The runtime corrects a wrong kind, unless it cannot tell where one side lies.
aclError check_queued_kind(const HostCall& call, const void* destination, const void* source, aclrtMemcpyKind kind) {
  const bool to_device = call.chip().gm().contains(destination);
  const bool from_device = call.chip().gm().contains(source);
  if (!to_device && !from_device) {
    return call.fault(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "cannot copy from host memory to host memory", "use memcpy");
  }
  if (to_device == from_device || HostCall::handles().host_memory.find(to_device ? source : destination) != nullptr) {
    return ACL_SUCCESS;
  }
  if (kind != ACL_MEMCPY_HOST_TO_HOST && kind != (to_device ? ACL_MEMCPY_DEVICE_TO_HOST : ACL_MEMCPY_HOST_TO_DEVICE)) {
    return ACL_SUCCESS;
  }
  return call.fault(ACL_ERROR_RT_PARAM_INVALID, "was given a kind that does not match its pointers",
                    to_device ? "pass ACL_MEMCPY_HOST_TO_DEVICE" : "pass ACL_MEMCPY_DEVICE_TO_HOST");
}

struct Rows {
  void* destination;
  size_t destination_pitch;
  const void* source;
  size_t source_pitch;
  size_t width;
  size_t height = 1;
};

/// Without a stream the host copies at once.
aclError copy_rows(const HostCall& call, const Rows& rows, aclrtMemcpyKind kind, std::optional<aclrtStream> stream) {
  if (rows.width == 0 || rows.height == 0) return ACL_SUCCESS;
  if (const aclError status = stream ? call.check_stream(*stream) : call.check_context()) return status;
  if (rows.width > rows.source_pitch) {
    return call.fault(fmt::format("was given rows of {} bytes that are {} apart", rows.width, rows.source_pitch));
  }
  Transfer transfer(call);
  for (size_t row = 0; row < rows.height; ++row) {
    void* const to = static_cast<char*>(rows.destination) + row * rows.destination_pitch;
    const void* const from = static_cast<const char*>(rows.source) + row * rows.source_pitch;
    if (const aclError status = check_destination(call, to, rows.destination_pitch, rows.width)) return status;
    if (const aclError status = check_range(call, "source", from, rows.width)) return status;
    if (const aclError status = stream ? check_queued_kind(call, to, from, kind) : ACL_SUCCESS) return status;
    transfer.copy(to, from, rows.width);
  }
  transfer.submit(stream);
  return ACL_SUCCESS;
}

aclError fill_bytes(const HostCall& call, void* destination, size_t room, int32_t value, size_t bytes,
                    std::optional<aclrtStream> stream) {
  if (bytes == 0) return ACL_SUCCESS;
  if (const aclError status = stream ? call.check_stream(*stream) : call.check_context()) return status;
  if (const aclError status = check_destination(call, destination, room, bytes)) return status;
  Transfer transfer(call);
  transfer.fill(destination, value, bytes);
  transfer.submit(stream);
  return ACL_SUCCESS;
}

}  // namespace

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind) {
  return copy_rows(HostCall("aclrtMemcpy"), {dst, destMax, src, count, count}, kind, std::nullopt);
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind,
                          aclrtStream stream) {
  return copy_rows(HostCall("aclrtMemcpyAsync"), {dst, destMax, src, count, count}, kind, stream);
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                       aclrtMemcpyKind kind) {
  return copy_rows(HostCall("aclrtMemcpy2d"), {dst, dpitch, src, spitch, width, height}, kind, std::nullopt);
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                            aclrtMemcpyKind kind, aclrtStream stream) {
  return copy_rows(HostCall("aclrtMemcpy2dAsync"), {dst, dpitch, src, spitch, width, height}, kind, stream);
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return fill_bytes(HostCall("aclrtMemset"), devPtr, maxCount, value, count, std::nullopt);
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
  return fill_bytes(HostCall("aclrtMemsetAsync"), devPtr, maxCount, value, count, stream);
}
