#include "sim/report/accuracy.h"

#include <algorithm>

namespace aivsim::report {
namespace {

struct Kind {
  std::string_view name;
  double typical_error;
  std::string_view english, chinese;
};

/// The median errors of docs/timing.md, rounded up to a multiple of 5% and to at least 10%.
constexpr std::array kinds{Kind{"scalar", 0.20, "spends most of its time on Scalar", "耗时主要在 Scalar 上"},
                           Kind{"vector", 0.10, "spends most of its time on Vector", "耗时主要在 Vector 上"},
                           Kind{"memory", 0.10, "spends most of its time on copies", "耗时主要在搬运上"}};
constexpr Kind short_kernels{"", 0.15, "is this short", "这么短"};
constexpr double longest_short_us = 10;

const Kind& kind_of(const LaunchSummary& launch) {
  std::array<Cycle, kinds.size()> cycles{};
  for (const PathTotal& total : launch.path) {
    if (total.cause.kind == PathKind::fetch) continue;
    cycles[total.cause.pipe == isa::Pipe::scalar ? 0 : total.cause.pipe == isa::Pipe::vector ? 1 : 2] += total.cycles;
  }
  return kinds[std::ranges::max_element(cycles) - cycles.begin()];
}

}  // namespace

std::optional<Accuracy> accuracy_of(const LaunchSummary& launch) {
  if (!launch.result.completed || launch.cores.empty()) return std::nullopt;
  const Kind& kind = kind_of(launch);
  const bool is_short = launch.result.task_us < longest_short_us && short_kernels.typical_error > kind.typical_error;
  const Kind& like = is_short ? short_kernels : kind;
  return Accuracy{
      kind.name, like.typical_error,
      bilingual("The typical error is {0:.0f}% for a kernel that {1}.", "对于{2}的核函数，耗时的典型误差为 {0:.0f}%。",
                100 * like.typical_error, like.english, like.chinese)};
}

}  // namespace aivsim::report
