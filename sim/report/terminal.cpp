#include "sim/report/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/common/escape.h"

namespace aivsim::report {
namespace {

using CharacterRange = std::pair<char32_t, char32_t>;

template <size_t Count>
bool is_among(char32_t character, const std::array<CharacterRange, Count>& ranges) {
  return std::any_of(ranges.begin(), ranges.end(), [character](const CharacterRange& range) {
    return character >= range.first && character <= range.second;
  });
}

/// wcwidth would make the report depend on the locale.
size_t columns_of(char32_t character) {
  constexpr std::array<CharacterRange, 4> combining{
      {{0x0300, 0x036F}, {0x200B, 0x200F}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}}};
  constexpr std::array<CharacterRange, 10> wide{{{0x1100, 0x115F},
                                                 {0x2E80, 0x303E},
                                                 {0x3041, 0xA4CF},
                                                 {0xAC00, 0xD7A3},
                                                 {0xF900, 0xFAFF},
                                                 {0xFE30, 0xFE6F},
                                                 {0xFF01, 0xFF60},
                                                 {0xFFE0, 0xFFE6},
                                                 {0x1F300, 0x1FAFF},
                                                 {0x20000, 0x3FFFD}}};
  if (is_among(character, combining)) return 0;
  return is_among(character, wide) ? 2 : 1;
}

}  // namespace

std::string printable(std::string_view text) {
  constexpr std::array<CharacterRange, 4> controls{{{0, 0x1F}, {0x7F, 0x9F}, {0x202A, 0x202E}, {0x2066, 0x2069}}};
  std::string safe;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '\t') {
      safe += "    ";
    } else {
      append_character(safe, is_among(character, controls) ? U'\uFFFD' : character);
    }
  }
  return safe;
}

size_t width_of(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) width += columns_of(take_character(text));
  return width;
}

std::string clipped(std::string_view text, size_t width) {
  if (width_of(text) <= width) return std::string(text);
  std::string kept;
  for (size_t used = 0; !text.empty();) {
    const char32_t character = take_character(text);
    used += columns_of(character);
    if (used >= width) break;
    append_character(kept, character);
  }
  return kept + "…";
}

std::string padded(std::string_view text, size_t width) {
  return std::string(text).append(width - std::min(width, width_of(text)), ' ');
}

std::vector<std::string> wrapped(std::string_view text, size_t width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    const std::string paragraph = printable(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    std::string_view rest = paragraph;
    while (width_of(rest) > width) {
      size_t cut = rest.find(' ', 1);
      if (cut == std::string_view::npos) break;
      for (size_t next = cut; next != std::string_view::npos && width_of(rest.substr(0, next)) <= width;) {
        cut = next;
        next = rest.find(' ', next + 1);
      }
      lines.emplace_back(rest.substr(0, cut));
      rest.remove_prefix(cut + 1);
    }
    lines.emplace_back(rest);
  }
  return lines;
}

std::string Painter::operator()(Ink ink, std::string_view text) const {
  constexpr std::array<std::string_view, 11> codes{"", "1", "2", "1;31", "1;33", "1;36", "1;34", "", "34", "33", "35"};
  const std::string_view code = codes[static_cast<size_t>(ink)];
  if (!colour || code.empty() || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", code, text);
}

}  // namespace aivsim::report
