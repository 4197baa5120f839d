// What a core keeps for its kernel's compiled code.
#pragma once

#include <array>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "isa/scalar/compiled_code.h"

namespace aivsim::isa {

/// A value that lost bits, the last time that it did.
struct NarrowedValue {
  const Narrowing* where;
  int64_t whole;
};

inline constexpr const char* unset_help =
    "give it a value on every path that leads here; on the device it holds whatever the stack held";

class CodeState : public CodeRegisters {
 public:
  CodeState();
  CodeState(const CodeState&) = delete;
  CodeState& operator=(const CodeState&) = delete;

  /// The kernel's variables lie below `top`.
  void begin_block(const void* top);
  void end_block() { marks_are_clear_ = true; }
  void provide_marks();

  bool has_steps() const { return next_step != log_.data(); }
  /// Those that began since the last call. They stay valid until the kernel goes on.
  std::span<CodeStep* const> take_steps();

  bool is_on_stack(const void* address, uint64_t bytes) const;
  uint8_t* marks_of(const void* address) const { return marks + reinterpret_cast<uintptr_t>(address) % mark_window; }

  /// The kernel gets `pointer` for this tensor.
  void note_pointer(UbRef tensor, const uint8_t* pointer);
  bool is_in_ub(const void* pointer) const;
  /// The tensor at `address`, in the buffer that `base` was taken from.
  UbRef tensor_at(const void* address, const void* base) const;

  /// By the bit of their marks, from bit 1.
  std::vector<NarrowedValue> narrowed;
  /// Whose rejections this block has reported.
  const CodeFunction* reported = nullptr;
  bool uses_host_memory = false;

 private:
  struct Free {
    void operator()(uint8_t* memory) const { std::free(memory); }
  };

  uintptr_t stack_top_ = 0;
  uintptr_t ub_ = 0;
  UbRef last_pointed_at_;
  /// One for each buffer, the latest last.
  std::vector<UbRef> pointed_at_;
  std::unique_ptr<uint8_t, Free> window_;
  bool marks_are_clear_ = true;
  std::array<CodeStep*, 1024> log_;
};

}  // namespace aivsim::isa
