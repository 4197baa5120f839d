// Texts for learners come in English and in Simplified Chinese.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace aivsim {

enum class Language : uint8_t { english, chinese };

struct Bilingual {
  std::string english;
  std::string chinese;

  const std::string& in(Language language) const { return language == Language::chinese ? chinese : english; }
  auto operator<=>(const Bilingual&) const = default;
};

/// Formats both. A value that is Bilingual itself goes into each in that language.
template <typename... Values>
Bilingual bilingual(std::string_view english, std::string_view chinese, const Values&... values) {
  const auto in = []<typename Value>(Language language, const Value& value) -> const auto& {
    if constexpr (std::is_same_v<Value, Bilingual>) {
      return value.in(language);
    } else {
      return value;
    }
  };
  const auto format = [&](std::string_view pattern, [[maybe_unused]] Language language) {
    return fmt::format(fmt::runtime(pattern), in(language, values)...);
  };
  return {format(english, Language::english), format(chinese, Language::chinese)};
}

}  // namespace aivsim
