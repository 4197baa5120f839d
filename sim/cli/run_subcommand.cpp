#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/cli/run_program.h"
#include "sim/cli/subcommand.h"

namespace aivsim::cli {
namespace {

class RunSubcommand : public Subcommand {
 public:
  void declare(Syntax& syntax) override {
    syntax.inputs("INPUT", "Ascend C sources with a main (.asc, .cpp, .cc), or one launch file (.toml)", inputs_, 1);
    syntax.program_arguments(arguments_);
    syntax.compile_options(request_);
    syntax.simulation_options(options_);
    syntax.report_options(options_);
    syntax.example("aivsim run add.asc", "run a program and report on its kernels");
    syntax.example("aivsim run kernel.cpp main.cpp -DTILE=512 -- input.bin", "several sources, a macro, an argument");
    syntax.example("aivsim run add.asc --advise --html add.html", "look for lost time, and draw the pipeline");
  }

  int run() override {
    request_.sources.assign(inputs_.begin(), inputs_.end());
    run_program(request_, options_, arguments_);
  }

 private:
  std::vector<std::string> inputs_;
  std::vector<std::string> arguments_;
  CompileRequest request_;
  SimulationOptions options_;
};

const Registration<RunSubcommand> run_registration("run", "Compile and run a program or a launch file, and report");

}  // namespace
}  // namespace aivsim::cli
