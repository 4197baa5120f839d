// Wording that messages about a user's input share.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "isa/input_error.h"
#include "sim/common/plural.h"
#include "sim/source/code.h"

namespace aivsim::launch {

/// `place` is "launch.toml:12", a file or an option.
template <typename... Values>
[[noreturn]] void reject(std::string_view place, fmt::format_string<Values...> cause, Values&&... values) {
  throw InputError(fmt::format("{}: {}", place, fmt::format(cause, std::forward<Values>(values)...)));
}

std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// The one of `known` that `word` most likely misspells; else empty.
std::string likely_meant(std::string_view word, const std::vector<std::string>& known);

/// Ends a message about an unknown `word`: "; did you mean `x`?", or else the list of what is known.
std::string alternatives(std::string_view word, const std::vector<std::string>& known);

/// Letters outside ASCII count, so that names may be Chinese.
bool is_name(std::string_view text);

std::string lower_case(std::string text);

}  // namespace aivsim::launch
