#include "sim/driver/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace aivsim {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_decimal_digit(char character) { return character >= '0' && character <= '9'; }

/// Each of these gives the length of the token with which `rest` starts.
size_t quoted_length(std::string_view rest) {
  size_t length = 1;
  while (length < rest.size() && rest[length] != rest[0] && rest[length] != '\n') {
    length += rest[length] == '\\' && rest.substr(length + 1, 1) != "\n" ? 2 : 1;
  }
  return std::min(rest.size(), length < rest.size() && rest[length] == '\n' ? length : length + 1);
}

size_t raw_string_length(std::string_view rest) {
  const size_t open = rest.substr(0, 18).find('(');
  if (open == npos) return quoted_length(rest);
  const std::string closer = fmt::format("){}\"", rest.substr(1, open - 1));
  const size_t close = rest.find(closer, open);
  return close == npos ? rest.size() : close + closer.size();
}

size_t number_length(std::string_view rest) {
  size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char character = rest[length];
    const bool sign = (character == '+' || character == '-') && std::string_view("eEpP").find(rest[length - 1]) != npos;
    const bool separator = character == '\'' && length + 1 < rest.size() && is_word_character(rest[length + 1]);
    if (!is_word_character(character) && character != '.' && !sign && !separator) break;
  }
  return length;
}

size_t token_length(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') return quoted_length(rest);
  if (is_decimal_digit(rest[0])) return number_length(rest);
  if (is_word_character(rest[0])) {
    const size_t length = std::find_if_not(rest.begin(), rest.end(), is_word_character) - rest.begin();
    const std::string_view word = rest.substr(0, length);
    const bool raw_prefix = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
    return raw_prefix && rest.substr(length, 1) == "\"" ? length + raw_string_length(rest.substr(length)) : length;
  }
  if (rest.starts_with("...")) return 3;
  // In `i-->>>` the minus signs belong together.
  return rest.starts_with("::") || rest.starts_with("->") || rest.starts_with("--") ? 2 : 1;
}

/// Only a raw string can span lines. It becomes an ordinary one.
std::string on_one_line(std::string_view token) {
  if (token.find('\n') == npos) return std::string(token);
  const size_t quote = token.find('"');
  const size_t start = token.find('(') + 1;
  const size_t closer_length = start - quote;
  const std::string_view rest = token.substr(start);
  return std::string(token.substr(0, quote - 1)) +
         string_literal(rest.substr(0, rest.size() - std::min(rest.size(), closer_length)));
}

std::string unescaped_file_name(std::string_view quoted) {
  std::string name;
  for (size_t i = 0; i < quoted.size(); ++i) {
    if (quoted[i] != '\\' || i + 1 == quoted.size()) {
      name += quoted[i];
    } else if (is_decimal_digit(quoted[++i])) {
      unsigned value = 0;
      std::from_chars(&quoted[i], quoted.data() + std::min(quoted.size(), i + 3), value, 8);
      name += static_cast<char>(value);
      i += 2;
    } else {
      name += quoted[i] == 'n' ? '\n' : quoted[i] == 't' ? '\t' : quoted[i];
    }
  }
  return name;
}

}  // namespace

bool is_word_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return byte >= 0x80 || byte == '_' || byte == '$' || is_decimal_digit(character) ||
         ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

std::optional<LineMarker> parse_line_marker(std::string_view line) {
  if (!line.starts_with("# ")) return std::nullopt;
  LineMarker marker;
  const auto [stop, error] = std::from_chars(line.data() + 2, line.data() + line.size(), marker.line);
  const size_t open = line.find('"');
  const size_t close = line.rfind('"');
  if (error != std::errc() || open == close) return std::nullopt;
  // Leaves room for counting the lines that follow.
  marker.line = std::clamp(marker.line, 0, 1 << 30);
  marker.file = unescaped_file_name(line.substr(open + 1, close - open - 1));
  marker.enters = line.find('1', close) != npos;
  marker.system = line.find('3', close) != npos;
  return marker;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte > '~') {
      literal += fmt::format("\\{:03o}", byte);
    } else {
      if (character == '"' || character == '\\') literal += '\\';
      literal += character;
    }
  }
  return literal + '"';
}

bool Token::is_word() const {
  return !text.empty() && !is_decimal_digit(text[0]) && std::all_of(text.begin(), text.end(), is_word_character);
}

bool Token::is_one_of(std::initializer_list<std::string_view> texts) const {
  return std::find(texts.begin(), texts.end(), text) != texts.end();
}

Tokens::Tokens(std::string_view preprocessed) : text_(preprocessed) {
  for (size_t position = 0; position < text_.size(); ++position) {
    const size_t end = std::min(text_.find('\n', position), text_.size());
    const std::string_view line = text_.substr(position, end - position);
    if (const auto marker = parse_line_marker(line)) {
      follow(*marker);
      position = end;
    } else {
      position = in_system_file_ || line.starts_with('#') ? end : read_line(position);
      ++line_;
    }
  }
  pair_brackets();
}

void Tokens::follow(const LineMarker& marker) {
  line_ = marker.line;
  // g++ also marks the expansion of a system macro in the user's file, but does not enter a file for it.
  if (marker.enters && marker.system) system_files_.insert(marker.file);
  in_system_file_ = system_files_.contains(marker.file);
  if (in_system_file_) return;
  file_ = std::find(files_.begin(), files_.end(), marker.file) - files_.begin();
  if (file_ == files_.size()) files_.push_back(marker.file);
}

size_t Tokens::read_line(size_t position) {
  while (position < text_.size() && text_[position] != '\n') {
    if (static_cast<unsigned char>(text_[position]) <= ' ') {
      ++position;
      continue;
    }
    const std::string_view token = text_.substr(position, token_length(text_.substr(position)));
    tokens_.push_back({token, file_, line_});
    line_ += static_cast<int>(std::count(token.begin(), token.end(), '\n'));
    position += token.size();
  }
  return position;
}

void Tokens::pair_brackets() {
  constexpr std::string_view openers = "([{";
  constexpr std::string_view closers = ")]}";
  partners_.assign(size(), none);
  std::vector<size_t> open;
  for (size_t i = 0; i < size(); ++i) {
    const char character = tokens_[i].text[0];
    if (openers.find(character) != npos) open.push_back(i);
    const size_t kind = closers.find(character);
    if (kind == npos || open.empty() || tokens_[open.back()].text[0] != openers[kind]) continue;
    partners_[i] = open.back();
    partners_[open.back()] = i;
    open.pop_back();
  }
}

const Token& Tokens::operator[](size_t index) const {
  static constexpr Token empty;
  return index < size() ? tokens_[index] : empty;
}

bool Tokens::starts(size_t index, std::string_view characters) const {
  return index < size() && text_.substr(offset(index)).starts_with(characters);
}

size_t Tokens::after(size_t index) const {
  const size_t other = partner(index);
  return (other != none && other > index ? other : index) + 1;
}

std::string Tokens::spelling(size_t first, size_t end) const {
  std::string text;
  for (size_t i = first; i < end; ++i) {
    if (i > first && end_offset(i - 1) != offset(i)) text += ' ';
    text += on_one_line(tokens_[i].text);
  }
  return text;
}

}  // namespace aivsim
