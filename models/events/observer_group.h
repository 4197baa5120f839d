// Several observers as one.
#pragma once

#include <tuple>

#include "models/events/event_batch.h"

namespace aivsim::models {

/// All members hear of an event, in their order, before any hears of the next; so they may read each other's state.
/// Their types are known here, and an event costs nothing in a member that ignores it.
template <typename... Members>
class ObserverGroup final : public Observer {
 public:
  explicit ObserverGroup(Members&... members) : members_(members...) {}

  void on_launch_begin(const LaunchInfo& info) override {
    tell([&](auto& member) { member.on_launch_begin(info); });
  }
  /// What a member does only now and then should be `noinline`.
  [[gnu::flatten]] void on_events(const EventBatch& batch) override { batch.replay(*this); }
  void on_block_begin(Place place, Cycle cycle) override {
    tell([&](auto& member) { member.on_block_begin(place, cycle); });
  }
  void on_issue(Place place, const isa::Instruction& instruction) override {
    tell([&](auto& member) { member.on_issue(place, instruction); });
  }
  void on_buffer_made(Place place, const isa::Buffer& buffer, Cycle cycle) override {
    tell([&](auto& member) { member.on_buffer_made(place, buffer, cycle); });
  }
  void on_buffer(Place place, const BufferEvent& event) override {
    tell([&](auto& member) { member.on_buffer(place, event); });
  }
  void on_cache(Place place, CacheEvent event) override {
    tell([&](auto& member) { member.on_cache(place, event); });
  }
  void on_resolve(Place place, const isa::Instruction& instruction) override {
    tell([&](auto& member) { member.on_resolve(place, instruction); });
  }
  void on_handshake(Place place, const HandshakeEvent& event) override {
    tell([&](auto& member) { member.on_handshake(place, event); });
  }
  void on_timing(Place place, const isa::Instruction& instruction, const Timing& timing) override {
    tell([&](auto& member) { member.on_timing(place, instruction, timing); });
  }
  void on_stall(Place place, const isa::Instruction& instruction, const Stall& stall) override {
    tell([&](auto& member) { member.on_stall(place, instruction, stall); });
  }
  void on_diagnostic(Place place, const isa::Diagnostic& diagnostic) override {
    tell([&](auto& member) { member.on_diagnostic(place, diagnostic); });
  }
  void on_block_end(Place place, Cycle cycle, bool completed) override {
    tell([&](auto& member) { member.on_block_end(place, cycle, completed); });
  }
  void on_launch_end(const LaunchResult& result) override {
    tell([&](auto& member) { member.on_launch_end(result); });
  }

 private:
  template <typename Event>
  void tell(const Event& event) {
    std::apply([&](auto&... member) { (event(member), ...); }, members_);
  }

  std::tuple<Members&...> members_;
};

}  // namespace aivsim::models
