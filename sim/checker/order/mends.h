// Tells a missing sync from its consequences, by following one block as if each race so far had been given its sync.
#pragma once

#include <unordered_map>

#include "sim/checker/order/record.h"

namespace aivsim::checker {

/// How far the imagined syncs vouch for one lane, and the race whose sync does.
struct Gain {
  InstructionId ended = isa::no_instruction;
  SiteId race = isa::no_site;
};

/// What a pipe would know beyond its clock.
struct Gains : std::array<Gain, lane_count> {
  Gains() : array{} {}

  void join(const Gains& other);
  /// Fills in `follows` of one instruction's races within its block, and gains a sync from each pipe that needs one.
  /// `beyond` tells what a flag from a pipe would vouch for, besides that pipe's own work.
  void judge(std::span<Hazard> hazards, const std::function<Gains(Pipe)>& beyond = {});
};

/// Does nothing, and costs nothing, until a block's first race.
class Mends {
 public:
  bool any() const { return any_; }
  void clear();

  void set(Pipe from, InstructionId set) { carried_[set] = of(from); }
  void wait(Pipe to, InstructionId set);
  /// `known` holds each pipe's real clock.
  void judge(std::span<Hazard> hazards, const std::array<Clock, isa::pipe_count>& known);
  Gains of(Pipe pipe) const;

 private:
  bool any_ = false;
  std::array<Gains, isa::pipe_count> gains_;
  std::unordered_map<InstructionId, Gains> carried_;
};

}  // namespace aivsim::checker
