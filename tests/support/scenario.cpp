#include "tests/support/scenario.h"

#include <sstream>

namespace aivsim::test {

std::set<int64_t> lines_tagged(const std::filesystem::path& source, const std::string& tag) {
  std::set<int64_t> numbers;
  std::istringstream lines(read_file(source));
  int64_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.find("[" + tag + "]", line.find("//")) != std::string::npos) numbers.insert(number);
  }
  if (numbers.empty()) throw std::runtime_error(source.string() + " has no line tagged " + tag);
  return numbers;
}

std::string place_tagged(const std::filesystem::path& source, const std::string& tag) {
  return source.filename().string() + ":" + std::to_string(*lines_tagged(source, tag).begin());
}

bool is_at(const Json& place, const std::filesystem::path& source, const std::string& tag) {
  return std::filesystem::path(place["file"].text()).filename() == source.filename() &&
         lines_tagged(source, tag).contains(place["line"].integer());
}

Simulated run_scenario(const std::filesystem::path& source, const std::string& name, std::vector<std::string> options) {
  options.insert(options.end(), {source, "--", name});
  return simulate(Workspace(), std::move(options));
}

}  // namespace aivsim::test
