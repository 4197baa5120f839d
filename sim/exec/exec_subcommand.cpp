#include <cstdlib>

#include "sim/command/subcommand.h"
#include "sim/common/progress.h"
#include "sim/exec/combined_report.h"
#include "sim/exec/descendants.h"
#include "sim/exec/environment.h"
#include "sim/exec/partial_build.h"
#include "sim/exec/toolkit.h"

namespace aivsim::exec {
namespace {

class ExecSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("COMMAND", "After --: any command, with its arguments", misplaced_, 0);
    syntax.program_arguments(command_);
    syntax.list("--project", "DIR", "Install this operator project (op_host, op_kernel) for aclnn calls", projects_);
    syntax.compile_options(for_projects_);
    syntax.list("--only", "PATH", "Of a library that the command builds, compile only this source or folder", only_);
    syntax.list("--leave-out", "PATH", "Do not compile this source or folder; calling into it throws", left_out_);
    syntax.simulation_options(options_);
    syntax.report_options(options_);
    syntax.example("aivsim exec -- bash run.sh -r npu -v Ascend910B4", "build and test a kernel with its own script");
    syntax.example("aivsim exec --project ../AddCustom --html add.html -- bash run.sh", "an aclnn test of an operator");
  }

  int run() override {
    if (command_.empty() || !misplaced_.empty()) {
      throw InputError("exec takes its command after --, as in 'aivsim exec -- bash run.sh'");
    }
    if (projects_.empty() && for_projects_.defines.size() + for_projects_.include_folders.size() != 0) {
      throw InputError("-D and -I are for a --project; a command's own build has its own flags");
    }
    check_options(options_);
    check_outputs(options_.report.outputs(), {command_.begin(), command_.end()});
    std::map<std::string, std::string> variables = toolkit_environment(lay_out_toolkit(install_projects()));
    variables.merge(partial_build_environment(only_, left_out_));
    CombinedReport report(options_);
    variables.merge(report.environment());
    for (const auto& [name, value] : variables) ::setenv(name.c_str(), value.c_str(), 1);

    int status = 0;
    size_t processes_left = 0;
    {
      const InterruptCleanup cleanup([&] {
        end_descendants();
        report.tell_interruption();
      });
      status = run_and_adopt(command_);
      yield_to_interrupt();
      processes_left = await_descendants();
      yield_to_interrupt();
    }
    return report.finish(status, processes_left);
  }

 private:
  aclnn::Package install_projects() const {
    if (projects_.empty()) return {};
    std::vector<project::ProjectSources> sources;
    sources.reserve(projects_.size());
    for (const std::string& folder : projects_)
      sources.push_back({folder, for_projects_.defines, for_projects_.include_folders});
    const ProgressLine progress([] { return "compiling"; });
    return aclnn::build_package(sources);
  }

  std::vector<std::string> command_;
  std::vector<std::string> misplaced_;
  std::vector<std::string> projects_;
  std::vector<std::string> only_;
  std::vector<std::string> left_out_;
  CompileRequest for_projects_;
  SimulationOptions options_;
};

const command::Registration<ExecSubcommand> exec_registration("exec",
                                                              "Run a build or test script, with aivsim as its toolkit");

}  // namespace
}  // namespace aivsim::exec
