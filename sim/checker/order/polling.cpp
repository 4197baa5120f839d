#include "sim/checker/order/polling.h"

#include <algorithm>

#include "sim/source/code.h"
#include "sim/source/source.h"
#include "sim/source/statements.h"

namespace aivsim::checker {
namespace {

bool is_polling_loop(std::string loop) {
  std::erase_if(loop, [](char character) { return character == ' ' || character == '\t' || character == '\n'; });
  const auto has = [&](const char* word) { return loop.find(word) != std::string::npos; };
  const bool only_waits = (has("DataCacheCleanAndInvalid") || has("dcci(")) && !has("SetValue") && !has("DataCopy");
  return only_waits && (loop.starts_with("while") || loop.starts_with("do") || loop.starts_with("for(;;)"));
}

bool stands_in_polling_loop(const SourceLine& source) {
  std::string text;
  for (const std::string& line : lines_of_file(source.file)) text.append(line).append("\n");
  const std::string code = code_only(text);
  return std::ranges::any_of(statements_on(text, source.line).around, [&](const Compound& compound) {
    return compound.is_loop &&
           is_polling_loop(code.substr(compound.whole.begin, compound.whole.end - compound.whole.begin));
  });
}

}  // namespace

bool polls_through_cache(isa::SiteId load) {
  // One launch runs at a time, perhaps while the process exits.
  static auto* const known = new std::vector<std::optional<bool>>;
  if (load >= known->size()) known->resize(load + 1);
  std::optional<bool>& polls = (*known)[load];
  if (!polls) polls = stands_in_polling_loop(line_of(load));
  return *polls;
}

}  // namespace aivsim::checker
