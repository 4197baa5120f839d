// What each kind of advice works with: it edits the launch's script, has the chip time that, and offers what is worth
// it.
#pragma once

#include "models/chip.h"
#include "sim/checker/advice/recorder.h"
#include "sim/checker/advice/script_races.h"
#include "sim/checker/wording.h"

namespace aivsim::checker {

class Trials {
 public:
  /// Of the launch's time. Less is not worth an edit.
  static constexpr double least_share = 0.02;

  Trials(models::Chip& chip, const Recording& recording, bool has_errors);

  const Recording& recording() const { return recording_; }
  const Script& script() const { return recording_.script; }
  const models::ChipParameters& chip() const { return chip_.parameters(); }
  /// Of the unchanged script on its slowest core; 0 if that cannot be replayed.
  Cycle cycles() const { return before_ ? std::ranges::max(before_->core_cycles) : 0; }

  /// Whether the script shows all that its syncs order.
  bool may_change_syncs() const { return !has_errors_ && !recording_.polls; }
  bool is_safe(const Script& edited);

  /// Nothing if it is no quicker, or does not run to its end.
  Saving saving_of(const Script& edited);
  /// For what cannot be tried.
  Saving bound_of(Cycle cycles) const;
  static double share_of(const Saving& saving) { return saving.old_us > 0 ? 1 - saving.new_us / saving.old_us : 0; }
  static bool is_worth(const Saving& saving) { return share_of(saving) >= least_share; }

  /// The caller words it.
  Finding& offer(isa::Code code, const Occurrence& at, const Saving& saving);
  /// What saves most comes first.
  std::vector<Finding> take_offers();

 private:
  std::optional<models::LaunchResult> replay(const Script& edited);

  models::Chip& chip_;
  const Recording& recording_;
  bool has_errors_;
  std::optional<models::LaunchResult> before_;
  std::optional<RaceCounts> races_;
  std::deque<Finding> offers_;
};

inline Occurrence occurrence_of(const BlockScript& block, const Action& action) {
  return occurrence_of(block.place, action.instruction);
}

/// A kind of advice joins from its own file:
///   const Advice imbalance_advice(advise_on_imbalance);
struct Advice {
  using Function = void (*)(Trials&);
  explicit Advice(Function advise) { all().push_back(advise); }
  static std::vector<Function>& all();
};

}  // namespace aivsim::checker
