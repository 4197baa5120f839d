// Keeps the instructions of a window of the run, up to a limit.
#pragma once

#include <map>
#include <tuple>

#include "models/gm_space.h"
#include "sim/report/timeline.h"
#include "sim/report/window.h"

namespace aivsim::report {

inline constexpr size_t most_timeline_instructions = 250'000;
inline constexpr size_t most_timeline_launches = 200;

class TimelineRecorder final : public models::Observer {
 public:
  TimelineRecorder(const models::GmSpace& gm, Window window, size_t limit = most_timeline_instructions)
      : gm_(gm), window_(window), room_(limit) {}

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(models::Place place, Cycle now) override;
  void on_buffer_made(models::Place place, const isa::Buffer& buffer, Cycle now) override;
  void on_buffer(models::Place place, const models::BufferEvent& event) override;
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_block_end(models::Place place, Cycle now, bool completed) override;
  void on_launch_end(const models::LaunchResult& result) override;

  /// The latest launch's; null if it lies outside the window. Its summary, path and activity are the caller's to fill.
  LaunchTimeline* current() { return current_; }
  const std::vector<LaunchTimeline>& launches() const { return launches_; }
  /// Launches of the window that came after the limit on launches.
  uint64_t launches_left_out() const { return left_out_; }

 private:
  struct Core {
    Cycle block_start = 0;
    /// By pipe: the last instruction that ran.
    std::array<isa::InstructionId, isa::pipe_count> last_run{};
    /// By BufferId.
    std::vector<int32_t> buffer_places;
    std::map<uint32_t, isa::BufferChange> buffer_states;
    std::map<uint32_t, BufferEvent> states_before_window;
  };

  bool watches(models::Place place) const { return current_ != nullptr && window_.cores.contains(place.core); }
  bool keeps(Span span) const;
  void record(models::Place place, const isa::Instruction& instruction, const models::Timing& timing);
  void record(BufferEvent event);
  void record_blocked(const models::BlockedPipe& blocked, Cycle end);
  Operand operand_of(const Core& core, const isa::Access& access, isa::SiteId site);
  void end_window_at(Cycle end);
  void fit_instructions();

  const models::GmSpace& gm_;
  Window window_;
  size_t room_;
  uint64_t launch_count_ = 0;
  uint64_t left_out_ = 0;
  std::vector<LaunchTimeline> launches_;

  LaunchTimeline* current_ = nullptr;
  std::vector<Core> cores_;
  std::map<Shape, uint32_t> shape_places_;
  std::map<std::tuple<isa::SiteId, uint32_t, uint32_t>, int32_t> buffer_places_;
  std::map<uint64_t, int32_t> allocation_places_;
};

}  // namespace aivsim::report
