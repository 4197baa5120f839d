#pragma once

#include <functional>
#include <string>

#include "sim/sweep/worker.h"

namespace aivsim::sweep {

/// The processors that this process may use, which a batch system can restrict.
size_t usable_processors();

/// Calls `work` for each index below `count`, on up to `jobs` threads with a worker each, and shows progress in `noun`s
/// with the time left. The first exception stops further calls, and is thrown again.
void for_each_in_parallel(size_t count, size_t jobs, const std::string& noun,
                          const std::function<void(size_t, Worker&)>& work);

/// "12 of 40 points, about 35 s left".
std::string progress_text(size_t done, size_t count, const std::string& noun, double seconds_spent);

}  // namespace aivsim::sweep
