#include "sim/command/subcommand.h"

namespace aivsim::command {
namespace {

void declare_rows(Syntax& syntax, std::span<const OptionRow> rows, SimulationOptions& options) {
  for (const OptionRow& row : rows) {
    if (row.value_name == nullptr) {
      syntax.flag(row.name, row.help, [&] { row.apply(options, ""); });
    } else {
      syntax.option(row.name, row.value_name, row.help, [&](const std::string& value) { row.apply(options, value); });
    }
  }
}

}  // namespace

void Syntax::text(const std::string& names, const std::string& value_name, const std::string& help,
                  std::string& value) {
  option(names, value_name, help, [&](const std::string& given) { value = given; });
}

void Syntax::list(const std::string& names, const std::string& value_name, const std::string& help,
                  std::vector<std::string>& values) {
  option(names, value_name, help, [&](const std::string& given) { values.push_back(given); });
}

void Syntax::compile_options(CompileRequest& request) {
  list("-D", "NAME[=VALUE]", "Define a macro", request.defines);
  option("-I", "DIR", "Look for headers in this folder too",
         [&](const std::string& folder) { request.include_folders.emplace_back(folder); });
}

void Syntax::simulation_options(SimulationOptions& options) { declare_rows(*this, simulation_option_rows(), options); }

void Syntax::report_options(SimulationOptions& options) { declare_rows(*this, report_option_rows(), options); }

std::vector<SubcommandEntry>& subcommands() {
  static std::vector<SubcommandEntry> entries;
  return entries;
}

}  // namespace aivsim::command
