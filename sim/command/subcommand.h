// How a part adds a command to `aivsim`, from its own file:
//
//   class Explain : public command::Subcommand { ... };
//   const command::Registration<Explain> explain_command("explain", "Explain a finding");
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/driver/compiler.h"
#include "sim/runtime/options.h"

namespace aivsim::command {

/// A command's arguments and help. `names` is "--json" or "-o,--output". Targets keep their values unless given.
class Syntax {
 public:
  virtual ~Syntax() = default;

  virtual void flag(const std::string& names, const std::string& help, std::function<void()> given) = 0;
  /// `given` is called for each use, and may throw InputError.
  virtual void option(const std::string& names, const std::string& value_name, const std::string& help,
                      std::function<void(const std::string&)> given) = 0;
  /// The words that belong to no option. Only one call for each command.
  virtual void inputs(const std::string& name, const std::string& help, std::vector<std::string>& words, size_t least,
                      size_t most = SIZE_MAX) = 0;
  /// The words after "--", which are otherwise inputs.
  virtual void program_arguments(std::vector<std::string>& words) = 0;
  /// `filter` sees the words first, and returns those that it leaves to the options.
  virtual void filter_words(std::function<std::vector<std::string>(const std::vector<std::string>&)> filter) = 0;
  virtual void example(const std::string& command_line, const std::string& purpose) = 0;

  /// The last use counts.
  void text(const std::string& names, const std::string& value_name, const std::string& help, std::string& value);
  /// One value for each use.
  void list(const std::string& names, const std::string& value_name, const std::string& help,
            std::vector<std::string>& values);
  /// -D and -I.
  void compile_options(CompileRequest& request);
  /// --chip, --set, --l2, --no-auto-sync, --jitter, --max-cycles, --zero-gm, --advise, --allow and --baseline.
  void simulation_options(SimulationOptions& options);
  /// --json, --html, --trace, --msprof and --window.
  void report_options(SimulationOptions& options);
};

class Subcommand {
 public:
  virtual ~Subcommand() = default;

  virtual void declare(Syntax& syntax) = 0;
  /// Returns the exit status. An InputError is printed, and gives 2.
  virtual int run() = 0;
};

struct SubcommandEntry {
  const char* name;
  /// Empty for one that only aivsim's own scripts call.
  const char* summary;
  std::unique_ptr<Subcommand> (*make)();
};

std::vector<SubcommandEntry>& subcommands();

template <typename T>
struct Registration {
  Registration(const char* name, const char* summary) {
    subcommands().push_back({name, summary, [] { return std::unique_ptr<Subcommand>(std::make_unique<T>()); }});
  }
};

}  // namespace aivsim::command
