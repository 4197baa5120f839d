// What the compiler plugin leaves in a kernel's native code: tables that describe it, and calls of these functions.
// The plugin builds the structs field by field, in this order.
#pragma once

#include <cstdint>

#include "aivsim/call.h"

namespace aivsim::isa {

/// The Scalar unit's instructions, by what they cost. A `call` is an API's, which has its own cost.
enum class OpKind : uint8_t {
  simple,
  multiply,
  divide,
  float_arithmetic,
  float_divide,
  square_root,
  convert,
  branch,
  /// One that decides whether a loop goes on.
  loop_branch,
  stack_load,
  stack_store,
  load,
  store,
  call,
};

/// One instruction of a function's optimised code.
struct CodeOp {
  /// Indices into the function's tables.
  uint32_t step = 0;
  uint32_t place = 0;
  /// How far back the ops are whose results it needs; 0 for none.
  uint16_t needs[3] = {};
  /// For a copy: its words.
  uint16_t repeats = 1;
  /// How often unrolling has repeated its step.
  uint16_t step_copies = 1;
  /// If the loop's next round needs its result: 1 more than how far back the op is that then reads it first.
  uint16_t feeds_back = 0;
  OpKind kind = OpKind::simple;
  bool starts_block = false;
  /// Another basic block needs its result.
  bool outlives_block = false;
};

struct CodeFunction;

/// Straight code up to a branch, an API call or a raw access. The kernel logs each step as it begins it.
struct CodeStep {
  CodeFunction* function;
  /// The model's, and null at first.
  const void* cost;
};

/// Something that the device's compiler would refuse.
struct Rejection {
  Loc loc;
  const char* message;
  const char* help;
};

/// A kernel's entry, or a function that is really called, with all that was inlined into it.
struct CodeFunction {
  const CodeOp* ops;
  uint64_t op_count;
  const Loc* places;
  CodeStep* steps;
  uint64_t step_count;
  const Rejection* rejections;
  uint64_t rejection_count;
  uint64_t calls_noinline;
};

/// Each byte of a value has a byte of marks beside it. The other seven bits each name a narrowing that it derives from.
inline constexpr uint64_t unset_marks = 0x0101010101010101;
/// The marks of a variable whose address is taken lie at `marks + address % mark_window`. As many bytes again follow.
inline constexpr uint64_t mark_window = 128 << 10;

/// The part of a core's state that compiled code uses directly.
struct CodeRegisters {
  CodeStep** next_step;
  CodeStep** log_end;
  uint8_t* marks;
};

/// Where a value must have been set.
struct ValueUse {
  enum Kind : uint64_t { branch, divisor, address, argument, index };

  Loc loc;
  Kind kind;
  /// For an argument or an index.
  const char* api;
  const char* parameter;
};

/// Where an integer can lose bits.
struct Narrowing {
  enum Kind : uint64_t { conversion, sum, product };

  Loc loc;
  Kind kind;
  uint64_t bits;
  uint64_t is_signed;
};

/// A load or store whose address may lie in UB or GM.
struct RawAccess {
  Loc loc;
  uint64_t bytes;
  uint64_t type;
  /// The pointer was cast from an integer, so a small one is a UB address and not a null pointer.
  uint64_t was_number;
  /// A volatile `__gm__` variable. The vendor's operators poll such a one and never clean the cache.
  uint64_t bypasses_cache;
};

struct MarkedValue {
  uint64_t value;
  uint64_t marks;
};

/// A variable that is declared `__gm__`.
struct GmVariable {
  const char* name;
  const void* initial;
  uint64_t bytes;
  /// Set before each launch.
  uint8_t* address;
};

// A `base` is the pointer from which the address was computed.
extern "C" {
CodeRegisters* aivsim_enter(const CodeFunction* function);
void aivsim_log_is_full(CodeRegisters* registers);
MarkedValue aivsim_load(const RawAccess* access, const void* from, const void* base);
void aivsim_store(const RawAccess* access, void* to, const void* base, uint64_t value, uint64_t marks);
void aivsim_copy(const RawAccess* access, void* to, const void* to_base, const void* from, const void* from_base,
                 uint64_t bytes);
void aivsim_fill(const RawAccess* access, void* to, const void* base, uint64_t byte, uint64_t bytes);
/// For a store at `offset` from a local variable of `bytes`. Ends the launch.
[[noreturn]] void aivsim_store_outside(const Loc* loc, uint64_t bytes, int64_t offset);
/// Code that keeps no marks may write here.
void aivsim_clear_marks(const void* address, uint64_t bytes);
void aivsim_use_marked(const ValueUse* use, uint64_t marks);
/// Returns the marks of the result.
uint64_t aivsim_narrow(const Narrowing* narrowing, int64_t whole);
/// The kernel calls the host's heap or C++ library, whose memory it may then reach.
void aivsim_use_host_memory();
void aivsim_add_gm_variable(GmVariable* variable);
}

}  // namespace aivsim::isa
