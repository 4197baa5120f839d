#include "sim/cli/command_line.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <csignal>

#include "isa/input_error.h"
#include "sim/command/exit_status.h"
#include "sim/command/subcommand.h"
#include "sim/common/interrupt.h"
#include "sim/runtime/simulation.h"

namespace aivsim::cli {
namespace {

/// Shows an option as it is typed, without the parser's notes on how often it may come.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() || option->get_positional() || option->get_expected_min() == 0
               ? ""
               : " " + option->get_type_name();
  }
};

class ParserSyntax : public command::Syntax {
 public:
  explicit ParserSyntax(CLI::App& parser) : parser_(parser) {}

  void flag(const std::string& names, const std::string& help, std::function<void()> given) override {
    parser_.add_flag_callback(names, std::move(given), help);
  }

  void option(const std::string& names, const std::string& value_name, const std::string& help,
              std::function<void(const std::string&)> given) override {
    const auto take = [given = std::move(given)](const CLI::results_t& values) {
      for (const std::string& value : values) given(value);
      return true;
    };
    parser_.add_option(names, take, help)->type_name(value_name)->take_all();
  }

  void inputs(const std::string& name, const std::string& help, std::vector<std::string>& words, size_t least,
              size_t most) override {
    const auto take = [&words, name, most](const CLI::results_t& values) {
      if (values.size() > most) throw InputError(fmt::format("'{}' is one {} too many", values[most], name));
      words = values;
      return true;
    };
    parser_.add_option(name, take, help)->take_all()->allow_extra_args(most > 1)->required(least > 0);
  }

  void program_arguments(std::vector<std::string>& words) override { program_arguments_ = &words; }

  void filter_words(std::function<std::vector<std::string>(const std::vector<std::string>&)> filter) override {
    filter_ = std::move(filter);
  }

  void example(const std::string& command_line, const std::string& purpose) override {
    examples_ += fmt::format("\n  {}\n      {}", command_line, purpose);
    parser_.footer("Examples:" + examples_);
  }

  void parse(std::vector<std::string> words) {
    if (filter_) words = filter_(words);
    const auto dashes = std::find(words.begin(), words.end(), "--");
    if (program_arguments_ != nullptr && dashes != words.end()) {
      program_arguments_->assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    std::reverse(words.begin(), words.end());
    parser_.parse(words);
  }

 private:
  CLI::App& parser_;
  std::vector<std::string>* program_arguments_ = nullptr;
  std::function<std::vector<std::string>(const std::vector<std::string>&)> filter_;
  std::string examples_;
};

std::string overview() {
  std::vector<command::SubcommandEntry> entries = command::subcommands();
  std::erase_if(entries, [](const auto& entry) { return *entry.summary == '\0'; });
  const auto order = [](std::string_view name) { return std::pair(name != "run", name); };
  std::sort(entries.begin(), entries.end(), [&](auto& a, auto& b) { return order(a.name) < order(b.name); });
  std::string text =
      "aivsim runs Ascend C kernels on a model of the Ascend 910B vector core.\n\n"
      "Usage: aivsim COMMAND [OPTIONS]\n\nCommands:\n";
  for (const command::SubcommandEntry& entry : entries) text += fmt::format("  {:9}{}\n", entry.name, entry.summary);
  return text +
         "\nExamples:\n"
         "  aivsim run add.asc      run a program and report on its kernels\n"
         "  aivsim run --help       the options of a command\n"
         "  aivsim --version\n\n"
         "Exit status: 0 no error finding; 1 an error finding; 2 could not run; 3 the program failed.\n";
}

int run_subcommand(const command::SubcommandEntry& entry, const std::vector<std::string>& words) {
  CLI::App parser(entry.summary, fmt::format("aivsim {}", entry.name));
  parser.formatter(std::make_shared<HelpFormatter>());
  parser.get_formatter()->column_width(26);
  ParserSyntax syntax(parser);
  const std::unique_ptr<command::Subcommand> subcommand = entry.make();
  subcommand->declare(syntax);
  try {
    syntax.parse(words);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", parser.help());
    return 0;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see 'aivsim {} --help'", error.what(), entry.name));
  }
  handle_interrupts();
  return subcommand->run();
}

int dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    fmt::print(stderr, "{}", overview());
    return exit_status::not_run;
  }
  const std::string& first = words.front();
  if (first == "help" && words.size() > 1) return dispatch({words[1], "--help"});
  if (first == "--help" || first == "-h" || first == "help" || first == "--version") {
    fmt::print("{}", first == "--version" ? "aivsim " AIVSIM_VERSION "\n" : overview());
    return 0;
  }
  for (const command::SubcommandEntry& entry : command::subcommands()) {
    if (first == entry.name) return run_subcommand(entry, {words.begin() + 1, words.end()});
  }
  const bool is_file = first.find('.') != std::string::npos;
  throw InputError(fmt::format("'{}' is not a command; {}", first,
                               is_file ? fmt::format("try 'aivsim run {}'", first) : "see 'aivsim --help'"));
}

}  // namespace

int run_command_line(const std::vector<std::string>& words) {
  return command::exit_status_of([&] { return dispatch(words); });
}

}  // namespace aivsim::cli
