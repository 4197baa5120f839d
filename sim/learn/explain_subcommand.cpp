#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/common/plural.h"
#include "sim/explain/explanation.h"
#include "sim/learn/language_option.h"
#include "sim/report/terminal.h"
#include "sim/source/code.h"

namespace aivsim::learn {
namespace {

std::string list_of_codes(Language language) {
  std::string list;
  for (const isa::Code code : isa::all_codes()) {
    list += fmt::format("  {:<20} {:<8} {}", isa::name_of(code), isa::name_of(isa::severity_of(code)),
                        split_lines(explain::explanation_of(code).text.in(language)).front());
  }
  return list;
}

std::string indented(std::string_view text) {
  std::string result;
  for (const std::string& line : split_lines(text)) result += "    " + line;
  return result;
}

Bilingual effect_text(isa::Effect effect) {
  if (effect == isa::Effect::goes_on) return {};
  if (effect == isa::Effect::ends) return {"It ends the launch.\n\n", "它会中止这次启动。\n\n"};
  return {"It ends the launch where the kernel cannot go on.\n\n", "核函数无法继续执行时，它会中止这次启动。\n\n"};
}

Bilingual setting_text(unsigned blocks) {
  if (blocks == 0) {
    return {"Both are host code, and the kernel `copy` reads x and writes z",
            "下面两段都是 Host 侧代码，核函数 `copy` 读 x、写 z"};
  }
  return bilingual("Both kernels run on {0}, in namespace AscendC",
                   "下面两个核函数都以 {1} 个 block 运行，使用命名空间 AscendC", counted(blocks, "block"), blocks);
}

Bilingual page_of(isa::Code code) {
  const explain::Explanation page = explain::explanation_of(code);
  return bilingual("{}[{}]: {}\n{}{}; x and z hold {} floats each.\n\nWrong:\n\n{}\nRight:\n\n{}",
                   "{}[{}]: {}\n{}{}；x 和 z 各有 {} 个元素。\n\n错误写法：\n\n{}\n正确写法：\n\n{}",
                   isa::name_of(isa::severity_of(code)), isa::name_of(code), page.text,
                   effect_text(isa::effect_of(code)), setting_text(page.blocks), explain::example_elements,
                   indented(page.wrong), indented(page.right));
}

class ExplainSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("CODE", "A finding's code; without one, all are listed", names_, 0, 1);
    declare_language(syntax, language_);
    syntax.example("aivsim explain read-after-write", "what it means, with a wrong and a right kernel");
  }

  int run() override {
    if (names_.empty()) {
      fmt::print("{}", list_of_codes(language_));
      return 0;
    }
    const auto code = isa::code_named(names_.front());
    if (!code) {
      throw InputError(fmt::format("no finding is called '{}'; the codes are\n  {}", report::printable(names_.front()),
                                   trimmed(list_of_codes(language_))));
    }
    fmt::print("{}", page_of(*code).in(language_));
    return 0;
  }

 private:
  std::vector<std::string> names_;
  Language language_ = Language::english;
};

const command::Registration<ExplainSubcommand> explain_registration(
    "explain", "Explain a finding, with a wrong and a right kernel");

}  // namespace
}  // namespace aivsim::learn
