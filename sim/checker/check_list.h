// The registered checks as one observer.
#pragma once

#include "sim/checker/check.h"

namespace aivsim::checker {

class CheckList final : public models::Observer {
 public:
  explicit CheckList(Context& context) {
    for (const CheckEntry& entry : registered_checks()) {
      Check* const check = all_.emplace_back(entry.make(context)).get();
      for (size_t event = 0; event < frequent_events; ++event) {
        if (entry.hears[event]) hearing_[event].push_back(check);
      }
    }
  }

  void on_launch_begin(const models::LaunchInfo& info) override {
    for (const auto& check : all_) check->on_launch_begin(info);
  }
  void on_block_begin(Place place, models::Cycle cycle) override {
    for (const auto& check : all_) check->on_block_begin(place, cycle);
  }
  void on_issue(Place place, const isa::Instruction& instruction) override {
    for (Check* check : hearing_[issue_event]) check->on_issue(place, instruction);
    if (instruction.accesses.empty()) return;
    for (Check* check : hearing_[work_event]) check->on_work(place, instruction);
  }
  void on_buffer_made(Place place, const isa::Buffer& buffer, models::Cycle cycle) override {
    for (const auto& check : all_) check->on_buffer_made(place, buffer, cycle);
  }
  void on_buffer(Place place, const models::BufferEvent& event) override {
    for (Check* check : hearing_[buffer_event]) check->on_buffer(place, event);
  }
  void on_handshake(Place place, const models::HandshakeEvent& event) override {
    for (const auto& check : all_) check->on_handshake(place, event);
  }
  void on_cache(Place place, models::CacheEvent event) override {
    for (const auto& check : all_) check->on_cache(place, event);
  }
  void on_resolve(Place place, const isa::Instruction& instruction) override {
    for (const auto& check : all_) check->on_resolve(place, instruction);
  }
  void on_timing(Place place, const isa::Instruction& instruction, const models::Timing& timing) override {
    for (Check* check : hearing_[timing_event]) check->on_timing(place, instruction, timing);
  }
  void on_stall(Place place, const isa::Instruction& instruction, const models::Stall& stall) override {
    for (Check* check : hearing_[stall_event]) check->on_stall(place, instruction, stall);
  }
  void on_diagnostic(Place place, const isa::Diagnostic& diagnostic) override {
    for (const auto& check : all_) check->on_diagnostic(place, diagnostic);
  }
  void on_block_end(Place place, models::Cycle cycle, bool completed) override {
    for (const auto& check : all_) check->on_block_end(place, cycle, completed);
  }
  void on_launch_end(const models::LaunchResult& result) override {
    for (const auto& check : all_) check->on_launch_end(result);
  }

 private:
  std::vector<std::unique_ptr<Check>> all_;
  std::array<std::vector<Check*>, frequent_events> hearing_;
};

}  // namespace aivsim::checker
