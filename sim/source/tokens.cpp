#include "sim/source/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace aivsim {
namespace {

/// Only a raw string can span lines. It becomes an ordinary one.
std::string on_one_line(std::string_view token) {
  if (token.find('\n') == std::string_view::npos) return std::string(token);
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
    } else if (std::isdigit(static_cast<unsigned char>(quoted[++i])) != 0) {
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
  marker.enters = line.find('1', close) != std::string_view::npos;
  marker.returns = line.find('2', close) != std::string_view::npos;
  marker.system = line.find('3', close) != std::string_view::npos;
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

bool Token::is_word() const { return !text.empty() && first_lexeme(text).kind == LexemeKind::word; }

bool Token::is_one_of(std::initializer_list<std::string_view> texts) const {
  return std::find(texts.begin(), texts.end(), text) != texts.end();
}

Tokens::Tokens(std::string_view text) : text_(text) {
  for (size_t position = 0; position < text_.size(); ++position) {
    const size_t end = std::min(text_.find('\n', position), text_.size());
    const std::string_view line = text_.substr(position, end - position);
    if (const auto marker = parse_line_marker(line)) {
      follow(*marker);
      position = end;
    } else {
      position = in_system_file_ ? end : read_line(position);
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
  const size_t earlier_tokens = size();
  bool is_directive = false;
  while (position < text_.size() && text_[position] != '\n') {
    const auto [kind, token] = first_lexeme(text_.substr(position));
    is_directive |= token == "#" && size() == earlier_tokens;
    if (kind != LexemeKind::space && kind != LexemeKind::comment && !is_directive)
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
    if (openers.find(character) != std::string_view::npos) open.push_back(i);
    const size_t kind = closers.find(character);
    if (kind == std::string_view::npos || open.empty() || tokens_[open.back()].text[0] != openers[kind]) continue;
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

std::vector<TokenRange> Tokens::arguments(size_t open) const {
  std::vector<TokenRange> found;
  const size_t close = is(open, "(") ? partner(open) : none;
  for (size_t first = open + 1, at = first; close != none && at <= close; at = after(at)) {
    if (at != close && !is(at, ",")) continue;
    if (at > first) found.push_back({first, at});
    first = at + 1;
  }
  return found;
}

size_t Tokens::template_arguments_start(size_t close) const {
  int depth = 0;
  for (size_t i = close; i != none && !tokens_[i].is_one_of({";", "{", "(", "["}); --i) {
    if (partner(i) < i) {
      i = partner(i);
    } else if (starts(i, "<<") || starts(i, "<=")) {
      continue;
    } else if (is(i, ">") && !starts(i, ">=")) {
      ++depth;
    } else if (is(i, "<") && !starts(i - 1, "<<") && --depth == 0) {
      return i;
    }
  }
  return none;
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
