// Keeps users' text as text in each format that we write. Every result is valid UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace aivsim {

/// Removes the first character from `text`, which must not be empty. A byte that starts none gives U+FFFD.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
/// On a terminal, whatever the locale.
size_t columns_of(char32_t character);

/// A JSON string with its quotes, which is also safe inside a <script> element.
std::string json_string(std::string_view text);

/// For an element's contents or a quoted attribute.
std::string html_text(std::string_view text);

/// One cell, quoted where it must be. Text that a spreadsheet would run as a formula gets an apostrophe in front;
/// a plain negative number does not.
std::string csv_cell(std::string_view text);

}  // namespace aivsim
