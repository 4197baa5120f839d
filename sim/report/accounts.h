// Books every cycle of every pipe as busy, stalled or idle.
#pragma once

#include <memory>

#include "sim/report/activity.h"
#include "sim/report/site_table.h"

namespace aivsim::report {

/// The width of the text report's timeline.
inline constexpr size_t text_timeline_columns = 64;

class Accounts final : public models::Observer {
 public:
  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(models::Place place, Cycle now) override;
  void on_issue(models::Place place, const isa::Instruction& instruction) override;
  void on_buffer_made(models::Place place, const isa::Buffer& buffer, Cycle) override;
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_block_end(models::Place place, Cycle now, bool completed) override;
  void on_launch_end(const models::LaunchResult& result) override;

  // These describe the launch that ended last.
  /// Without its number, critical path and findings.
  LaunchSummary summary() const;
  const Activity& activity_of(uint32_t core) const { return cores_[core]->activity; }
  std::vector<StallTotal> stalls_of(uint32_t core) const;
  /// Known only for a core's first instructions, where a finding usually first shows.
  std::optional<Span> span_of(uint32_t core, isa::InstructionId id) const;

 private:
  struct Core {
    CoreSummary summary;
    /// Each pipe's cycles before this have been booked.
    std::array<Cycle, isa::pipe_count> booked{};
    std::array<Cycle, isa::pipe_count> last_busy{};
    Activity activity;
    SiteTable<StallTotal> stalls;
    /// Those of its first block.
    std::vector<isa::Buffer> buffers;
    std::vector<std::optional<Span>> first_spans;

    void reset(uint32_t id);
    /// Returns the cycles of `span` that were not booked yet.
    Cycle book_busy(isa::Pipe pipe, Span span);
    void book_stall(isa::SiteId site, StallReason reason, Span span);
  };

  void note_site(isa::SiteId site);

  models::LaunchInfo info_;
  models::LaunchResult result_;
  std::vector<std::unique_ptr<Core>> cores_;
  uint32_t cores_used_ = 0;
  uint64_t launch_ = 0;
  /// By site: the last launch that used it.
  std::vector<uint64_t> site_launch_;
  std::vector<std::string_view> composite_apis_;
};

}  // namespace aivsim::report
