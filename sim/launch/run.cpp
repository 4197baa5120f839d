#include "sim/launch/run.h"

#include <algorithm>
#include <cstdio>

#include "sim/common/outputs.h"
#include "sim/common/progress.h"
#include "sim/launch/code_digests.h"
#include "sim/launch/constants.h"
#include "sim/launch/execution.h"
#include "sim/launch/messages.h"
#include "sim/runtime/simulation.h"

namespace aivsim::launch {
namespace {

namespace fs = std::filesystem;

LaunchFile load_for_run(const RunRequest& request) {
  LaunchFile file = load_launch_file(request.path, request.overrides);
  for (const std::string& define : request.compile.defines) {
    const std::string prefix = define.substr(0, define.find('=')) + "=";
    std::erase_if(file.defines, [&](const std::string& own) { return own.starts_with(prefix); });
    file.defines.push_back(define);
  }
  const auto& folders = request.compile.include_folders;
  file.include_folders.insert(file.include_folders.begin(), folders.begin(), folders.end());
  return file;
}

void check_outputs_of(const RunRequest& request, const LaunchFile& file, const std::vector<Operand>& operands,
                      const std::set<fs::path>& compiled = {}) {
  std::vector<Output> outputs = request.options.report.outputs();
  for (const Operand& operand : operands) {
    const auto& save = operand.spec.save;
    if (!request.save || !save) continue;
    outputs.push_back({save->path, save->is_npy() ? OutputKind::npy : OutputKind::raw_data, save->place});
  }
  std::vector<fs::path> inputs = file.input_files();
  inputs.insert(inputs.end(), compiled.begin(), compiled.end());
  inputs.insert(inputs.end(), {request.options.chip, request.options.report.baseline_file});
  check_outputs(outputs, inputs);
}

Simulation& start_simulation(SimulationOptions options, const LaunchFile& file) {
  options.run.auto_sync = options.run.auto_sync && file.auto_sync;
  options.report.allow.insert(options.report.allow.end(), file.allow.begin(), file.allow.end());
  return Simulation::start(options);
}

/// Does the quick checks first, so that a bad file is refused before anything is compiled or computed.
Kernel prepare_kernel(const RunRequest& request, const LaunchFile& file, std::vector<Operand>& operands,
                      uint64_t chip_bytes) {
  const ProgressLine progress([] { return "preparing the launch"; });
  check_reference(file);
  check_room(operands, chip_bytes);
  fill_operands(operands);
  if (file.project.empty()) {
    compute_expected(operands, formula_constants(file, {}));
    return kernel_from_sources(file, request.compile.replaced_files);
  }
  check_formulas(operands);
  Kernel kernel = kernel_from_project(file, request.compile.replaced_files, operands);
  check_room(operands, chip_bytes);
  fill_operands(operands);
  compute_expected(operands, formula_constants(file, kernel.attributes));
  return kernel;
}

}  // namespace

bool is_launch_file(const fs::path& path) { return lower_case(path.extension()) == ".toml"; }

int run_launch_file(const RunRequest& request) {
  const LaunchFile file = load_for_run(request);
  for (const std::string& warning : file.warnings) fmt::print(stderr, "warning: {}\n", warning);
  std::vector<Operand> operands = operands_of(file);
  check_outputs_of(request, file, operands);
  Simulation& simulation = start_simulation(request.options, file);
  Kernel kernel = prepare_kernel(request, file, operands, simulation.chip().gm().capacity());
  check_outputs_of(request, file, operands, kernel.files_read);
  if (!request.options.report.json_file.empty()) {
    kernel.json_members.push_back("\"code\": " + code_digests_json(kernel.files_read, file.path));
  }
  std::fputs((kernel.log + kernel.preface).c_str(), stderr);
  if (!file.reference.empty()) run_reference(file, operands, params_json(file, kernel.attributes));

  Execution execution(simulation, kernel, operands);
  const bool completed = execution.run();
  const std::vector<Outcome>& outcomes = execution.outcomes();
  const bool differs = std::any_of(outcomes.begin(), outcomes.end(), [](const auto& one) { return one.differs(); });
  if (!completed) return simulation.finish(differs ? 1 : 0, "");
  std::string verdicts;
  for (const Outcome& outcome : outcomes) verdicts += outcome.text(operands);
  const int status = simulation.finish(differs ? 1 : 0, verdicts);
  for (const Outcome& outcome : outcomes) {
    if (const auto& save = outcome.output().spec.save; save && request.save) save->write(outcome.result());
  }
  return status;
}

}  // namespace aivsim::launch
