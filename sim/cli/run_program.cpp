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
  const std::vector<std::string> reports{options.report.json_file, options.report.html_file, options.report.trace_file};
  command::check_not_overwritten({options.chip}, reports);
  const std::filesystem::path program = command::build_checked(request, reports).path;

  std::string name = request.sources.front().stem();
  std::vector<char*> words{name.data()};
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  ::setenv("AIVSIM_OPTIONS", to_environment(options).c_str(), 1);
  std::fflush(nullptr);
  ::execv(program.c_str(), words.data());
  throw InputError(
      fmt::format("cannot start {}: {}; name another folder in AIVSIM_CACHE", program.string(), std::strerror(errno)));
}

}  // namespace aivsim::cli
