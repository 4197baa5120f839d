#include "sim/python/native/call.h"

#include <algorithm>
#include <cstring>

#include "sim/python/native/session.h"

namespace aivsim::python {
namespace {

/// Mapping GM takes longer than a small launch, so the last call keeps its memory for the next.
Call* memory_holder = nullptr;

}  // namespace

Call::Call(std::string keywords, launch::Kernel kernel, std::vector<launch::Operand> operands,
           std::vector<Placement> placements)
    : keywords_(std::move(keywords)),
      kernel_(std::move(kernel)),
      operands_(std::move(operands)),
      placements_(std::move(placements)) {
  give_up_memory();
}

Call::~Call() { give_up_memory(); }

void Call::give_up_memory() {
  if (memory_holder == this) memory_holder = nullptr;
  execution_.reset();
  for (launch::Operand& operand : operands_) operand.initial.reset();
}

bool Call::is_small() const {
  constexpr uint64_t most_bytes = 1 << 20;
  return std::ranges::all_of(operands_, [](const launch::Operand& operand) { return operand.bytes() <= most_bytes; });
}

void Call::copy_in(std::span<const Buffer> buffers) {
  for (size_t index = 0; index < buffers.size(); ++index) {
    const Placement& placement = placements_[index];
    if (!placement.operand || !placement.is_given) continue;
    launch::Operand& operand = operands_[*placement.operand];
    if (!operand.initial) operand.initial.emplace(operand.spec.type, *operand.spec.shape);
    std::copy_n(buffers[index].data, buffers[index].bytes, operand.initial->bytes.data() + placement.offset);
  }
}

void Call::copy_out(std::span<Buffer> buffers) const {
  for (size_t index = 0; index < buffers.size(); ++index) {
    const Placement& placement = placements_[index];
    Buffer& buffer = buffers[index];
    if (!placement.operand || buffer.bytes == 0) continue;
    const launch::Operand& operand = operands_[*placement.operand];
    const std::byte* result = reinterpret_cast<const std::byte*>(operand.address) + placement.offset;
    buffer.changed =
        !placement.is_given || std::memcmp(result, operand.initial->bytes.data() + placement.offset, buffer.bytes) != 0;
    if (buffer.changed != 0 && buffer.writable != 0) std::memcpy(buffer.data, result, buffer.bytes);
  }
}

const RecordHandle* Call::run(std::span<Buffer> buffers) {
  Session& session = Session::instance();
  Simulation& simulation = Simulation::instance();
  if (memory_holder != this && memory_holder != nullptr) memory_holder->give_up_memory();
  session.use(keywords_);
  try {
    if (!execution_ && !is_small()) launch::check_room(operands_, simulation.chip().gm().capacity());
    copy_in(buffers);
    if (execution_) {
      execution_->reset();
    } else {
      launch::fill_operands(operands_);
      execution_.emplace(simulation, kernel_, operands_);
      memory_holder = this;
    }
    execution_->run();
  } catch (...) {
    give_up_memory();
    throw;
  }
  copy_out(buffers);
  const RecordHandle& last = session.last();
  const bool is_notable = kernel_.bind && (!last->launch.findings.empty() || !last->launch.result.completed);
  // A faulty kernel may have written the padding too.
  if (is_notable || !is_small()) give_up_memory();
  return is_notable ? new RecordHandle(last) : nullptr;
}

}  // namespace aivsim::python
