// Records the instructions of a launch that lie in the window, up to a limit.
#pragma once

#include <map>
#include <tuple>

#include "models/gm_space.h"
#include "sim/report/timeline.h"
#include "sim/report/window.h"

namespace aivsim::report {

inline constexpr size_t most_timeline_instructions = 250'000;

class TimelineRecorder final : public models::Observer {
 public:
  TimelineRecorder(const models::GmSpace& gm, Window window, size_t limit = most_timeline_instructions)
      : gm_(gm), window_(window), limit_(limit) {}

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(models::Place place, Cycle now) override;
  void on_buffer_made(models::Place place, const isa::Buffer& buffer, Cycle now) override;
  void on_buffer(models::Place place, const models::BufferEvent& event) override;
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_block_end(models::Place place, Cycle now, bool completed) override;
  void on_launch_end(const models::LaunchResult& result) override;

  /// The latest launch's, if it lies in the window. Its summary, path and overview are the caller's to fill.
  std::optional<LaunchTimeline>& current() { return current_; }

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

  bool watches(models::Place place) const { return current_ && window_.cores.contains(place.core); }
  void record(models::Place place, const isa::Instruction& instruction, const models::Timing& timing);
  void record(BufferEvent event);
  void record_blocked(const models::BlockedPipe& blocked, Cycle end);
  Operand operand_of(const Core& core, const isa::Access& access, isa::SiteId site);

  const models::GmSpace& gm_;
  Window window_;
  size_t limit_;
  uint64_t launch_count_ = 0;

  std::optional<LaunchTimeline> current_;
  std::vector<Core> cores_;
  std::map<Shape, uint32_t> shape_places_;
  std::map<std::tuple<isa::SiteId, uint32_t, uint32_t>, int32_t> buffer_places_;
  std::map<uint64_t, int32_t> allocation_places_;
};

}  // namespace aivsim::report
