#include "sim/report/wording.h"

#include <fmt/core.h>
#include "sim/common/plural.h"

namespace aivsim::report {
namespace {

Bilingual path_words(isa::Pipe pipe, PathKind kind) {
  using Words = std::pair<const char*, const char*>;
  constexpr std::array<Words, isa::pipe_count> work{
      {{"runs the code", "执行代码"}, {"copies in", "搬入"}, {"computes", "计算"}, {"copies out", "搬出"}}};
  constexpr std::array<Words, path_kind_count> others{{{},
                                                       {"bank conflicts", "bank 冲突"},
                                                       {"waits for HBM", "等待 HBM"},
                                                       {"waits for L2", "等待 L2"},
                                                       {"latency", "延迟"},
                                                       {"misses its data cache", "DCache 未命中"},
                                                       {"fetches the kernel's code", "读取核函数的指令"},
                                                       {"syncs", "同步"}}};
  const Words words = kind == PathKind::work ? work[isa::index_of(pipe)] : others[static_cast<size_t>(kind)];
  return {words.first, words.second};
}

Bilingual stall_words(StallReason reason) {
  const std::string_view awaited = title_of(reason.awaited);
  switch (reason.cause) {
    case StallCause::wait_flag:
      if (reason.awaited == reason.pipe) return {"waits to set a flag again", "等待再次置位标志"};
      return bilingual("waits for {}", "等待 {}", awaited);
    case StallCause::barrier:
      if (reason.pipe == isa::Pipe::scalar) return {"waits for all pipes", "等待所有流水"};
      return {"waits at a barrier", "在屏障处等待"};
    case StallCause::queue_full:
      return bilingual("finds {}'s queue full", "因 {} 的队列已满而等待", awaited);
    case StallCause::cross_core:
      return {"waits for other cores", "等待其他核"};
    case StallCause::cache_miss:
      return path_words(reason.pipe, reason.fetch ? PathKind::fetch : PathKind::cache_miss);
    case StallCause::drain:
      break;
  }
  return {"waits for the kernel to end", "等待核函数结束"};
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

std::string describe(const Conditions& conditions, Language language) {
  const Bilingual l2 = conditions.warm_l2 ? Bilingual{"warm", "已预热"} : Bilingual{"cold", "未预热"};
  Bilingual text = bilingual("{} at {} MHz, L2 {}", "{}，{} MHz，L2 {}", conditions.chip, conditions.clock_mhz, l2);
  if (!conditions.auto_sync) text = bilingual("{}, no auto-sync", "{}，关闭自动同步", text);
  if (conditions.jitter_seed)
    text = bilingual("{}, delayed by jitter {}", "{}，随机延迟种子 {}", text, *conditions.jitter_seed);
  return text.in(language);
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

std::string describe(StallReason reason, Language language) {
  Bilingual words = stall_words(reason);
  if (reason.origin == isa::Origin::auto_sync) words = bilingual("{} (auto-sync)", "{}（自动同步）", words);
  return fmt::format("{} {}", title_of(reason.pipe), words.in(language));
}

std::string describe(isa::Pipe pipe, PathKind kind, Language language) {
  return fmt::format("{} {}", title_of(pipe), path_words(pipe, kind).in(language));
}

}  // namespace aivsim::report
