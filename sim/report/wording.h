// The names and number formats that all reports share.
#pragma once

#include "sim/common/language.h"
#include "sim/report/summary.h"

namespace aivsim::report {

/// "196,608"
std::string grouped(uint64_t number);
/// "1 core", "1,024 cycles": a measured figure, whose digits are grouped.
std::string counted(uint64_t number, std::string_view one, std::string_view many = {});
/// Whole per cent; "<1%" and ">99%" where rounding would hide that something is there.
std::string percent(uint64_t part, uint64_t whole);
/// "1.42 µs", "12.3 ms"
std::string duration(double microseconds);
/// "910B2 at 1800 MHz, L2 cold"
std::string describe(const Conditions& conditions, Language language = Language::english);

/// "Scalar", "MTE2", "Vector", "MTE3"
std::string_view title_of(isa::Pipe pipe);
/// As in the JSON report: "wait-flag".
std::string_view name_of(StallCause cause);
std::string_view name_of(PathKind kind);
std::string_view name_of(isa::Origin origin);

/// "Vector waits for MTE2"
std::string describe(StallReason reason, Language language = Language::english);
/// "MTE2 latency"
std::string describe(isa::Pipe pipe, PathKind kind, Language language = Language::english);

}  // namespace aivsim::report
