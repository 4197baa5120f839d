// Reads JSON reports. The parser is slow to compile, so tests see only this view of it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/workspace.h"

namespace aivsim::test {

/// Throws on a missing member or a wrong type.
class Json {
 public:
  static Json parse(const std::string& text);

  Json operator[](const std::string& key) const;
  Json operator[](size_t index) const;
  bool has(const std::string& key) const;
  bool is_null() const;
  size_t size() const;
  /// An array's elements or an object's values.
  std::vector<Json> items() const;

  std::string text() const;
  double number() const;
  int64_t integer() const;
  std::string dump() const;

 private:
  explicit Json(std::shared_ptr<const void> node) : node_(std::move(node)) {}

  std::shared_ptr<const void> node_;
};

struct Simulated : CommandResult {
  Json report;

  /// Those of host calls, then those of each launch.
  std::vector<Json> findings() const;
  std::vector<std::string> codes() const;
};

/// `aivsim run ARGUMENTS` with a JSON report. Throws with the command's messages if none is written.
Simulated simulate(const Workspace& workspace, std::vector<std::string> arguments);

}  // namespace aivsim::test
