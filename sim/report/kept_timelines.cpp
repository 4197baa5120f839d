#include "sim/report/kept_timelines.h"

#include <algorithm>

#include "sim/report/wording.h"

namespace aivsim::report {

KeptTimelines::Interest KeptTimelines::interest_in(const LaunchSummary& summary) {
  Interest most = Interest::clean;
  for (const auto& [finding, times] : summary.findings) {
    if (finding.allowed) {
      most = std::max(most, Interest::repeated_finding);
      continue;
    }
    const bool is_error = finding.severity() == isa::Severity::error;
    if (seen_.emplace(finding.code, finding.at.source).second) {
      most = std::max(most, is_error ? Interest::new_error : Interest::new_finding);
    } else {
      most = std::max(most, is_error ? Interest::repeated_error : Interest::repeated_finding);
    }
  }
  return most;
}

std::vector<size_t> KeptTimelines::places_below(Interest interest) const {
  std::vector<size_t> places;
  for (size_t place = interests_.size(); place-- > 0;) {
    if (interests_[place] < interest) places.push_back(place);
  }
  std::ranges::stable_sort(places, {}, [this](size_t place) { return interests_[place]; });
  return places;
}

void KeptTimelines::leave_out(uint64_t number) { first_left_out_ = std::min(first_left_out_.value_or(number), number); }

LaunchTimeline* KeptTimelines::offer(LaunchTimeline timeline, const LaunchSummary& summary) {
  const Interest interest = interest_in(summary);
  if (launches_.size() == most_launches_) {
    const std::vector<size_t> lesser = places_below(interest);
    leave_out(lesser.empty() ? summary.number : launches_[lesser.front()].summary.number);
    if (lesser.empty()) return nullptr;
    launches_.erase(launches_.begin() + lesser.front());
    interests_.erase(interests_.begin() + lesser.front());
  }

  size_t room = most_instructions_;
  for (const LaunchTimeline& launch : launches_) room -= launch.instructions.size();
  for (const size_t place : places_below(interest)) {
    if (room >= timeline.instructions.size()) break;
    const size_t held = launches_[place].instructions.size();
    launches_[place].fit_instructions(held - std::min(held, timeline.instructions.size() - room));
    room += held - launches_[place].instructions.size();
  }
  timeline.fit_instructions(room);
  timeline.summary = summary;
  interests_.push_back(interest);
  return &launches_.emplace_back(std::move(timeline));
}

std::vector<Bilingual> KeptTimelines::notes() const {
  std::vector<Bilingual> notes;
  if (const auto full = std::ranges::find(launches_, true, &LaunchTimeline::full); full != launches_.end()) {
    notes.push_back(bilingual(
        "The timeline holds at most {0} instructions, so it ends at cycle {1} of launch {2}; totals cover the whole "
        "run. To see what follows, add --window launch={2},cycles={3}..",
        "时间线最多容纳 {0} 条指令，因此止于第 {2} 次启动的周期 {1}；总计数据仍涵盖整个程序。"
        "要查看后续内容，请加上 --window launch={2},cycles={3}..",
        grouped(most_instructions_), grouped(full->kept.to), full->summary.number, full->kept.to));
  }
  if (first_left_out_) {
    notes.push_back(
        bilingual("The timeline holds {} launches, those with findings first. For more, add --window launch={}..",
                  "时间线最多容纳 {} 次启动，优先保留有问题的。要查看其余的，请加上 --window launch={}..",
                  most_launches_, *first_left_out_));
  }
  return notes;
}

}  // namespace aivsim::report
