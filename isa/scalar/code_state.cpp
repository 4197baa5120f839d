#include "isa/scalar/code_state.h"

#include <algorithm>
#include <utility>

#include "isa/port.h"

namespace aivsim::isa {

CodeState::CodeState() : CodeRegisters{}, log_{} {
  next_step = log_.data();
  log_end = log_.data() + log_.size();
}

void CodeState::begin_block(const void* top) {
  stack_top_ = reinterpret_cast<uintptr_t>(top);
  next_step = log_.data();
  narrowed.clear();
  pointed_at_.clear();
  last_pointed_at_ = {};
  reported = nullptr;
  uses_host_memory = false;
  // A block that was cut off leaves its variables' marks behind.
  if (!std::exchange(marks_are_clear_, false)) window_.reset();
}

void CodeState::provide_marks() {
  if (!window_) window_.reset(static_cast<uint8_t*>(std::calloc(2, mark_window)));
  if (!window_) throw std::bad_alloc();
  marks = window_.get();
}

std::span<CodeStep* const> CodeState::take_steps() { return {log_.data(), std::exchange(next_step, log_.data())}; }

bool CodeState::is_on_stack(const void* address, uint64_t bytes) const {
  const auto first = reinterpret_cast<uintptr_t>(address);
  return first >= reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) && first < stack_top_ &&
         bytes <= stack_top_ - first;
}

void CodeState::note_pointer(UbRef tensor, const uint8_t* pointer) {
  ub_ = reinterpret_cast<uintptr_t>(pointer) - tensor.address;
  last_pointed_at_ = tensor;
  if (tensor.bytes == 0) return;
  auto known = std::ranges::find(pointed_at_.rbegin(), pointed_at_.rend(), tensor.buffer, &UbRef::buffer);
  if (known == pointed_at_.rend()) return pointed_at_.push_back(tensor);
  const uint32_t first = std::min(known->address, tensor.address);
  *known = {first, std::max(known->address + known->bytes, tensor.address + tensor.bytes) - first, tensor.buffer};
  std::rotate(pointed_at_.rbegin(), known, known + 1);
}

// An index far outside UB still gives a pointer within these 4 GiB.
bool CodeState::is_in_ub(const void* pointer) const {
  constexpr uintptr_t just_before = 1 << 20;
  return ub_ != 0 && reinterpret_cast<uintptr_t>(pointer) - ub_ + just_before < (uintptr_t{1} << 32) + just_before;
}

UbRef CodeState::tensor_at(const void* address, const void* base) const {
  const auto origin = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(base));
  const auto first = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address));
  const auto from = [&](UbRef tensor) {
    const uint32_t end = tensor.address + tensor.bytes;
    return UbRef{first, first < end ? end - first : 0, tensor.buffer};
  };
  if (origin == last_pointed_at_.address && first >= origin) return from(last_pointed_at_);
  const auto latest = [&](auto has_base) {
    const auto known = std::find_if(pointed_at_.rbegin(), pointed_at_.rend(), has_base);
    return known != pointed_at_.rend() ? &*known : nullptr;
  };
  const UbRef* holding = latest([&](UbRef tensor) { return origin - tensor.address < tensor.bytes; });
  if (holding != nullptr && first >= holding->address) return from(*holding);
  // A pointer to a tensor's end also points at the start of the next.
  const UbRef* ending = latest([&](UbRef tensor) { return origin - tensor.address == tensor.bytes; });
  return from(ending != nullptr ? *ending : holding != nullptr ? *holding : UbRef{0, ub_capacity});
}

CodeRegisters* aivsim_enter(const CodeFunction* function) {
  // Host code that calls a device function is an error that the run outlives.
  thread_local std::unique_ptr<CodeState> hosts;
  if (running_port == nullptr && !hosts) hosts = std::make_unique<CodeState>();
  CodeState& code = running_port != nullptr ? running_port->code : *hosts;
  code.provide_marks();
  if (running_port == nullptr) return &code;

  if (function->calls_noinline != 0) running_port->compiler_syncs = false;
  if (function->rejection_count != 0 && running_port->block_index == 0 &&
      std::exchange(code.reported, function) != function) {
    for (const Rejection& each : std::span(function->rejections, function->rejection_count)) {
      running_port->report({Code::device_compiler, each.message, each.help, intern({each.loc.file, each.loc.line})});
    }
  }
  return &code;
}

void aivsim_log_is_full(CodeRegisters* registers) {
  if (running_port != nullptr) return running_port->run_code();
  static_cast<CodeState*>(registers)->take_steps();
}

}  // namespace aivsim::isa
