#include "models/host/host_limits.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

namespace aivsim::models {
namespace {

constexpr const char* what_is_needed = "aivsim needs about 700000 KiB, and twice the GM that the program allocates";

/// 0 for none.
unsigned long long address_limit_kib() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur >> 10 : 0;
}

}  // namespace

uint64_t host_bytes_available() {
  std::ifstream lines("/proc/meminfo");
  std::string key;
  uint64_t kib = 0;
  while (lines >> key >> kib) {
    if (key == "MemAvailable:") return kib << 10;
    lines.ignore(16, '\n');
  }
  return UINT64_MAX;
}

std::string address_limit_advice() {
  if (address_limit_kib() == 0) return {};
  return fmt::format("`ulimit -v` allows {} KiB of addresses; {}", address_limit_kib(), what_is_needed);
}

void exit_out_of_memory() {
  std::fflush(stdout);
  std::fputs("error: the host has too little memory for this run\n", stderr);
  if (address_limit_kib() != 0)
    std::fprintf(stderr, "`ulimit -v` allows %llu KiB; %s\n", address_limit_kib(), what_is_needed);
  ::_exit(2);
}

}  // namespace aivsim::models
