// Checking and reporting cost as much as the model does. They only watch, so a long launch runs them on a second
// thread.
#pragma once

#include <array>
#include <atomic>
#include <exception>
#include <thread>

#include "sim/runtime/event_batch.h"

namespace aivsim::runtime {

/// Passes every event on, in order. The observers have seen all of a launch when its `on_launch_end` returns, and no
/// thread outlives that. Meanwhile they may read only what a launch leaves unchanged: sites, GM's allocations, the
/// chip.
class ObserverRelay final : public models::Observer {
 public:
  explicit ObserverRelay(std::vector<Observer*> observers) : observers_(std::move(observers)) {}

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(models::Place place, models::Cycle cycle) override;
  void on_issue(models::Place place, const isa::Instruction& instruction) override;
  void on_buffer(models::Place place, isa::BufferChange change, const isa::Buffer& buffer, isa::SiteId site,
                 models::Cycle cycle) override;
  void on_cache(models::Place place, models::CacheEvent event) override;
  void on_resolve(models::Place place, const isa::Instruction& instruction) override;
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_diagnostic(models::Place place, const isa::Diagnostic& diagnostic) override;
  void on_block_end(models::Place place, models::Cycle cycle, bool completed) override;
  void on_launch_end(const models::LaunchResult& result) override;

 private:
  static constexpr uint32_t batch_count = 4;
  /// Set in `handed_over_` with the last batch.
  static constexpr uint32_t closed = 1U << 31;

  template <typename Event, typename... Parts>
  void pass_on(Event event, EventKind kind, models::Place place, const Parts&... parts);
  void start_thread();
  void hand_over();
  void replay_batches();

  std::vector<Observer*> observers_;
  std::array<EventBatch, batch_count> batches_;
  /// Null while the observers are called directly.
  EventBatch* filling_ = nullptr;
  uint64_t issued_ = 0;
  std::thread thread_;
  std::exception_ptr failure_;
  // Counts of batches. There is no lock, which a kernel that crashes could leave held.
  alignas(64) std::atomic<uint32_t> handed_over_ = 0;
  alignas(64) std::atomic<uint32_t> replayed_ = 0;
};

}  // namespace aivsim::runtime
