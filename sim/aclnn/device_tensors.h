// What the framework does to GM around a kernel: it places values, packs strided tensors and fills outputs. That is
// ordered with the stream's other work, and takes no simulated time.
#pragma once

#include "sim/aclnn/operand.h"
#include "sim/runtime/host_call.h"

namespace aivsim::aclnn {

/// Its allocations end with it. Everything throws CallError for memory that is not there.
class DeviceTensors {
 public:
  explicit DeviceTensors(const runtime::HostCall& call) : call_(call), gm_(call.chip().gm()) {}
  ~DeviceTensors();
  DeviceTensors(const DeviceTensors&) = delete;
  DeviceTensors& operator=(const DeviceTensors&) = delete;

  /// The elements of a tensor in GM or on the host, packed.
  std::vector<std::byte> read(const Operand& operand);
  /// Writes back what the kernel made of a gathered tensor.
  void scatter(const Operand& operand, const uint8_t* packed);
  void fill(const Operand& operand, uint8_t* address, long double value);

  uint8_t* allocate(const std::string& name, uint64_t bytes, std::span<const std::byte> contents);
  /// Where the kernel finds it.
  uint8_t* place(const Operand& operand);

  /// Queues what was read and written since the last call.
  void submit(aclrtStream stream);

 private:
  models::ByteRange open(const Operand& operand, const uint8_t* first, uint64_t bytes);

  const runtime::HostCall& call_;
  models::GmSpace& gm_;
  std::vector<uint8_t*> allocations_;
  TaskFootprint footprint_;
  bool has_footprint_ = false;
};

}  // namespace aivsim::aclnn
