#include "sim/common/escape.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>

namespace aivsim {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

size_t sequence_length(uint8_t first) {
  if (first < 0x80) return 1;
  if (first < 0xC0 || first >= 0xF8) return 0;
  if (first < 0xE0) return 2;
  return first < 0xF0 ? 3 : 4;
}

bool starts_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || std::string_view("=+-@").find(text[first]) == std::string_view::npos) {
    return false;
  }
  const bool negative_number =
      text.size() > 1 && text[0] == '-' && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return !negative_number;
}

}  // namespace

char32_t take_character(std::string_view& text) {
  const auto first = static_cast<uint8_t>(text.front());
  const size_t length = sequence_length(first);
  bool valid = length != 0 && length <= text.size();
  char32_t character = length == 1 ? first : first & (0x7FU >> length);
  for (size_t i = 1; valid && i < length; ++i) {
    const auto next = static_cast<uint8_t>(text[i]);
    valid = (next & 0xC0) == 0x80;
    character = character << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  valid = valid && character >= least[length] && character <= 0x10FFFF && (character < 0xD800 || character > 0xDFFF);
  text.remove_prefix(valid ? length : 1);
  return valid ? character : replacement_character;
}

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int following = 1 + static_cast<int>(character >= 0x800) + static_cast<int>(character >= 0x10000);
  text += static_cast<char>(0xFF80U >> following | character >> (6 * following));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> (6 * i) & 0x3F));
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '"' || character == '\\') {
      quoted += '\\';
      quoted += static_cast<char>(character);
    } else if (character == '\n') {
      quoted += "\\n";
    } else if (character < 0x20 || character == '<') {
      quoted += fmt::format("\\u{:04x}", static_cast<uint32_t>(character));
    } else {
      append_character(quoted, character);
    }
  }
  return quoted += '"';
}

std::string html_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '&') {
      escaped += "&amp;";
    } else if (character == '<') {
      escaped += "&lt;";
    } else if (character == '>') {
      escaped += "&gt;";
    } else if (character == '"') {
      escaped += "&quot;";
    } else if (character == '\'') {
      escaped += "&#39;";
    } else {
      append_character(escaped, character == 0 ? replacement_character : character);
    }
  }
  return escaped;
}

std::string csv_cell(std::string_view text) {
  // Some spreadsheets also split cells at semicolons and tabs.
  const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  std::string cell = starts_formula(text) ? "'" : "";
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '"') cell += '"';
    append_character(cell, character);
  }
  return needs_quotes ? '"' + cell + '"' : cell;
}

}  // namespace aivsim
