#include "sim/common/shell_words.h"

#include <wordexp.h>

#include <algorithm>

#include "isa/input_error.h"

namespace aivsim {

std::vector<std::string> split_shell_words(std::string text) {
  // A value from a CI file or a script often spans lines.
  std::ranges::replace(text, '\n', ' ');
  std::ranges::replace(text, '\r', ' ');
  wordexp_t split{};
  switch (::wordexp(text.c_str(), &split, WRDE_NOCMD | WRDE_UNDEF)) {
    case 0:
      break;
    case WRDE_BADCHAR:
      throw InputError("a word with one of | & ; < > ( ) { } needs quotes");
    case WRDE_BADVAL:
      throw InputError("a variable is not set; a plain $ needs single quotes");
    case WRDE_CMDSUB:
      throw InputError("commands are not run; a plain ` or $( needs single quotes");
    default:
      throw InputError("a quote or a bracket is not closed");
  }
  std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
  ::wordfree(&split);
  return words;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("_-+=.,/:@%").find(static_cast<char>(byte)) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char character : text) quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
}

}  // namespace aivsim
