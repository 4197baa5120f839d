// What the back end needs of aivsim beyond ACL. Only C types, since torch may use another ABI of the C++ library.
#pragma once

#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(default)
extern "C" {

/// A tensor's elements in GM.
struct AivsimRegion {
  const void* data;
  int64_t element_bytes;
  int64_t rank;
  const int64_t* sizes;
  const int64_t* strides;
  bool is_written;
  /// Only some of them are used, as by an index, so the region takes no part in races.
  bool is_sparse;
};

/// Calls `work(context)`, which may touch these regions, as a task of the stream that takes no time.
void aivsim_run_built_in(const char* name, void* stream, const AivsimRegion* regions, size_t count, void (*work)(void*),
                         void* context);

/// With the padding of torch_npu's allocator. Null if there is no room.
void* aivsim_allocate_tensor(size_t bytes);
/// In stream order, so it races with nothing.
void aivsim_release_tensor(void* data);

/// The diagnostics of the last launch that did not run to its end.
const char* aivsim_why_cut_off();
}
#pragma GCC visibility pop
