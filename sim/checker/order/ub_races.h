// Races on one core's UB, found as the steps arrive.
#pragma once

#include "sim/checker/order/ub_shadow.h"

namespace aivsim::checker {

/// A pipe's work is vouched for in order, so if its last access to a byte has ended, all its earlier ones have.
class UbRaces {
 public:
  void clear();
  /// Steps must come in an order that happens-before allows. Returns the step's races with earlier instructions, which
  /// stay valid until the next step. `sink` gets those of later instructions that have overtaken it.
  std::span<Hazard> check(const Step& step, const HazardSink& sink);

 private:
  struct Overtaker {
    isa::Footprint bytes;
    Touch touch;
  };

  void compare(const Step& step, const isa::Access& access);
  void compare_with_overtakers(const Step& step, const HazardSink& sink);
  void remember(const Step& step, const isa::Access& access);

  std::array<UbShadow, isa::pipe_count> reads_;
  std::array<UbShadow, isa::pipe_count> writes_;
  /// Accesses that came before those of an earlier instruction, which must meet all of them and not only the last.
  std::vector<Overtaker> overtakers_;
  std::vector<Hazard> found_;
};

}  // namespace aivsim::checker
