// Random numbers, and the hooks by which torch finds them and pinned memory.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/core/GeneratorForPrivateuseone.h>

#include "backend.h"
#if TORCH_IS_AT_LEAST(3)
#include <ATen/detail/PrivateUse1HooksInterface.h>
#endif

namespace aivsim_npu {
namespace {

/// Draws the CPU's numbers, which are not the device's.
struct NpuGenerator : c10::GeneratorImpl {
  NpuGenerator(c10::Device device, at::Generator on_host)
      : GeneratorImpl(device, c10::DispatchKeySet(c10::DispatchKey::PrivateUse1)), host(std::move(on_host)) {}

  void set_current_seed(uint64_t seed) override { host.set_current_seed(seed); }
  uint64_t current_seed() const override { return host.current_seed(); }
  uint64_t seed() override { return host.seed(); }
  void set_offset(uint64_t offset) override { host.set_offset(offset); }
  uint64_t get_offset() const override { return host.get_offset(); }
  void set_state(const c10::TensorImpl& state) override { host.unsafeGetGeneratorImpl()->set_state(state); }
  c10::intrusive_ptr<c10::TensorImpl> get_state() const override { return host.unsafeGetGeneratorImpl()->get_state(); }
  GeneratorImpl* clone_impl() const override { return new NpuGenerator(device(), host.clone()); }

  at::Generator host;
};

#if TORCH_IS_AT_LEAST(3)
struct Hooks : at::PrivateUse1HooksInterface {
  bool isBuilt() const { return true; }
  bool isAvailable() const { return true; }
  bool hasPrimaryContext(c10::DeviceIndex) const { return true; }
  c10::DeviceIndex deviceCount() const { return c10_npu::device_count(); }
  c10::DeviceIndex getCurrentDevice() const { return c10_npu::current_device(); }
  void setCurrentDevice(c10::DeviceIndex device) const { c10_npu::set_device(device); }
  at::Device getDeviceFromPtr(void*) const { return {npu, c10_npu::current_device()}; }
  const at::Generator& getDefaultGenerator(c10::DeviceIndex) const { return default_generator(); }
  at::Generator getNewGenerator(c10::DeviceIndex device) const { return new_generator(device); }
  bool isPinnedPtr(const void* data) const { return is_pinned(data); }
  c10::Allocator* getPinnedMemoryAllocator() const { return pinned_allocator(); }
  void resizePrivateUse1Bytes(const c10::Storage& storage, size_t bytes) const { resize_storage(storage, bytes); }
};
#endif

}  // namespace

at::Generator new_generator(c10::DeviceIndex device) {
  return at::make_generator<NpuGenerator>(c10::Device(npu, device), at::detail::createCPUGenerator());
}

const at::Generator& default_generator() {
  static const auto* const generator = new at::Generator(new_generator(0));
  return *generator;
}

at::Generator host_generator(const at::Generator& generator) {
  TORCH_CHECK(generator.device().type() == npu, "Expected a 'npu' device type for generator but found '",
              generator.device().type(), "'");
  return static_cast<NpuGenerator*>(generator.unsafeGetGeneratorImpl())->host;
}

OFFER_TO_PYTHON(library) {
#if TORCH_IS_AT_LEAST(3)
  at::RegisterPrivateUse1HooksInterface(new Hooks);
#endif
#if !TORCH_IS_AT_LEAST(7)
  const at::_GeneratorRegister registration(new_generator);
#endif
  library.def("manual_seed", [](int64_t seed) { host_generator(default_generator()).set_current_seed(seed); });
  library.def("get_rng_state", [] { return default_generator().get_state(); });
  library.def("set_rng_state(Tensor state) -> ()", torch::dispatch(c10::DispatchKey::CPU, [](const at::Tensor& state) {
                host_generator(default_generator()).set_state(state);
              }));
}

}  // namespace aivsim_npu
