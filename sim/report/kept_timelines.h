// The launches that the page and the trace show: a limited number, and those with findings before clean ones.
#pragma once

#include <set>

#include "sim/report/timeline_recorder.h"

namespace aivsim::report {

inline constexpr size_t most_timeline_launches = 200;

class KeptTimelines {
 public:
  explicit KeptTimelines(size_t most_launches = most_timeline_launches,
                         size_t most_instructions = most_timeline_instructions)
      : most_launches_(most_launches), most_instructions_(most_instructions) {}

  /// Takes as much of `timeline` as fits, at the cost of launches that matter less. Null if it is left out.
  LaunchTimeline* offer(LaunchTimeline timeline, const LaunchSummary& summary);

  /// In order of launch.
  const std::vector<LaunchTimeline>& launches() const { return launches_; }
  /// What the limits left out, and how to see it.
  std::vector<Bilingual> notes() const;

 private:
  enum class Interest : uint8_t { clean, repeated_finding, repeated_error, new_finding, new_error };

  Interest interest_in(const LaunchSummary& summary);
  /// The places of the launches below `interest`: the least interesting first, and of those the latest.
  std::vector<size_t> places_below(Interest interest) const;
  void leave_out(uint64_t number);

  size_t most_launches_;
  size_t most_instructions_;
  std::vector<LaunchTimeline> launches_;
  /// One for each of `launches_`.
  std::vector<Interest> interests_;
  std::set<std::pair<isa::Code, SourceLine>> seen_;
  std::optional<uint64_t> first_left_out_;
};

}  // namespace aivsim::report
