// The runs of one site, each stored as its difference from the one before. An irregular access then takes about ten
// bytes instead of a hundred, which matters for a lookup table that is read millions of times.
#pragma once

#include <functional>
#include <vector>

#include "sim/checker/order/gm_run.h"

namespace aivsim::checker {

class PackedRuns {
 public:
  void push_back(const GmRun& run);
  void for_each(const std::function<void(const GmRun&)>& visit) const;

 private:
  using Words = std::array<uint32_t, sizeof(GmRun) / sizeof(uint32_t)>;

  std::vector<uint8_t> bytes_;
  Words last_{};
};

}  // namespace aivsim::checker
