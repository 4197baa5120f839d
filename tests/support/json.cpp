#include "tests/support/json.h"

#include <nlohmann/json.hpp>

namespace aivsim::test {
namespace {

const nlohmann::json& value_of(const std::shared_ptr<const void>& node) {
  return *static_cast<const nlohmann::json*>(node.get());
}

}  // namespace

Json Json::parse(const std::string& text) {
  return Json(std::make_shared<nlohmann::json>(nlohmann::json::parse(text)));
}

Json Json::operator[](const std::string& key) const { return Json({node_, &value_of(node_).at(key)}); }
Json Json::operator[](size_t index) const { return Json({node_, &value_of(node_).at(index)}); }
bool Json::has(const std::string& key) const { return value_of(node_).contains(key); }
bool Json::is_null() const { return value_of(node_).is_null(); }
size_t Json::size() const { return value_of(node_).size(); }

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  for (const nlohmann::json& item : value_of(node_)) items.push_back(Json({node_, &item}));
  return items;
}

std::string Json::text() const { return value_of(node_).get<std::string>(); }
double Json::number() const { return value_of(node_).get<double>(); }
int64_t Json::integer() const { return value_of(node_).get<int64_t>(); }
std::string Json::dump() const { return value_of(node_).dump(); }

std::vector<Json> Simulated::findings() const {
  std::vector<Json> all = report["findings"].items();
  for (const Json& launch : report["launches"].items()) {
    for (const Json& finding : launch["findings"].items()) all.push_back(finding);
  }
  return all;
}

std::vector<std::string> Simulated::codes() const {
  std::vector<std::string> codes;
  for (const Json& finding : findings()) codes.push_back(finding["code"].text());
  return codes;
}

Simulated simulate(const Workspace& workspace, std::vector<std::string> arguments) {
  const char* const file = "report.json";
  std::filesystem::remove(workspace.path() / file);
  arguments.insert(arguments.begin(), {"run", "--json", file});
  const CommandResult result = workspace.aivsim(std::move(arguments));
  if (!workspace.has(file)) throw std::runtime_error("no report was written:\n" + result.errors);
  return {result, Json::parse(workspace.read(file))};
}

}  // namespace aivsim::test
