#include "sim/launch/init.h"

#include <map>

#include "sim/command/subcommand.h"
#include "sim/common/escape.h"
#include "sim/launch/messages.h"
#include "sim/project/loader/operator_project.h"

namespace aivsim::launch {
namespace {

class InitSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("PATH", "A kernel source, or a folder with op_host/ and op_kernel/", paths_, 1, 1);
    syntax.text("--kernel", "NAME", "The entry or operator, where there are several", wanted_);
    syntax.compile_options(request_);
    syntax.example("aivsim init scale.cpp > launch.toml", "for a kernel without a main");
    syntax.example("aivsim init AddCustom > launch.toml", "for an operator project");
  }

  int run() override {
    const std::filesystem::path path = paths_.front();
    if (!std::filesystem::exists(path)) reject(path.string(), "there is no such file or folder");
    const bool is_folder = std::filesystem::is_directory(path);
    if (is_folder && !project::is_operator_project(path)) {
      reject(path.string(),
             "it is no operator project, which has op_host/ and op_kernel/; name one, or a kernel source");
    }
    fmt::print(
        "# Check the guesses below, then: aivsim run launch.toml\n{}",
        is_folder ? launch_file_for_project(path, request_, wanted_) : launch_file_for_source(path, request_, wanted_));
    return 0;
  }

 private:
  std::vector<std::string> paths_;
  std::string wanted_;
  CompileRequest request_;
};

const command::Registration<InitSubcommand> init_registration("init", "Print a launch file for a kernel or a project");

}  // namespace

std::string toml_string(const std::string& text) {
  std::string quoted = "\"";
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t character = take_character(rest);
    if (character < ' ' || character == 0x7F) {
      quoted += fmt::format("\\u{:04X}", static_cast<uint32_t>(character));
      continue;
    }
    if (character == '"' || character == '\\') quoted += '\\';
    append_character(quoted, character);
  }
  return quoted + '"';
}

std::string build_lines(const CompileRequest& request) {
  // The later of two definitions wins, and TOML takes a key once.
  std::map<std::string, std::string> values;
  for (const std::string& define : request.defines) {
    const size_t sign = define.find('=');
    values[define.substr(0, sign)] = sign == std::string::npos ? "1" : define.substr(sign + 1);
  }
  std::vector<std::string> defines;
  defines.reserve(values.size());
  for (const auto& [name, value] : values) {
    if (!is_name(name)) reject("-D" + name, "a launch file cannot hold this macro; pass it to `aivsim run`");
    defines.push_back(fmt::format("{} = {}", name, toml_string(value)));
  }
  std::vector<std::string> folders;
  folders.reserve(request.include_folders.size());
  for (const std::filesystem::path& folder : request.include_folders) folders.push_back(toml_string(folder));
  return (defines.empty() ? "" : fmt::format("defines = {{ {} }}\n", joined(defines))) +
         (folders.empty() ? "" : fmt::format("include = [{}]\n", joined(folders)));
}

std::string others_comment(std::vector<std::string> names, const std::string& chosen) {
  std::erase(names, chosen);
  return names.empty() ? "" : fmt::format("  # --kernel picks another: {}", joined(names));
}

std::string tensor_table(const std::string& name, const std::string& dtype, bool filled, bool output,
                         const std::string& comment) {
  std::string text = fmt::format("\n[[arg]]{}\nname = {}\ndtype = \"{}\"\nshape = [\"n\"]\n",
                                 comment.empty() ? "" : "  # " + comment, toml_string(name), dtype);
  if (filled) text += "fill = \"random\"\n";
  if (output) text += "output = true\n# expect_formula = \"...\"  # over the inputs; or: expect = \"golden.npy\"\n";
  return text;
}

}  // namespace aivsim::launch
