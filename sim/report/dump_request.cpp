#include "sim/report/dump_request.h"

#include <fmt/core.h>

#include <charconv>

#include "isa/input_error.h"
#include "sim/report/terminal.h"

namespace aivsim::report {

DumpRequest DumpRequest::parse(const std::string& text) {
  const auto refuse = [&](std::string_view why) {
    return InputError(
        fmt::format("--dump: '{}' {}; write for example --dump add.asc:26,block=3,round=5..8", printable(text), why));
  };
  const size_t colon = text.rfind(':');
  if (colon == std::string::npos || colon == 0) throw refuse("names no FILE:LINE");
  DumpRequest request{text, {text.substr(0, colon)}};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, request.place.line);
  if (error != std::errc() || request.place.line < 1 || (stop != end && *stop != ','))
    throw refuse("needs one line, from 1 up");

  for (std::string_view rest(stop, end); !rest.empty();) {
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', 1), rest.size()));
    const std::string_view part = rest.substr(0, rest.find(','));
    rest.remove_prefix(part.size());
    const std::string_view name = part.substr(0, part.find('='));
    if (name != "launch" && name != "block" && name != "round")
      throw refuse("may go on only with launch=, block= and round=");
    const std::optional<NumberRange> range = NumberRange::parse(part.substr(std::min(name.size() + 1, part.size())));
    if (!range || range->first > range->last) throw refuse("needs a whole number N, or a range A..B, A.. or ..B");
    if (name != "block" && range->last == 0) throw refuse("chooses nothing, since launches and rounds count from 1");
    if (name == "launch") request.launches = range;
    if (name == "block") request.blocks = range;
    if (name == "round") request.rounds = *range;
  }
  return request;
}

}  // namespace aivsim::report
