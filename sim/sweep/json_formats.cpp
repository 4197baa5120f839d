#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/launch/messages.h"
#include "sim/sweep/edges.h"
#include "sim/sweep/formats.h"
#include "sim/sweep/problems.h"
#include "sim/sweep/ranking.h"

namespace aivsim::sweep {
namespace {

using Json = nlohmann::ordered_json;
using launch::reject;

Json params_of(const Results& results, const Point& point, Settings which = Settings::all) {
  Json params = Json::object();
  for (size_t at = 0; at < results.names.size(); ++at) {
    if (!results.includes(which, at)) continue;
    std::visit([&](const auto& value) { params[results.names[at]] = value; }, point.values[at]);
    // JSON has no infinity, and a string is read back as what it spells.
    Json& written = params[results.names[at]];
    if (written.is_number_float() && !std::isfinite(written.get<double>()))
      written = launch::value_text(point.values[at]);
  }
  return params;
}

Json reference_to(const Results& results, const Point* point) {
  return point != nullptr ? Json{{"params", params_of(results, *point)}} : Json();
}

Json point_json(const Results& results, const Point& point) {
  return {{"params", params_of(results, point)},
          {"status", name_of(point.status)},
          {"codes", point.codes},
          {"task_us", point.task_us},
          {"kind", point.kind},
          {"typical_error", point.typical_error},
          {"ub_bytes", point.ub_bytes},
          {"block_dim", point.block_dim},
          {"rank", point.rank != 0 ? Json(point.rank) : Json()},
          {"compared", point.compared},
          {"message", point.message},
          {"command", point.command},
          {"index", point.index},
          {"problem", point.problem},
          {"declined", point.declined}};
}

/// Adds "best" and "problems".
void add_verdicts(const Results& results, Json& document) {
  const std::vector<Problem> problems = problems_in(results);
  document["best"] = reference_to(results, problems.size() == 1 ? problems[0].best() : nullptr);
  if (const auto best = problems.size() > 1 ? best_over_all(results) : std::nullopt) {
    document["best"] = {{"params", params_of(results, *best->point, Settings::of_tiling)},
                        {"mean_ratio", best->mean_ratio},
                        {"worst_ratio", best->worst_ratio}};
  }
  Json& list = document["problems"] = Json::array();
  for (const Problem& problem : problems) {
    list.push_back({{"problem", problem.points[0].problem},
                    {"params", params_of(results, problem.points[0], Settings::of_problem)},
                    {"best", reference_to(results, problem.best())}});
  }
}

/// An object in a sweep's JSON file, whose complaints say which member is at fault.
class StoredObject {
 public:
  StoredObject(const Json& object, std::string place) : object_(object), place_(std::move(place)) {
    if (!object.is_object()) reject(place_, "it is not a JSON object");
  }

  const Json& member(const std::string& key, bool (Json::*is_right)() const noexcept, const char* wanted) const {
    const auto found = object_.find(key);
    if (found == object_.end())
      reject(place_, "\"{}\" is missing; --merge reads what `aivsim sweep --json` wrote", key);
    if (!((*found).*is_right)()) reject(place_, "\"{}\" is not {}", key, wanted);
    return *found;
  }

  bool has(const std::string& key) const { return object_.contains(key); }
  std::string text(const std::string& key) const { return member(key, &Json::is_string, "a string"); }
  bool flag(const std::string& key) const { return member(key, &Json::is_boolean, "true or false"); }
  StoredObject object(const std::string& key) const { return {member(key, &Json::is_object, "an object"), place_}; }

  double amount(const std::string& key) const {
    const double value = member(key, &Json::is_number, "a number");
    if (value < 0) reject(place_, "\"{}\" is negative", key);
    return value;
  }

  uint64_t count(const std::string& key) const {
    const auto whole = launch::whole_of(amount(key));
    if (!whole) reject(place_, "\"{}\" is not a whole number", key);
    return *whole;
  }

  std::vector<std::string> texts(const std::string& key) const {
    const Json& list = member(key, &Json::is_array, "a list");
    if (!std::all_of(list.begin(), list.end(), [](const Json& item) { return item.is_string(); })) {
      reject(place_, "\"{}\" is not a list of strings", key);
    }
    return list;
  }

  Value value(const std::string& key) const {
    const Json& held = member(key, &Json::is_primitive, "a single value");
    if (held.is_null()) reject(place_, "\"{}\" is null", key);
    return launch::parse_value(held.is_string() ? held.get<std::string>() : held.dump(), true);
  }

  const std::string& place() const { return place_; }

 private:
  const Json& object_;
  std::string place_;
};

Point parse_point(const StoredObject& stored, const std::vector<std::string>& names) {
  Point point;
  for (const std::string& name : names) point.values.push_back(stored.object("params").value(name));
  const size_t status =
      std::find(status_names.begin(), status_names.end(), stored.text("status")) - status_names.begin();
  if (status == status_names.size()) reject(stored.place(), "unknown status \"{}\"", stored.text("status"));
  point.status = static_cast<Status>(status);
  point.codes = stored.texts("codes");
  point.task_us = stored.amount("task_us");
  point.ub_bytes = stored.count("ub_bytes");
  point.block_dim = stored.count("block_dim");
  point.compared = stored.flag("compared");
  point.message = stored.text("message");
  point.command = stored.text("command");
  point.index = stored.count("index");
  if (stored.has("problem")) point.problem = stored.text("problem");
  if (stored.has("kind")) point.kind = stored.text("kind");
  if (stored.has("typical_error")) point.typical_error = stored.amount("typical_error");
  point.declined = stored.has("declined") ? stored.flag("declined") : point.status == Status::not_run;
  return point;
}

void note_findings(const Json& findings, Point& point) {
  for (const Json& finding : findings) {
    if (finding.value("allowed", false)) continue;
    const std::string code = finding.at("code");
    if (std::find(point.codes.begin(), point.codes.end(), code) == point.codes.end()) point.codes.push_back(code);
    if (finding.at("severity") == "error" && point.message.empty()) point.message = finding.at("message");
  }
}

void note_outputs(const Json& outputs, RunReport& report) {
  for (const Json& output : outputs) {
    report.tile_elements.insert(output.at("largest_write").get<int64_t>());
    if (output.at("status") == "not-compared") report.point.compared = false;
    if (!output.contains("wrong") || !report.point.message.empty()) continue;
    const Json& wrong = output.at("wrong");
    report.point.message =
        fmt::format("{}[{}] is {}, expected {}", output.at("name").get<std::string>(), wrong.at("first").dump(),
                    wrong.at("value").get<std::string>(), wrong.at("expected").get<std::string>());
  }
}

void note_tile_fields(const Json& tiling, std::set<int64_t>& tiles) {
  for (const auto& field : tiling.items()) {
    if (field.value().is_object()) note_tile_fields(field.value(), tiles);
    if (field.value().is_number_integer() && names_tile_size(field.key())) tiles.insert(field.value().get<int64_t>());
  }
}

void note_launch(const Json& launch, RunReport& report) {
  Point& point = report.point;
  point.task_us = launch.at("task_us");
  if (launch.contains("accuracy")) {
    point.kind = launch.at("accuracy").at("kind");
    point.typical_error = launch.at("accuracy").at("typical_error");
  }
  point.block_dim = launch.at("block_dim");
  for (const Json& core : launch.at("cores"))
    point.ub_bytes = std::max(point.ub_bytes, core.at("ub_bytes").get<uint64_t>());
  note_findings(launch.at("findings"), point);
  if (launch.contains("outputs")) note_outputs(launch.at("outputs"), report);
  if (launch.contains("code")) report.code = launch.at("code").get<CodeDigests>();
  if (launch.contains("tiling")) note_tile_fields(launch.at("tiling"), report.tile_elements);
}

}  // namespace

std::string json_of(const Results& results) {
  Json points = Json::array();
  for (const Point& point : results.points) points.push_back(point_json(results, point));
  Json document{{"schema", 1},
                {"launch", results.launch_file},
                {"chip", results.chip},
                {"l2", results.l2},
                {"varied", results.names},
                {"edges", results.edges},
                {"fingerprint", results.fingerprint},
                {"shard", {{"index", results.shard.index}, {"count", results.shard.count}}},
                {"tie_margin", least_tie_margin},
                {"notes", results.notes},
                {"problem_names", results.problem_names},
                {"code", results.code},
                {"points", points}};
  add_verdicts(results, document);
  if (results.edges) document["smallest_failing"] = reference_to(results, smallest_failing(results));
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Results parse_results(std::string_view json, const std::string& file) {
  Json document;
  try {
    document = Json::parse(json);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    reject(file, "not valid JSON:{}", cause.substr(cause.find(']') + 1));
  }
  const StoredObject stored(document, file);
  if (stored.count("schema") != 1) reject(file, "this aivsim reads schema 1, not {}", stored.count("schema"));
  const Json& points = stored.member("points", &Json::is_array, "a list");
  Results results{stored.text("launch"),
                  stored.text("chip"),
                  stored.text("l2"),
                  stored.texts("varied"),
                  stored.flag("edges"),
                  stored.text("fingerprint"),
                  {stored.object("shard").count("index"), stored.object("shard").count("count")},
                  stored.texts("notes"),
                  {}};
  if (stored.has("problem_names")) results.problem_names = stored.texts("problem_names");
  if (stored.has("code")) {
    for (const auto& source : stored.member("code", &Json::is_object, "an object").items()) {
      results.code[source.key()] = stored.object("code").text(source.key());
    }
  }
  if (results.names.empty()) reject(file, "\"varied\" is empty");
  if (results.shard.index < 1 || results.shard.index > results.shard.count)
    reject(file, "its \"shard\" is out of range");
  std::set<size_t> indices;
  for (const Json& point : points) {
    const std::string place = fmt::format("{}: point {}", file, results.points.size() + 1);
    results.points.push_back(parse_point({point, place}, results.names));
    if (!indices.insert(results.points.back().index).second) reject(place, "it repeats an earlier point");
  }
  return results;
}

std::optional<RunReport> parse_run_report(std::string_view json) {
  try {
    const Json document = Json::parse(json);
    RunReport report;
    if (!document.at("program_exit").is_null()) report.program_exit = document.at("program_exit").get<int>();
    note_findings(document.at("findings"), report.point);
    for (const Json& launch : document.at("launches")) note_launch(launch, report);
    return report;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace aivsim::sweep
