// CMake's launcher for the host's compiler and linker. A source that turns out to be Ascend C goes to aivsim's
// compiler.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "sim/command/subcommand.h"
#include "sim/driver/link_errors.h"
#include "sim/driver/toolchain.h"
#include "sim/driver/unsupported.h"
#include "sim/exec/descendants.h"

namespace aivsim::exec {
namespace {

/// In the #error of the toolkit's kernel_operator.h.
constexpr std::string_view sign_of_device_code = "has Ascend C in it";

bool is_for_device(const std::string& word) {
  return word.starts_with("--launch-headers") || word.starts_with("--cce-") || word.starts_with("--npu-");
}

/// What aivsim lacks, for each of the tool's complaints that comes from that.
std::set<std::string> reasons_in(std::string messages) {
  for (const std::string_view quote : {"‘", "’"}) {
    for (size_t at = 0; (at = messages.find(quote, at)) != std::string::npos;) messages.replace(at, quote.size(), "'");
  }
  std::set<std::string> reasons;
  std::istringstream lines(messages);
  for (std::string line; std::getline(lines, line) && line.find("aivsim: ") == std::string::npos;) {
    const size_t error = line.find("error: ");
    const std::optional<std::string> symbol = undefined_symbol(line);
    auto reason = symbol ? unsupported_symbol_reason(*symbol) : std::nullopt;
    if (!reason && error != std::string::npos) reason = unsupported_reason(line.substr(error + 7), {}, nullptr);
    if (reason) reasons.insert(*reason);
  }
  return reasons;
}

class HostCompiler : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override { syntax.program_arguments(words_); }

  int run() override {
    std::erase_if(words_, [](const std::string& word) { return word.ends_with("/aivsim-launcher"); });
    const auto flags = std::ranges::find_if(words_, [](const std::string& word) { return word.starts_with('-'); });
    if (flags == words_.begin()) throw InputError("host-compiler takes a compiler's command line after --");
    if (std::any_of(words_.begin(), flags, [](const std::string& word) { return word.ends_with("/bisheng"); }))
      become(words_);

    const bool compiles = std::ranges::count(words_, "-c") != 0;
    Words for_aivsim{"/proc/self/exe", "cc", "--as-bisheng"};
    for_aivsim.insert(for_aivsim.end(), flags, words_.end());
    if (compiles && std::ranges::any_of(words_, is_for_device)) become(for_aivsim);

    // A finding in a host call needs the table of lines.
    const auto is_debug_flag = [](const std::string& word) { return word.starts_with("-g"); };
    if (compiles && std::ranges::none_of(words_, is_debug_flag)) words_.emplace_back("-g1");
    const CommandResult result = run_command({.words = words_, .environment = {{"LANGUAGE", "en"}}});
    if (result.status != 0 && result.errors.find(sign_of_device_code) != std::string::npos) become(for_aivsim);
    fmt::print("{}", result.output);
    fmt::print(stderr, "{}", result.errors);
    if (result.status == 0) return 0;
    for (const std::string& reason : reasons_in(result.errors)) fmt::print(stderr, "aivsim: {}\n", reason);
    return result.status;
  }

 private:
  Words words_;
};

const command::Registration<HostCompiler> host_compiler_registration("host-compiler", "");

}  // namespace
}  // namespace aivsim::exec
