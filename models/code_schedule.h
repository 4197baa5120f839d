// What a kernel's own code costs on the Scalar unit, which issues instructions in order and waits for operands.
#pragma once

#include <optional>
#include <vector>

#include "isa/scalar/compiled_code.h"
#include "isa/site.h"
#include "models/chip_parameters.h"

namespace aivsim::models {

struct LineCycles {
  isa::SiteId site = isa::no_site;
  uint64_t cycles = 0;
};

/// A schedule takes every load for a hit in the data cache. This is how much of a longer wait it would hide.
struct LoadOverlap {
  /// The cycles by which the value may be late before an instruction needs it.
  uint32_t slack = 0;
  /// How many of the loads just before it are still unused when it issues.
  uint32_t unused_loads = 0;
};

struct StepCost {
  uint64_t cycles = 0;
  /// If the step ends in a load.
  std::optional<LoadOverlap> load;
  std::vector<LineCycles> lines;
};

/// The cycle that a load or store takes when it runs. A step's cost has all the rest.
inline constexpr uint32_t access_cycles = 1;

/// For each step of the function. Each basic block is scheduled alone: as a compiler would, an instruction goes into
/// the first free issue slot in which its operands are ready, but only a few loads ahead of its place. A wait for a
/// result counts to the line that computes it. A step of an unrolled loop gets the mean of its copies.
std::vector<StepCost> schedule(const isa::CodeFunction& function, const ChipParameters::Scalar::Code& cycles);

/// Schedules each function when it first runs.
class StepCosts {
 public:
  static const StepCost& of(isa::CodeStep& step) {
    if (step.cost == nullptr) add(*step.function);
    return *static_cast<const StepCost*>(step.cost);
  }
  /// Forgets the schedules if the cycles differ from those that they were made with.
  static void use(const ChipParameters::Scalar::Code& cycles);

 private:
  static void add(const isa::CodeFunction& function);
};

}  // namespace aivsim::models
