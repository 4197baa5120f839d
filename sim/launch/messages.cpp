#include "sim/launch/messages.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace aivsim::launch {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (size_t index = 0; index < words.size(); ++index) {
    if (index > 0) text += separator;
    text += words[index];
  }
  return text;
}

std::string likely_meant(std::string_view word, const std::vector<std::string>& known) {
  std::string best;
  size_t best_distance = std::min<size_t>(word.size() / 2, 2) + 1;
  for (const std::string& candidate : known) {
    const size_t distance = edit_distance(lower_case(std::string(word)), lower_case(candidate));
    if (distance >= best_distance) continue;
    best = candidate;
    best_distance = distance;
  }
  return best;
}

std::string alternatives(std::string_view word, const std::vector<std::string>& known) {
  if (known.empty()) return "; there are none";
  const std::string meant = likely_meant(word, known);
  return meant.empty() ? "; the choices are " + joined(known) : fmt::format("; did you mean `{}`?", meant);
}

bool is_name(std::string_view text) {
  return !text.empty() && (text[0] < '0' || text[0] > '9') && std::all_of(text.begin(), text.end(), is_name_character);
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

}  // namespace aivsim::launch
