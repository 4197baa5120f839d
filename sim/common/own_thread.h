#pragma once

#include <pthread.h>

#include <thread>

namespace aivsim {

inline constexpr const char* own_thread_name = "aivsim-service";

/// For a thread that outlives launches. Its name tells it from the program's.
template <typename Work>
std::thread start_own_thread(Work work) {
  std::thread thread(std::move(work));
  ::pthread_setname_np(thread.native_handle(), own_thread_name);
  return thread;
}

}  // namespace aivsim
