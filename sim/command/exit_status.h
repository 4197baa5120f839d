#pragma once

#include <functional>

namespace aivsim::command {

/// What a process that does `work` exits with. If that fails, it says why on standard error.
int exit_status_of(const std::function<int()>& work);

}  // namespace aivsim::command
