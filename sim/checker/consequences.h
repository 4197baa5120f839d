// One cause gives one finding.
#pragma once

#include <vector>

#include "sim/checker/finding.h"

namespace aivsim::checker {

/// Removes the findings that most likely only follow from another. If they do not, they show once that one is mended.
void drop_consequences(std::vector<Finding>& findings);

}  // namespace aivsim::checker
