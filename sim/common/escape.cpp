#include "sim/common/escape.h"

#include <fmt/core.h>

#include <utf8proc.h>
#include <array>
#include <cstdint>

namespace aivsim {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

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
  utf8proc_int32_t character = 0;
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  const utf8proc_ssize_t length = utf8proc_iterate(bytes, std::ssize(text), &character);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? character : replacement_character;
}

void append_character(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

size_t columns_of(char32_t character) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)); }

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
