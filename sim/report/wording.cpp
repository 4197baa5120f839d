#include "sim/report/wording.h"

#include <fmt/core.h>
#include "sim/common/plural.h"

namespace aivsim::report {
namespace {

std::string stall_words(StallReason reason) {
  const std::string_view pipe = title_of(reason.pipe);
  switch (reason.cause) {
    case StallCause::wait_flag:
      if (reason.awaited == reason.pipe) return fmt::format("{} waits to set a flag again", pipe);
      return fmt::format("{} waits for {}", pipe, title_of(reason.awaited));
    case StallCause::barrier:
      if (reason.pipe == isa::Pipe::scalar) return "Scalar waits for all pipes";
      return fmt::format("{} waits at a barrier", pipe);
    case StallCause::queue_full:
      return fmt::format("Scalar finds {}'s queue full", title_of(reason.awaited));
    case StallCause::cross_core:
      return fmt::format("{} waits for other cores", pipe);
    case StallCause::cache_miss:
      return reason.fetch ? "Scalar fetches the kernel's code" : "Scalar misses its data cache";
    case StallCause::drain:
      break;
  }
  return fmt::format("{} waits for the kernel to end", pipe);
}

}  // namespace

std::string grouped(uint64_t number) {
  std::string text = std::to_string(number);
  for (size_t digits = text.size(); digits > 3; digits -= 3) text.insert(digits - 3, 1, ',');
  return text;
}

std::string counted(uint64_t number, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", grouped(number), noun_for(number, one, many));
}

std::string percent(uint64_t part, uint64_t whole) {
  if (part == 0 || whole == 0) return "0%";
  const double share = 100.0 * part / whole;
  if (share <= 0.5) return "<1%";
  if (share >= 99.5 && part < whole) return ">99%";
  return fmt::format("{:.0f}%", share);
}

std::string duration(double microseconds) {
  if (microseconds >= 1e6) return fmt::format("{:.3f} s", microseconds / 1e6);
  if (microseconds >= 1e3) return fmt::format("{:.3f} ms", microseconds / 1e3);
  return fmt::format("{:.{}f} µs", microseconds, microseconds < 100 ? 2 : 1);
}

std::string describe(const Conditions& conditions) {
  std::string text =
      fmt::format("{} at {} MHz, L2 {}", conditions.chip, conditions.clock_mhz, conditions.warm_l2 ? "warm" : "cold");
  if (!conditions.auto_sync) text += ", no auto-sync";
  if (conditions.jitter_seed) text += fmt::format(", delayed by jitter {}", *conditions.jitter_seed);
  return text;
}

std::string_view title_of(isa::Pipe pipe) {
  return std::array<std::string_view, isa::pipe_count>{"Scalar", "MTE2", "Vector", "MTE3"}[isa::index_of(pipe)];
}

std::string_view name_of(StallCause cause) {
  constexpr std::array<std::string_view, models::stall_cause_count> names{"wait-flag",  "barrier",    "queue-full",
                                                                          "cross-core", "cache-miss", "drain"};
  return names[static_cast<size_t>(cause)];
}

std::string_view name_of(PathKind kind) {
  constexpr std::array<std::string_view, path_kind_count> names{"work",    "bank-conflict", "hbm",   "l2",
                                                                "latency", "cache-miss",    "fetch", "sync"};
  return names[static_cast<size_t>(kind)];
}

std::string_view name_of(isa::Origin origin) {
  constexpr std::array<std::string_view, 5> names{"user", "queue", "library", "auto-sync", "drain"};
  return names[static_cast<size_t>(origin)];
}

std::string describe(StallReason reason) {
  return stall_words(reason) + (reason.origin == isa::Origin::auto_sync ? " (auto-sync)" : "");
}

std::string describe(isa::Pipe pipe, PathKind kind) {
  constexpr std::array<std::string_view, isa::pipe_count> work{"runs the code", "copies in", "computes", "copies out"};
  constexpr std::array<std::string_view, path_kind_count> others{"",
                                                                 "bank conflicts",
                                                                 "waits for HBM",
                                                                 "waits for L2",
                                                                 "latency",
                                                                 "misses its data cache",
                                                                 "fetches the kernel's code",
                                                                 "syncs"};
  return fmt::format("{} {}", title_of(pipe),
                     kind == PathKind::work ? work[isa::index_of(pipe)] : others[static_cast<size_t>(kind)]);
}

}  // namespace aivsim::report
