#include "sim/cli/run_program.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "isa/input_error.h"
#include "sim/command/sources.h"

namespace aivsim::cli {

void run_program(const CompileRequest& request, const SimulationOptions& options,
                 const std::vector<std::string>& arguments) {
  check_options(options);
  const std::vector<Output> reports = options.report.outputs();
  check_outputs(reports, {arguments.begin(), arguments.end()});
  const std::filesystem::path program = command::build_checked(request, reports).path;

  std::string name = request.sources.front().stem();
  std::vector<char*> words{name.data()};
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  for (const auto& [variable, value] : environment_for(options)) ::setenv(variable.c_str(), value.c_str(), 1);
  std::fflush(nullptr);
  ::execv(program.c_str(), words.data());
  throw InputError(
      fmt::format("cannot start {}: {}; name another folder in AIVSIM_CACHE", program.string(), std::strerror(errno)));
}

}  // namespace aivsim::cli
