#include <algorithm>

#include "isa/input_error.h"
#include "sim/cli/run_program.h"
#include "sim/command/subcommand.h"
#include "sim/launch/run.h"

namespace aivsim::cli {
namespace {

class RunSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("INPUT", "Ascend C sources with a main (.asc, .cpp, .cc), or one launch file (.toml)", inputs_, 1);
    syntax.program_arguments(arguments_);
    syntax.compile_options(request_);
    syntax.option(
        "--param", "NAME=VALUE", "Override an entry of a launch file's [params]",
        [this](const std::string& text) { parameters_.push_back(launch::parse_assignment("--param", text)); });
    syntax.flag("--no-save", "Ignore `save` in a launch file", [this] { save_ = false; });
    syntax.simulation_options(options_);
    syntax.report_options(options_);
    syntax.example("aivsim run add.asc", "run a program and report on its kernels");
    syntax.example("aivsim run kernel.cpp main.cpp -DTILE=512 -- input.bin", "several sources, a macro, an argument");
    syntax.example("aivsim run add.asc --advise --html add.html", "look for lost time, and draw the pipeline");
    syntax.example("aivsim run launch.toml --param n=8195", "a kernel or an operator project without a main");
  }

  int run() override {
    if (std::any_of(inputs_.begin(), inputs_.end(), launch::is_launch_file)) {
      if (inputs_.size() > 1 || !arguments_.empty()) {
        throw InputError("a launch file stands alone, without sources or program arguments");
      }
      return launch::run_launch_file({inputs_.front(), parameters_, request_, options_, save_});
    }
    if (!parameters_.empty()) throw InputError("--param needs a launch file");
    request_.sources.assign(inputs_.begin(), inputs_.end());
    run_program(request_, options_, arguments_);
  }

 private:
  std::vector<std::string> inputs_;
  std::vector<std::string> arguments_;
  CompileRequest request_;
  SimulationOptions options_;
  std::vector<launch::Parameter> parameters_;
  bool save_ = true;
};

const command::Registration<RunSubcommand> run_registration("run",
                                                            "Compile and run a program or a launch file, and report");

}  // namespace
}  // namespace aivsim::cli
