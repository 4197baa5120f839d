#include "sim/exec/partial_build.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>
#include <sstream>

#include "sim/command/subcommand.h"
#include "sim/common/files.h"
#include "sim/common/shell_words.h"
#include "sim/common/variable.h"
#include "sim/driver/toolchain.h"
#include "sim/source/tokens.h"

namespace aivsim::exec {
namespace {

namespace fs = std::filesystem;

/// `rules` are paths after '+' for --only, or after '-' for --leave-out.
bool is_left_out(const fs::path& source, const Words& rules) {
  const std::string path = (fs::weakly_canonical(source) / "").string();
  // CMake tries the compiler on sources of its own.
  if (path.find("/CMakeFiles/") != std::string::npos || path.find("/Modules/CMake") != std::string::npos) return false;
  const auto covers = [&](char sign) {
    return std::ranges::any_of(rules, [&](const std::string& rule) { return (sign + path).starts_with(rule); });
  };
  const bool has_only = std::ranges::any_of(rules, [](const std::string& rule) { return rule.starts_with('+'); });
  return covers('-') || (has_only && !covers('+'));
}

bool is_source(const std::string& word) {
  static const std::set<fs::path> extensions{".asc", ".cce", ".cpp", ".cc", ".cxx", ".c"};
  return !word.starts_with('-') && extensions.contains(fs::path(word).extension());
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                    std::free);
  return name && symbol.starts_with("_Z") ? name.get() : symbol;
}

/// The interpreter has these, in the process that loads an extension.
bool comes_with_python(const std::string& name) {
  const auto has = [&](const char* prefix) {
    return name.starts_with(prefix) || name.find(std::string(" for ") + prefix) != std::string::npos;
  };
  return std::ranges::any_of(
      std::array{"Py", "_Py", "at::", "c10::", "caffe2::", "torch::", "pybind11::", "THP", "c10_npu::", "at_npu::"},
      has);
}

class PartialBuild : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override { syntax.program_arguments(words_); }

  int run() override {
    const Words rules = split_shell_words(environment_variable(partial_build_variable));
    ::unsetenv(partial_build_variable);
    const std::string output = value_of("-o");
    const auto source = std::ranges::find_if(words_, is_source);
    if (has("-c") && !output.empty() && source != words_.end() && is_left_out(*source, rules)) {
      return leave_out(*source, output);
    }
    const int status = run_command({.words = words_, .capture = false}).status;
    return status != 0 || !has("-shared") || output.empty() ? status : link_with_stubs(output);
  }

 private:
  bool has(const char* flag) const { return std::ranges::count(words_, flag) != 0; }

  std::string value_of(const char* flag) const {
    const auto found = std::ranges::find(words_, flag);
    return words_.end() - found > 1 ? found[1] : "";
  }

  int leave_out(const std::string& source, const std::string& object) const {
    fmt::print(stderr, "aivsim: leaving out {}\n", source);
    if (const std::string depfile = value_of("-MF"); !depfile.empty()) write_file(depfile, object + ":\n");
    const int status =
        run_command({.words = {"as", "--noexecstack", "/dev/null", "-o", object}, .capture = false}).status;
    // Older than its source, so that a later build, with other sources left out, makes it again.
    if (status == 0) fs::last_write_time(object, fs::last_write_time(source) - std::chrono::hours(24));
    return status;
  }

  /// By the command itself, and not by another library. `stem` is as "libz".
  bool is_linked(const std::string& stem) const {
    return std::ranges::any_of(words_, [&](const std::string& word) {
      return word.starts_with("-l") ? "lib" + word.substr(2) == stem
                                    : word.find("/" + stem + ".so") != std::string::npos;
    });
  }

  /// What the loader would miss.
  std::set<std::string> missing_symbols(const fs::path& library) const {
    std::string folders = environment_variable("LD_LIBRARY_PATH");
    for (const std::string& word : words_) {
      if (word.starts_with("-L")) folders += ":" + word.substr(2);
    }
    const CommandResult result =
        run_command({.words = {"ldd", "-r", library}, .environment = {{"LD_LIBRARY_PATH", folders}, {"LC_ALL", "C"}}});
    std::set<std::string> symbols;
    std::istringstream lines(result.output + result.errors);
    constexpr std::string_view lead = "undefined symbol: ";
    for (std::string line; std::getline(lines, line);) {
      // That library's functions would be taken for left out.
      if (line.ends_with("=> not found") && is_linked(line.substr(1, line.find(".so") - 1)))
        throw InputError(fmt::format("cannot complete {}:{}", library.string(), line));
      if (!line.starts_with(lead) || !line.ends_with("(" + library.string() + ")")) continue;
      symbols.insert(line.substr(lead.size(), line.find_first_of(",\t") - lead.size()));
    }
    return symbols;
  }

  /// A library cannot be loaded while it takes the address of a function that is missing.
  int link_with_stubs(const std::string& library) {
    std::string stubs;
    size_t count = 0;
    for (const std::string& symbol : missing_symbols(fs::absolute(library))) {
      const std::string name = demangled(symbol);
      if (comes_with_python(name)) continue;
      const std::string message =
          name.substr(0, name.find('(')) + " was left out of this build, by --only or --leave-out";
      stubs += fmt::format("void stub{0}() asm({1});\nvoid stub{0}() {{ throw std::runtime_error({2}); }}\n", count++,
                           string_literal(symbol), string_literal(message));
    }
    if (count == 0) return 0;
    const TemporaryFolder folder;
    const fs::path source = folder.path() / "left_out.cpp";
    const fs::path object = folder.path() / "left_out.o";
    write_file(source, "#include <stdexcept>\n" + stubs);
    const int status = run_command({.words = {"c++", "-c", "-fPIC", source, "-o", object}, .capture = false}).status;
    // Before the libraries, which a linker may drop if nothing so far needs them.
    words_.insert(std::ranges::find(words_, "-o"), object);
    return status != 0 ? status : run_command({.words = words_, .capture = false}).status;
  }

  Words words_;
};

const command::Registration<PartialBuild> partial_build_registration("partial-build", "");

}  // namespace

std::map<std::string, std::string> partial_build_environment(const Words& only, const Words& left_out) {
  std::string rules;
  for (const auto& [sign, paths] : {std::pair('+', &only), std::pair('-', &left_out)}) {
    for (const std::string& path : *paths) {
      if (!fs::exists(path))
        throw InputError(fmt::format("{}: there is no {}", sign == '+' ? "--only" : "--leave-out", path));
      rules += shell_word(sign + (fs::canonical(path) / "").string()) + " ";
    }
  }
  return {{partial_build_variable, rules}};
}

}  // namespace aivsim::exec
