#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/command/subcommand.h"
#include "sim/common/plural.h"
#include "sim/explain/explanation.h"
#include "sim/report/terminal.h"
#include "sim/source/code.h"

namespace aivsim::explain {
namespace {

/// A page's first line sums it up.
std::string list_of_codes() {
  std::string list;
  for (const isa::Code code : isa::all_codes()) {
    list += fmt::format("  {:<20} {:<8} {}", isa::name_of(code), isa::name_of(isa::severity_of(code)),
                        split_lines(explanation_of(code).text).front());
  }
  return list;
}

std::string indented(std::string_view text) {
  std::string result;
  for (const std::string& line : split_lines(text)) result += "    " + line;
  return result;
}

class ExplainSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("CODE", "A finding's code; without one, all are listed", names_, 0, 1);
    syntax.example("aivsim explain read-after-write", "what it means, with a wrong and a right kernel");
  }

  int run() override {
    if (names_.empty()) {
      fmt::print("{}", list_of_codes());
      return 0;
    }
    const auto code = isa::code_named(names_.front());
    if (!code) {
      throw InputError(fmt::format("no finding is called '{}'; the codes are\n  {}", report::printable(names_.front()),
                                   trimmed(list_of_codes())));
    }
    const Explanation explanation = explanation_of(*code);
    fmt::print("{}[{}]: {}\n", isa::name_of(isa::severity_of(*code)), isa::name_of(*code), explanation.text);
    if (const isa::Effect effect = isa::effect_of(*code); effect != isa::Effect::goes_on) {
      fmt::print("It ends the launch{}.\n\n", effect == isa::Effect::ends ? "" : " where the kernel cannot go on");
    }
    const std::string setting =
        explanation.blocks == 0
            ? "Both are host code, and the kernel `copy` reads x and writes z"
            : fmt::format("Both kernels run on {}, in namespace AscendC", counted(explanation.blocks, "block"));
    fmt::print("{}; x and z hold {} floats each.\n\n", setting, example_elements);
    fmt::print("Wrong:\n\n{}\nRight:\n\n{}", indented(explanation.wrong), indented(explanation.right));
    return 0;
  }

 private:
  std::vector<std::string> names_;
};

const command::Registration<ExplainSubcommand> explain_registration(
    "explain", "Explain a finding, with a wrong and a right kernel");

}  // namespace
}  // namespace aivsim::explain
