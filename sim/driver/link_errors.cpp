#include "sim/driver/link_errors.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "sim/common/text.h"
#include "sim/driver/unsupported.h"

namespace aivsim {
namespace {

struct Duplicate {
  std::string symbol;
  /// Each as FILE:LINE.
  std::vector<std::string> places;
};

/// lld follows each symbol with lines such as `>>> defined at add.h:3 (src/add.h:3)`.
std::vector<Duplicate> duplicates_in(const std::string& messages) {
  constexpr std::string_view heading = "duplicate symbol: ", definition = ">>> defined at ";
  std::vector<Duplicate> duplicates;
  std::istringstream stream(messages);
  for (std::string line; std::getline(stream, line);) {
    if (const size_t at = line.find(heading); at != std::string::npos) {
      duplicates.push_back({line.substr(at + heading.size())});
    } else if (line.starts_with(definition) && !duplicates.empty()) {
      const std::string place = line.substr(definition.size());
      // Without debug information it names a place in the object file.
      if (place.find(":(") != std::string::npos) continue;
      duplicates.back().places.push_back(place.substr(0, place.find(" (", place.find(':'))));
    }
  }
  return duplicates;
}

std::string explain(const Duplicate& duplicate) {
  const auto& [symbol, places] = duplicate;
  if (places.size() < 2) return symbol + " is defined twice";
  if (places[0] != places[1]) return fmt::format("{}: {} is defined here and at {}", places[0], symbol, places[1]);
  return fmt::format("{}: {} is defined in each source that includes this file; mark it `inline`", places[0], symbol);
}

}  // namespace

std::optional<std::string> undefined_symbol(const std::string& line) {
  for (const std::string_view opening : {"undefined symbol: ", "undefined reference to `"}) {
    const size_t at = line.find(opening);
    if (at == std::string::npos) continue;
    const std::string name = line.substr(at + opening.size());
    return name.ends_with('\'') ? name.substr(0, name.size() - 1) : name;
  }
  return std::nullopt;
}

std::string explain_link_errors(const std::vector<std::filesystem::path>& sources, const std::string& messages) {
  std::set<std::string> missing;
  std::istringstream stream(messages);
  for (std::string line; std::getline(stream, line);) {
    if (const auto symbol = undefined_symbol(line)) missing.insert(*symbol);
  }
  const std::string first = sources.front();
  if (missing.contains("__gxx_personality_v0")) return "AIVSIM_CXX names a C compiler; name clang++ or g++";
  if (missing.contains("main") || missing.contains("__real_main")) {
    return fmt::format(
        "{0} has no main: name the file that has it too, or run the kernel from a launch file ('aivsim init {0}')",
        first);
  }
  std::string causes;
  for (const std::string& symbol : missing) {
    constexpr std::string_view kernel_prefix = "aivsim_call_";
    causes += symbol.starts_with(kernel_prefix)
                  ? "\nno source defines the kernel " + symbol.substr(kernel_prefix.size())
                  : "\n" + unsupported_symbol_reason(symbol).value_or("no source defines " + symbol);
  }
  for (const Duplicate& duplicate : duplicates_in(messages)) causes += "\n" + explain(duplicate);
  if (causes.empty()) causes = "\n" + without_last_newlines(messages);
  return "cannot link " + first + causes;
}

}  // namespace aivsim
