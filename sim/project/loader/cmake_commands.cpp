#include "sim/project/loader/cmake_commands.h"

#include <algorithm>
#include <cctype>

#include "sim/common/files.h"

namespace aivsim::project {
namespace {

bool is_keyword(const std::string& word) {
  return std::all_of(word.begin(), word.end(),
                     [](char letter) { return letter == '_' || std::isupper(letter & 0xff); });
}

class CMakeScanner {
 public:
  explicit CMakeScanner(std::string_view text) : text_(text) {}

  /// A word, a quoted text or a parenthesis; empty at the end.
  std::string_view next() {
    skip_blanks_and_comments();
    const size_t first = at_;
    if (at_ == text_.size()) return {};
    if (text_[at_] == '(' || text_[at_] == ')') return text_.substr(at_++, 1);
    for (bool quoted = false; at_ < text_.size(); ++at_) {
      const char letter = text_[at_];
      if (!quoted && (std::isspace(letter & 0xff) != 0 || letter == '(' || letter == ')' || letter == '#')) break;
      if (letter == '"') quoted = !quoted;
      if (letter == '\\' && at_ + 1 < text_.size()) ++at_;
    }
    return text_.substr(first, at_ - first);
  }

  int line() {
    line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + at_, '\n'));
    counted_ = at_;
    return line_;
  }

 private:
  void skip_blanks_and_comments() {
    while (at_ < text_.size() && (text_[at_] == '#' || std::isspace(text_[at_] & 0xff) != 0)) {
      if (text_[at_] == '#') {
        const std::string_view close = text_.substr(at_).starts_with("#[[") ? "]]" : "\n";
        at_ = std::min(text_.find(close, at_), text_.size() - close.size()) + close.size();
      } else {
        ++at_;
      }
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  size_t counted_ = 0;
  int line_ = 1;
};

std::vector<std::string> words_up_to_close(CMakeScanner& scanner) {
  std::vector<std::string> words;
  for (int depth = 1;;) {
    std::string word(scanner.next());
    depth += word == "(" ? 1 : 0;
    depth -= word == ")" ? 1 : 0;
    if (word.empty() || depth == 0) return words;
    std::erase(word, '"');
    if (!word.empty()) words.push_back(std::move(word));
  }
}

}  // namespace

std::vector<std::string> CMakeCommand::values_of(std::string_view keyword) const {
  const auto found = std::find(words.begin(), words.end(), keyword);
  if (found == words.end()) return {};
  return {found + 1, std::find_if(found + 1, words.end(), is_keyword)};
}

std::string CMakeCommand::value_of(std::string_view keyword) const {
  const auto found = std::find(words.begin(), words.end(), keyword);
  return words.end() - found > 1 ? found[1] : "";
}

std::vector<CMakeCommand> read_cmake_commands(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return {};
  const std::string text = read_file(file);
  CMakeScanner scanner(text);
  std::vector<CMakeCommand> commands;
  int open_conditions = 0;
  std::string_view before;
  for (std::string_view word = scanner.next(); !word.empty(); before = word, word = scanner.next()) {
    if (word != "(") continue;
    CMakeCommand command{.file = file, .line = scanner.line(), .conditional = open_conditions > 0};
    for (const char letter : before) {
      // A byte order mark is no part of the name.
      if (std::isalnum(letter & 0xff) != 0 || letter == '_') command.name += static_cast<char>(std::tolower(letter));
    }
    command.words = words_up_to_close(scanner);
    open_conditions += command.name == "if" ? 1 : 0;
    open_conditions -= command.name == "endif" ? 1 : 0;
    commands.push_back(std::move(command));
  }
  return commands;
}

}  // namespace aivsim::project
