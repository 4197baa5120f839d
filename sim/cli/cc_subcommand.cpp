#include <fmt/format.h>

#include <algorithm>

#include "isa/input_error.h"
#include "sim/cli/compiler_flags.h"
#include "sim/command/sources.h"
#include "sim/command/subcommand.h"
#include "sim/common/files.h"
#include "sim/common/variable.h"
#include "sim/driver/launch_by_name.h"
#include "sim/driver/linker.h"

namespace aivsim::cli {
namespace {

namespace fs = std::filesystem;

std::string make_escaped(const fs::path& path) {
  std::string escaped;
  for (const char character : path.string()) {
    if (character == ' ' || character == '#') escaped += '\\';
    if (character == '$') escaped += '$';
    escaped += character;
  }
  return escaped;
}

/// The stand-in toolkit's headers are for the host's compiler: its kernel_operator.h only refuses.
bool is_toolkits_include(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_symlink(folder / "aivsim", ignored) && fs::exists(folder / "kernel_operator.h", ignored);
}

class CcSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.filter_words([this](const Words& words) { return flags_.take(words); });
    syntax.inputs("SOURCE", "Ascend C sources, and objects or libraries to link with them", sources_, 0);
    syntax.text("-o", "EXE", "The program to write; it reads its options from AIVSIM_OPTIONS", output_);
    syntax.compile_options(request_);
    syntax.option("-O", "0|1|2", "Optimise the native code; 0, the default, is best for gdb. Cycles do not change",
                  [this](const std::string& level) { set_optimization(level); });
    syntax.flag("-c", "Write one object file, to link with CMake's aivsim::runtime",
                [this] { request_.object_only = true; });
    syntax.text("--depfile", "FILE", "Write the files that were read, as a rule for make or Ninja", flags_.depfile);
    syntax.example("aivsim cc add.asc -o add && gdb -iex 'add-auto-load-safe-path add' ./add",
                   "step through a kernel, where 'print xLocal' shows a tensor's values");
    syntax.example("AIVSIM_OPTIONS='--chip 910B4 --json add.json' ./add", "run it with options");
    syntax.example("aivsim cc -std=c++17 -include tiling.h test_add.cpp -lgtest -lgtest_main -o test_add",
                   "the usual flags of g++ and of the vendor's compiler are taken too");
  }

  int run() override {
    if (flags_.asks_version) {
      fmt::print("aivsim cc, which stands in for bisheng, with clang\n");
      return 0;
    }
    complete_request();
    if (flags_.archive) return write_archive();
    const std::vector<Output> outputs{{output_, OutputKind::program, "-o"},
                                      {flags_.depfile, OutputKind::depfile, "--depfile"}};
    const bool links_more = !request_.object_only && (flags_.shared || !flags_.link_inputs.empty());
    const FileKind kind = request_.object_only ? FileKind::data : FileKind::program;
    check_outputs(outputs, {flags_.link_inputs.begin(), flags_.link_inputs.end()});
    request_.object_only |= links_more;

    const Product product = sources_.empty() ? Product{} : compile(outputs);
    write_file(output_, links_more ? linked(product) : read_file(product.path), kind);
    if (!flags_.depfile.empty()) write_depfile(product);
    if (!flags_.launch_headers.empty() && !sources_.empty()) write_launch_headers();
    return 0;
  }

 private:
  void set_optimization(const std::string& level) {
    if (level != "0" && level != "1" && level != "2") throw InputError("-O takes 0, 1 or 2, not " + level);
    optimization_ = level[0] - '0';
  }

  void complete_request() {
    if (sources_.empty() && (request_.object_only || flags_.link_inputs.empty())) {
      throw InputError("cc needs a SOURCE; see 'aivsim cc --help'");
    }
    request_.sources.assign(sources_.begin(), sources_.end());
    request_.optimization = optimization_.value_or(flags_.as_bisheng ? 1 : 0);
    if (flags_.as_bisheng) take_toolkits_defaults();
    if (output_.empty()) throw InputError("cc needs -o EXE, the program to write");
    if (flags_.wants_depfile && flags_.depfile.empty()) flags_.depfile = fs::path(output_).replace_extension(".d");

    std::erase_if(request_.include_folders, is_toolkits_include);
    Words& flags = request_.preprocessor_flags;
    for (size_t i = flags.size(); i-- > 1;) {
      if (flags[i - 1] == "-isystem" && is_toolkits_include(flags[i]))
        flags.erase(flags.begin() + (i - 1), flags.begin() + (i + 1));
      i = std::min(i, flags.size());
    }
    if (!flags_.ignored.empty() && !sources_.empty()) {
      fmt::print(stderr, "warning: aivsim ignores {}, so the kernel may behave otherwise on the device\n",
                 fmt::join(flags_.ignored, ", "));
    }
  }

  void take_toolkits_defaults() {
    if (output_.empty()) output_ = request_.object_only ? request_.sources.front().stem().string() + ".o" : "a.out";
    if (request_.kernels.soc_version.empty()) request_.kernels.soc_version = environment_variable("SOC_VERSION");
    // A script runs the program in another folder, from which the report must still find the sources.
    for (std::vector<fs::path>* paths : {&request_.sources, &request_.include_folders}) {
      for (fs::path& path : *paths) path = fs::absolute(path.empty() ? "." : path);
    }
  }

  /// Host code that was written for g++ may be code that only g++ accepts. If both refuse, clang says why.
  Product compile(const std::vector<Output>& outputs) const {
    try {
      return command::build_checked(request_, outputs);
    } catch (const InputError& refusal) {
      if (!flags_.as_bisheng || std::getenv("AIVSIM_CXX") != nullptr) throw;
      ::setenv("AIVSIM_CXX", "g++", 1);
      try {
        return command::build_checked(request_, outputs);
      } catch (const InputError&) {
        throw refusal;
      }
    }
  }

  int write_archive() {
    const TemporaryFolder folder;
    Words words{"ar", "rcs", folder.path() / "library.a"};
    request_.object_only = true;
    if (!sources_.empty()) words.push_back(compile({}).path);
    std::ranges::copy_if(flags_.link_inputs, std::back_inserter(words),
                         [](auto& input) { return input.ends_with(".o"); });
    if (!output_.ends_with(".a")) throw InputError(fmt::format("-o {}: a static library's name ends in .a", output_));
    if (const CommandResult result = run_tool(words); result.status != 0) throw InputError(result.errors);
    write_file(output_, read_file(words[2]));
    return 0;
  }

  std::string linked(const Product& object) const {
    Words inputs = flags_.link_inputs;
    if (!object.path.empty()) inputs.insert(inputs.begin(), object.path);
    const TemporaryFolder folder;
    const fs::path draft = folder.path() / fs::path(output_).filename();
    link_with_runtime(inputs, flags_.shared, draft, sources_.empty() ? output_ : sources_.front());
    return read_file(draft);
  }

  void write_depfile(const Product& product) const {
    std::string rule = make_escaped(flags_.depfile_target.empty() ? output_ : flags_.depfile_target) + ":";
    for (const auto& file : product.files_read) rule += " \\\n  " + make_escaped(fs::absolute(file));
    write_file(flags_.depfile, rule + "\n");
  }

  /// One that is up to date keeps its time, so that the host's sources are not compiled again.
  void write_launch_headers() const {
    for (const KernelEntry& entry : find_entries(preprocess(request_))) {
      const fs::path header = flags_.launch_headers / fmt::format("aclrtlaunch_{}.h", entry.name);
      const std::string text = launch_function_header(entry);
      if (!entry.is_template && (!fs::exists(header) || read_file(header) != text)) write_file(header, text);
    }
  }

  CompilerFlags flags_;
  CompileRequest& request_ = flags_.request;
  std::vector<std::string> sources_;
  std::string output_;
  std::optional<int> optimization_;
};

const command::Registration<CcSubcommand> cc_registration("cc", "Only compile, for gdb and build systems");

}  // namespace
}  // namespace aivsim::cli
