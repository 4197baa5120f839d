// Reads the findings of a JSON report.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/report/quote.h"
#include "sim/runtime/accept/baseline.h"

namespace aivsim {
namespace {

FindingTraits::Side stored_side(const nlohmann::json& place) {
  return {report::file_name(place.at("file").get<std::string>()), place.at("line"), place.at("pipe"),
          place.value("api", ""), statement_of(place.value("text", ""))};
}

/// Nearly all of a report with many launches is their timing.
bool is_needed(int depth, nlohmann::json::parse_event_t event, const nlohmann::json& key) {
  constexpr int depth_in_launch = 3;
  const bool is_timing = key == "cores" || key == "buffers" || key == "stalls" || key == "critical_path";
  return event != nlohmann::json::parse_event_t::key || depth != depth_in_launch || !is_timing;
}

}  // namespace

std::vector<FindingTraits> read_baseline(const std::filesystem::path& report) {
  std::vector<FindingTraits> known;
  std::set<std::pair<FindingTraits, std::string>> seen;
  const auto add = [&](const nlohmann::json& findings, const std::string& kernel) {
    for (const nlohmann::json& finding : findings) {
      FindingTraits traits{finding.at("code"), kernel, stored_side(finding.at("at"))};
      if (finding.contains("other")) traits.other = stored_side(finding["other"]);
      if (seen.emplace(traits, finding["at"]["file"]).second) known.push_back(std::move(traits));
    }
  };
  const std::string lead = fmt::format("--baseline: {} is not a report that --json wrote", report.string());
  try {
    const auto document = nlohmann::json::parse(read_file(report), is_needed);
    if (document.at("schema") != 1) throw InputError(lead + " in this version of aivsim");
    add(document.at("findings"), "");
    for (const nlohmann::json& launch : document.at("launches")) add(launch.at("findings"), launch.at("kernel"));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("{}: {}", lead, what.substr(what.find(' ') + 1, 200)));
  }
  return known;
}

}  // namespace aivsim
