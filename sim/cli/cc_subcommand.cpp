#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/command/sources.h"
#include "sim/command/subcommand.h"
#include "sim/common/files.h"

namespace aivsim::cli {
namespace {

std::string make_escaped(const std::filesystem::path& path) {
  std::string escaped;
  for (const char character : path.string()) {
    if (character == ' ' || character == '#') escaped += '\\';
    if (character == '$') escaped += '$';
    escaped += character;
  }
  return escaped;
}

class CcSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    request_.optimization = 0;
    syntax.inputs("SOURCE", "Ascend C sources, one of them with a main", sources_, 1);
    syntax.text("-o", "EXE", "The program to write; it reads its options from AIVSIM_OPTIONS", output_);
    syntax.compile_options(request_);
    syntax.option("-O", "0|1|2", "Optimise the native code; 0, the default, is best for gdb. Cycles do not change",
                  [this](const std::string& level) { set_optimization(level); });
    syntax.flag("-c", "Write one object file, to link with CMake's aivsim::runtime",
                [this] { request_.object_only = true; });
    syntax.text("--depfile", "FILE", "Write the files that were read, as a rule for make or Ninja", depfile_);
    syntax.example("aivsim cc add.asc -o add && gdb -iex 'add-auto-load-safe-path add' ./add",
                   "step through a kernel, where 'print xLocal' shows a tensor's values");
    syntax.example("AIVSIM_OPTIONS='--chip 910B4 --json add.json' ./add", "run it with options");
  }

  int run() override {
    if (output_.empty()) throw InputError("cc needs -o EXE, the program to write");
    request_.sources.assign(sources_.begin(), sources_.end());
    const Product product = command::build_checked(
        request_, {{output_, OutputKind::program, "-o"}, {depfile_, OutputKind::depfile, "--depfile"}});
    write_file(output_, read_file(product.path), request_.object_only ? FileKind::data : FileKind::program);
    if (!depfile_.empty()) write_depfile(product);
    return 0;
  }

 private:
  void set_optimization(const std::string& level) {
    if (level != "0" && level != "1" && level != "2") throw InputError("-O takes 0, 1 or 2, not " + level);
    request_.optimization = level[0] - '0';
  }

  void write_depfile(const Product& product) const {
    std::string rule = make_escaped(output_) + ":";
    for (const auto& file : product.files_read) rule += " \\\n  " + make_escaped(std::filesystem::absolute(file));
    write_file(depfile_, rule + "\n");
  }

  std::vector<std::string> sources_;
  std::string output_;
  std::string depfile_;
  CompileRequest request_;
};

const command::Registration<CcSubcommand> cc_registration("cc", "Only compile, for gdb and build systems");

}  // namespace
}  // namespace aivsim::cli
