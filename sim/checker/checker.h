// Every check of a launch, behind one observer.
#pragma once

#include <memory>
#include <vector>

#include "models/chip.h"
#include "sim/checker/finding.h"
#include "sim/checker/launch_footprint.h"

namespace aivsim {

class Checker {
 public:
  /// With `advise` it also looks for lost time, and with `trace_nan` for where a NaN or an infinity arose.
  Checker(models::Chip& chip, bool advise, bool trace_nan = false);
  ~Checker();

  /// Pass these to each launch.
  std::vector<models::Observer*> observers();
  /// The last launch's findings, the model's diagnostics among them: merged, errors first. Advice is tried
  /// here, in replays on the chip.
  std::vector<Finding> take_findings();
  TaskFootprint take_footprint();

 private:
  struct Checks;
  std::unique_ptr<Checks> checks_;
};

}  // namespace aivsim
