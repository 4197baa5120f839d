// What every Ascend C call hands to the simulator. Nothing in namespace aivsim is a public interface.
#pragma once

#include <cstddef>
#include <cstdint>

namespace aivsim::isa {

enum class Pipe : uint8_t { scalar, mte2, vector, mte3 };

enum class DType : uint8_t { s4, s8, u8, s16, u16, s32, u32, s64, u64, f16, bf16, f32, f64, other };

/// A line of the user's source. Every API takes `Loc loc = Loc::here()` as its last parameter.
struct Loc {
  const char* file;
  int line;

  static constexpr Loc here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) { return {file, line}; }
};

/// Chooses what a call costs Scalar.
enum class CallKind : uint8_t {
  plain,       ///< issues instructions
  queue,       ///< AllocTensor, EnQue, DeQue, FreeTensor
  pipe_setup,  ///< TPipe's constructor
  buffer,      ///< InitBuffer
  free,        ///< costs nothing of its own: views, queries and scalar accesses
  composite,   ///< a high-level API: our own sequence of calls, so its time is an estimate
};

/// Open for the length of an API call. Instructions and findings belong to the outermost open call, so an API that
/// is built from others passes no location on. Outside a kernel it does nothing.
class ApiCall {
 public:
  /// `name` must be a string literal.
  ApiCall(const char* name, Loc loc, CallKind kind = CallKind::plain);
  ~ApiCall();
  ApiCall(const ApiCall&) = delete;
  ApiCall& operator=(const ApiCall&) = delete;
};

/// Names a UB buffer within one block of a launch, counting from 1.
using BufferId = uint32_t;
inline constexpr BufferId no_buffer = 0;

/// A LocalTensor without its element type.
struct UbRef {
  uint32_t address = 0;
  uint32_t bytes = 0;
  BufferId buffer = no_buffer;
};

/// A GlobalTensor without its element type.
struct GmRef {
  uint8_t* pointer = nullptr;
  bool bypass_l2 = false;
};

}  // namespace aivsim::isa
