#include "sim/driver/signatures.h"

#include <sstream>

namespace aivsim {
namespace {

ValueLayout read_value(std::istream& words) {
  ValueLayout value;
  words >> value.name >> value.kind >> value.offset >> value.bytes >> value.length;
  for (std::string word; words >> word && word == "value";) value.members.push_back(read_value(words));
  return value;
}

}  // namespace

std::vector<EntrySignature> read_signatures(const std::string& lines) {
  std::vector<EntrySignature> entries;
  std::istringstream words(lines);
  for (std::string word; words >> word;) {
    if (word == "entry") {
      EntrySignature& entry = entries.emplace_back();
      words >> entry.name >> entry.line;
    } else if (word == "parameter" && !entries.empty()) {
      ParameterSignature& parameter = entries.back().parameters.emplace_back();
      words >> parameter.is_pointer >> parameter.is_read >> parameter.is_written;
    } else if (word == "value" && !entries.empty() && !entries.back().parameters.empty()) {
      entries.back().parameters.back().layouts.push_back(read_value(words));
    }
  }
  return entries;
}

}  // namespace aivsim
