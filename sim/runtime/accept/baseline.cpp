#include "sim/runtime/accept/baseline.h"

#include <algorithm>

#include "sim/report/quote.h"
#include "sim/source/code.h"

namespace aivsim {
namespace {

using Side = FindingTraits::Side;

Side side_of(const FindingPlace& place) {
  return {report::file_name(place.source.file), place.source.line, std::string(isa::name_of(place.pipe)), place.api,
          statement_of(report::cited_text(place.source))};
}

bool may_be_same(const Side& known, const Side& found) {
  const auto agree = [](const std::string& a, const std::string& b) { return a.empty() || b.empty() || a == b; };
  return known.file == found.file && known.pipe == found.pipe && agree(known.api, found.api) &&
         agree(known.statement, found.statement);
}

}  // namespace

std::string statement_of(std::string_view line) {
  // The line may start inside a comment.
  if (const size_t end = line.find("*/"); end < line.find("/*") && end < line.find("//")) line.remove_prefix(end + 2);
  std::string statement = code_only(line);
  std::erase_if(statement, [](unsigned char character) { return std::isspace(character) != 0; });
  return statement;
}

FindingTraits FindingTraits::of(const Finding& finding, const std::string& kernel) {
  return {std::string(isa::name_of(finding.code)), kernel, side_of(finding.at),
          finding.other ? side_of(*finding.other) : Side{}};
}

void Baseline::mark(std::vector<Finding>& findings, const std::string& kernel) {
  // Of findings that look alike, those that have not moved choose first.
  for (const bool on_same_lines : {true, false}) {
    for (Finding& finding : findings) {
      const std::pair found(FindingTraits::of(finding, kernel), finding.at.source.file);
      if (!accepted_.contains(found) && !claim(found.first, on_same_lines)) continue;
      accepted_.insert(found);
      finding.allowed = true;
    }
  }
}

bool Baseline::claim(const FindingTraits& found, bool on_same_lines) {
  const auto known = std::ranges::find_if(unclaimed_, [&](const FindingTraits& each) {
    if (on_same_lines && (each.at.line != found.at.line || each.other.line != found.other.line)) return false;
    return each.code == found.code && each.kernel == found.kernel && may_be_same(each.at, found.at) &&
           may_be_same(each.other, found.other);
  });
  if (known == unclaimed_.end()) return false;
  if (known->at.statement.empty() || found.at.statement.empty()) ++approximate_matches_;
  unclaimed_.erase(known);
  return true;
}

}  // namespace aivsim
