#pragma once

#include "sim/compare/matching.h"

namespace aivsim::compare {

/// "+4.2%".
std::string change_text(double before, double after);
double total_us(const StoredReport& report);

std::string comparison_text(const StoredReport& before, const StoredReport& after);

}  // namespace aivsim::compare
