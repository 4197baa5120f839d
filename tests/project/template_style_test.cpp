#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

/// The last elements of the list are 4 and 8, and y starts at 1000.
std::string write_list_sum(const Workspace& workspace, const std::string& dtype, int expected,
                           const std::string& tables) {
  return workspace.write("launch.toml",
                         fmt::format(R"(project = "{0}"
arg = [
  {{name = "list", dtype = "{1}", shape = [5], fill = "index"}},
  {{name = "list", dtype = "{1}", shape = [9], fill = "index"}},
  {{name = "y", dtype = "{1}", shape = [1], fill = 1000, output = true, expect_formula = "{2}"}},
]
[attrs]
{3})",
                                     (source_dir() / "tests/project/Keyed").string(), dtype, expected, tables));
}

TEST_CASE("The key picks the entry's instance, and a plain struct is reported by its fields") {
  const Workspace workspace;
  const Simulated run = simulate(workspace, {write_list_sum(workspace, "int32", -36, "tile = 1024\nnegate = true")});
  INFO(run.errors);
  CHECK(run.status == 0);
  const Json launch = run.report["launches"][0];
  CHECK(launch["tiling_key"].integer() == (3 | 1 << 8 | 1 << 10));
  CHECK(launch["tiling"].dump() == Json::parse(R"({"count": 2, "negate": true, "order": -1,
      "limits": {"lowest": -3, "scale": 1}, "table": [[1, 2], [3, 4]], "ubBytes": 196352})")
                                       .dump());
}

TEST_CASE("The fields of a plain struct can be overridden") {
  const Workspace workspace;
  const std::string tables = "tile = 1024\nnegate = true\n[tiling]\ncount = 1\nlimits.scale = 0.5";
  const Simulated run = simulate(workspace, {write_list_sum(workspace, "int32", 1000 - 512 - 4, tables)});
  INFO(run.errors);
  CHECK(run.status == 0);
}

TEST_CASE("A key for which the device has no kernel is refused") {
  const auto [attributes, cause] = GENERATE(table<std::string, std::string>({
      {"tile = 1024", "means Element = float, tile = 1024, negate = 0; no ASCENDC_TPL_ARGS_SEL selects that"},
      {"tile = 512", "ASCENDC_TPL_UINT_DECL does not list 512 for tile"},
      {"", "ListSum needs its attribute tile"},
  }));
  const Workspace workspace;
  const CommandResult result = workspace.aivsim({"run", write_list_sum(workspace, "float32", 0, attributes)});
  INFO(result.errors);
  CHECK(result.status == 2);
  CHECK(contains(result.errors, cause));
}

}  // namespace
}  // namespace aivsim::test
