// One cause gives one finding.
#pragma once

#include <vector>

#include "sim/checker/finding.h"

namespace aivsim::checker {

/// Removes the findings that mean nothing while another stands, and folds into a finding those that its fix mends too.
/// If one has a cause of its own after all, it shows once the other is mended.
void fold_consequences(std::vector<Finding>& findings);

}  // namespace aivsim::checker
