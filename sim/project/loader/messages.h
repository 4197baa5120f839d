#pragma once

#include <fmt/core.h>

#include <string>

#include "isa/input_error.h"

namespace aivsim::project {

template <typename... Arguments>
[[noreturn]] void fail_at(const std::string& place, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw InputError((place.empty() ? "" : place + ": ") + fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// "a, b, c", or "none".
template <typename Items, typename Spell>
std::string list_of(const Items& items, Spell spell) {
  std::string text;
  for (const auto& item : items) text += fmt::format("{}{}", text.empty() ? "" : ", ", spell(item));
  return text.empty() ? "none" : text;
}

template <typename Items>
std::string list_of(const Items& items) {
  return list_of(items, [](const auto& item) { return item; });
}

template <typename Items>
std::string names_of(const Items& items) {
  return list_of(items, [](const auto& item) { return item.name; });
}

}  // namespace aivsim::project
