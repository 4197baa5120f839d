// Test programs in Ascend C. A `// [tag]` comment names a line, so that tests need no line numbers.
#pragma once

#include <set>
#include <string>

#include "tests/support/json.h"

namespace aivsim::test {

#ifdef __has_feature
inline constexpr bool built_with_sanitizers = __has_feature(address_sanitizer);
#elif defined(__SANITIZE_ADDRESS__)
inline constexpr bool built_with_sanitizers = true;
#else
inline constexpr bool built_with_sanitizers = false;
#endif

/// Throws if no line has the tag.
std::set<int64_t> lines_tagged(const std::filesystem::path& source, const std::string& tag);
/// "FILE:LINE", as messages have it.
std::string place_tagged(const std::filesystem::path& source, const std::string& tag);
/// Whether a finding's `at` or `other` is there.
bool is_at(const Json& place, const std::filesystem::path& source, const std::string& tag);

/// Runs one SCENARIO of a program that includes scenario_main.h. The program is compiled once for all tests.
Simulated run_scenario(const std::filesystem::path& source, const std::string& name,
                       std::vector<std::string> options = {});

}  // namespace aivsim::test
