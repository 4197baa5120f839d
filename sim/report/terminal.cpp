#include "sim/report/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/common/escape.h"

namespace aivsim::report {
namespace {

/// The control characters, and those that reverse the direction of text.
bool steers_terminal(char32_t character) {
  constexpr std::array<std::pair<char32_t, char32_t>, 4> ranges{
      {{0, 0x1F}, {0x7F, 0x9F}, {0x202A, 0x202E}, {0x2066, 0x2069}}};
  return std::ranges::any_of(ranges, [&](auto range) { return character >= range.first && character <= range.second; });
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '\t') {
      safe += "    ";
    } else {
      append_character(safe, steers_terminal(character) ? U'\uFFFD' : character);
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
