#include "sim/compare/stored_report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/report/quote.h"
#include "sim/report/terminal.h"

namespace aivsim::compare {
namespace {

using Json = nlohmann::json;

std::string shown(const Json& object, const char* key) { return report::printable(object.at(key).get<std::string>()); }

class ReportReader {
 public:
  /// Takes each launch out of the document as soon as it is parsed, since a report can have very many.
  bool keeps(int depth, Json::parse_event_t event, const Json& value) {
    if (depth == 1 && event == Json::parse_event_t::key) in_launches_ = value == "launches";
    if (!in_launches_ || depth != 2 || event != Json::parse_event_t::object_end) return true;
    add_launch(value);
    return false;
  }

  StoredReport finish(const Json& document) {
    add_findings(document.at("findings"));
    report_.conditions =
        fmt::format("{} at {} MHz, L2 {}{}{}", shown(document, "chip"), document.at("clock_mhz").get<double>(),
                    shown(document, "l2"), document.value("auto_sync", true) ? "" : ", no auto-sync",
                    document.contains("jitter") ? ", with jitter" : "");
    report_.has_failed = document.at("program_exit") != 0;
    return std::move(report_);
  }

 private:
  StoredLine line_in(const Json& place) {
    report_.has_texts |= place.contains("text");
    return {report::file_name(place.at("file").get<std::string>()), place.at("line"),
            report::printable(place.value("text", ""))};
  }

  void add_findings(const Json& findings) {
    for (const Json& finding : findings) {
      const Json& at = finding.at("at");
      if (finding.contains("follows") || !seen_.emplace(finding.at("code"), at.at("file"), at.at("line")).second)
        continue;
      const std::string message = finding.at("message");
      report_.findings.push_back({shown(finding, "code"),
                                  finding.value("allowed", false) ? "allowed" : shown(finding, "severity"),
                                  report::printable(message.substr(0, message.find('\n'))), line_in(at)});
    }
  }

  void add_launch(const Json& stored) {
    StoredLaunch launch{shown(stored, "kernel"), stored.at("block_dim"), stored.at("task_us"), stored.at("completed")};
    if (stored.contains("verdict")) {
      launch.bound = shown(stored["verdict"], "bound");
      launch.verdict = shown(stored["verdict"], "message");
    }
    for (const Json& core : stored.at("cores")) {
      if (core.at("id") != stored.at("slowest_core")) continue;
      launch.cycles = core.at("cycles");
      launch.ub_bytes = core.at("ub_bytes");
      for (const isa::Pipe pipe : isa::all_pipes) {
        launch.busy[isa::index_of(pipe)] = core.at("pipes").at(std::string(isa::name_of(pipe))).at("busy");
      }
    }
    for (const Json& row : stored.at("critical_path")) {
      const StoredLine line = line_in(row);
      const auto known = std::ranges::find_if(
          launch.path, [&](auto& each) { return each.line == line.line && each.file == line.file; });
      (known != launch.path.end() ? *known : launch.path.emplace_back(PathLine{line})).cycles +=
          row.at("cycles").get<int64_t>();
    }
    add_findings(stored.at("findings"));
    report_.launches.push_back(std::move(launch));
  }

  StoredReport report_;
  bool in_launches_ = false;
  std::set<std::tuple<std::string, std::string, int>> seen_;
};

}  // namespace

StoredReport StoredReport::read(const std::filesystem::path& path) {
  const std::string lead = fmt::format("{} is not a report that --json wrote", report::printable(path.string()));
  ReportReader reader;
  try {
    const Json document = Json::parse(read_file(path), [&](int depth, Json::parse_event_t event, Json& value) {
      return reader.keeps(depth, event, value);
    });
    if (document.at("schema") != 1) throw InputError(lead + " in this version of aivsim");
    if (!document.at("launches").is_array()) throw InputError(lead + ": its launches are no list");
    return reader.finish(document);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("{}: {}", lead, report::printable(what.substr(what.find(' ') + 1, 200))));
  }
}

}  // namespace aivsim::compare
