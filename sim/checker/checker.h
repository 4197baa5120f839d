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
  /// With `advise` it also looks for lost time.
  Checker(models::Chip& chip, bool advise);
  ~Checker();

  /// Pass these to each launch.
  std::vector<models::Observer*> observers();
  /// The last launch's findings, the model's diagnostics among them: merged, errors first.
  std::vector<Finding> take_findings();
  TaskFootprint take_footprint();

 private:
  struct Checks;
  std::unique_ptr<Checks> checks_;
};

}  // namespace aivsim
