#include "sim/command/exit_status.h"

#include <cstdio>

#include "isa/input_error.h"
#include "models/host/host_limits.h"
#include "sim/runtime/simulation.h"

namespace aivsim::command {

int exit_status_of(const std::function<int()>& work) {
  try {
    const int status = work();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw InputError("cannot write standard output");
    return status;
  } catch (const std::bad_alloc&) {
    models::exit_out_of_memory();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return exit_status::not_run;
  }
}

}  // namespace aivsim::command
