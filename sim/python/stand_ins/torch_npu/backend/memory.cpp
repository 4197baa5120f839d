// Tensors' memory: GM for the device's, and the heap for pinned ones.
#include <ATen/EmptyTensor.h>
#include <c10/core/impl/alloc_cpu.h>
#include <c10/util/strides.h>

#include <cstdio>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>

#include "backend.h"

#if TORCH_IS_AT_LEAST(3)
#define CONST_BEFORE_2_3
#else
#define CONST_BEFORE_2_3 const
#endif

namespace aivsim_npu {
namespace {

/// Blocks by their start, with their bytes.
struct Blocks {
  std::mutex mutex;
  std::map<const void*, size_t> live;
};

/// A freed tensor's memory stays for a while, as in torch_npu's cache: extensions take the address of a temporary, or
/// of a workspace, and launch after it has gone.
struct DeviceBlocks : Blocks {
  void* allocate(size_t bytes) {
    constexpr size_t most_freed_blocks = 256;
    constexpr size_t most_freed_bytes = 256 << 20;
    // These are more than one operator has temporaries.
    constexpr size_t always_kept = 16;
    const std::lock_guard lock(mutex);
    while (freed.size() > most_freed_blocks || (freed.size() > always_kept && freed_bytes > most_freed_bytes)) {
      release_oldest();
    }
    void* data = aivsim_allocate_tensor(bytes);
    for (; data == nullptr && !freed.empty(); data = aivsim_allocate_tensor(bytes)) release_oldest();
    TORCH_CHECK_WITH(OutOfMemoryError, data != nullptr, "NPU out of memory. Tried to allocate ", bytes, " bytes, with ",
                     allocated, " in use");
    live[data] = bytes;
    peak = std::max(peak, allocated += bytes);
    return data;
  }

  void free(void* data) {
    const std::lock_guard lock(mutex);
    const size_t bytes = live.extract(data).mapped();
    freed.emplace_back(data, bytes);
    freed_bytes += bytes;
    allocated -= bytes;
  }

  void release_oldest() {
    aivsim_release_tensor(freed.front().first);
    freed_bytes -= freed.front().second;
    freed.pop_front();
  }

  std::deque<std::pair<void*, size_t>> freed;
  size_t freed_bytes = 0;
  size_t allocated = 0;
  size_t peak = 0;
};

// Tensors may outlive the static objects.
DeviceBlocks& device_blocks = *new DeviceBlocks;
Blocks& pinned_blocks = *new Blocks;

struct DeviceAllocator : c10::Allocator {
  c10::DataPtr allocate(size_t bytes) CONST_BEFORE_2_3 override {
    static std::once_flag once;
    std::call_once(
        once, std::fputs,
        "aivsim: torch_npu is a stand-in. Custom operators run in the simulator, and built-in ones on the CPU\n",
        stderr);
    const c10::Device device(npu, c10_npu::current_device());
    if (bytes == 0) return {nullptr, device};
    void* data = device_blocks.allocate(bytes);
    return {data, data, raw_deleter(), device};
  }
  c10::DeleterFnPtr raw_deleter() const override {
    return [](void* data) { device_blocks.free(data); };
  }
  void copy_data(void* to, const void* from, size_t bytes) const {
    const c10::Device device(npu, c10_npu::current_device());
    const auto bytes_at = [&](const void* data) {
      return at_npu::native::from_blob(const_cast<void*>(data), static_cast<int64_t>(bytes), at::dtype(at::kByte));
    };
    if (bytes != 0) bytes_at(to).copy_(bytes_at(from));
  }
};

struct PinnedAllocator : c10::Allocator {
  c10::DataPtr allocate(size_t bytes) CONST_BEFORE_2_3 override {
    void* data = c10::alloc_cpu(std::max<size_t>(bytes, 1));
    const std::lock_guard lock(pinned_blocks.mutex);
    pinned_blocks.live[data] = bytes;
    return {data, data, raw_deleter(), c10::DeviceType::CPU};
  }
  c10::DeleterFnPtr raw_deleter() const override {
    return [](void* data) {
      const std::lock_guard lock(pinned_blocks.mutex);
      pinned_blocks.live.erase(data);
      c10::free_cpu(data);
    };
  }
  void copy_data(void* to, const void* from, size_t bytes) const { std::memcpy(to, from, bytes); }
};

c10::Allocator* const device_allocator = new DeviceAllocator;

/// Some extensions cast a storage to their own copy of torch_npu's class, to read its format. So this has that layout.
struct DescribedStorage : c10::StorageImpl {
  using StorageImpl::StorageImpl;

  c10::SmallVector<int64_t, 5> sizes;
  c10::SmallVector<int64_t, 5> strides;
  c10::SmallVector<int64_t, 5> stored_sizes;
  int64_t offset = 0;
  char unused = 0;
  aclFormat original_format = ACL_FORMAT_ND;
  aclFormat format = ACL_FORMAT_ND;
  caffe2::TypeMeta type;
};

c10::intrusive_ptr<c10::StorageImpl> make_storage(c10::StorageImpl::use_byte_size_t tag, c10::SymInt bytes,
                                                  c10::DataPtr data, c10::Allocator* allocator, bool resizable) {
  if (!data && allocator != nullptr) data = allocator->allocate(bytes.expect_int());
  return c10::make_intrusive<DescribedStorage>(tag, std::move(bytes), std::move(data), allocator, resizable);
}

at::Tensor tensor_on(c10::Storage storage, c10::IntArrayRef sizes, c10::IntArrayRef strides, at::ScalarType type) {
  auto& described = *static_cast<DescribedStorage*>(storage.unsafeGetStorageImpl());
  described.sizes.assign(sizes.begin(), sizes.end());
  described.stored_sizes = described.sizes;
  described.strides.assign(strides.begin(), strides.end());
  described.type = c10::scalarTypeToTypeMeta(type);
  at::Tensor tensor = at::detail::make_tensor<c10::TensorImpl>(
      std::move(storage), c10::DispatchKeySet(c10::DispatchKey::PrivateUse1), c10::scalarTypeToTypeMeta(type));
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides);
  return tensor;
}

}  // namespace

c10::Storage new_storage(size_t bytes, c10::Device device) {
  const c10_npu::NPUGuard guard(device);
  return make_storage({}, static_cast<int64_t>(bytes), {}, device_allocator, true);
}

void resize_storage(const c10::Storage& storage, size_t bytes) {
  TORCH_CHECK(storage.resizable(), "Trying to resize storage that is not resizable");
  const c10_npu::NPUGuard guard(storage.device());
  c10::DataPtr data = device_allocator->allocate(bytes);
  DeviceAllocator().copy_data(data.get(), storage.data(), std::min(bytes, storage.nbytes()));
  storage.set_data_ptr_noswap(std::move(data));
  storage.set_nbytes(bytes);
}

at::Tensor new_tensor(c10::IntArrayRef sizes, c10::IntArrayRef strides, at::ScalarType type, c10::Device device) {
  at::detail::check_size_nonnegative(sizes);
  const size_t bytes = at::detail::computeStorageNbytes(sizes, strides, c10::elementSize(type));
  return tensor_on(new_storage(bytes, device), sizes, strides, type);
}

at::Tensor new_tensor(c10::IntArrayRef sizes, at::ScalarType type, c10::Device device) {
  return new_tensor(sizes, c10::contiguous_strides(sizes), type, device);
}

c10::Allocator* pinned_allocator() {
  static auto* const allocator = new PinnedAllocator;
  return allocator;
}

bool is_pinned(const void* data) {
  const std::lock_guard lock(pinned_blocks.mutex);
  return pinned_blocks.live.count(data) != 0;
}

OFFER_TO_PYTHON(library) {
  c10::SetAllocator(npu, device_allocator);
#if TORCH_IS_AT_LEAST(3)
  c10::SetStorageImplCreate(npu, make_storage);
#endif
  library.def("memory(bool empty_cache=False, bool reset_peak=False) -> int[]", [](bool empty_cache, bool reset_peak) {
    const std::lock_guard lock(device_blocks.mutex);
    while (empty_cache && !device_blocks.freed.empty()) device_blocks.release_oldest();
    if (reset_peak) device_blocks.peak = device_blocks.allocated;
    size_t free = 0;
    size_t total = 0;
    aclrtGetMemInfo(ACL_HBM_MEM, &free, &total);
    const std::array figures{device_blocks.allocated, device_blocks.peak, device_blocks.freed_bytes, free, total};
    return std::vector<int64_t>(figures.begin(), figures.end());
  });
}

}  // namespace aivsim_npu

at::Tensor at_npu::native::from_blob(void* data, c10::IntArrayRef sizes, c10::IntArrayRef strides,
                                     const c10::TensorOptions& options) {
  const at::ScalarType type = c10::typeMetaToScalarType(options.dtype());
  const auto bytes = static_cast<int64_t>(at::detail::computeStorageNbytes(sizes, strides, c10::elementSize(type)));
  const c10::Device device(aivsim_npu::npu,
                           options.device().has_index() ? options.device().index() : c10_npu::current_device());
  return aivsim_npu::tensor_on(aivsim_npu::make_storage({}, bytes, {data, device}, nullptr, false), sizes, strides,
                               type);
}

at::Tensor at_npu::native::from_blob(void* data, c10::IntArrayRef sizes, const c10::TensorOptions& options) {
  return from_blob(data, sizes, c10::contiguous_strides(sizes), options);
}
