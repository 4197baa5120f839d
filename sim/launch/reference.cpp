#include <chrono>
#include <cstdio>

#include "sim/common/files.h"
#include "sim/common/process.h"
#include "sim/common/text.h"
#include "sim/launch/fill.h"
#include "sim/launch/messages.h"
#include "sim/launch/operand.h"

namespace aivsim::launch {
namespace {

namespace fs = std::filesystem;

DataFile file_for(const std::string& name, const fs::path& folder, const LaunchFile& file) {
  return {folder / (name + ".npy"), file.reference_place};
}

void write_inputs(const LaunchFile& file, const std::vector<Operand>& operands, const fs::path& folder) {
  for (const Operand& operand : operands) {
    if (operand.initial) file_for(operand.label, folder, file).write(*operand.initial);
  }
  for (const Argument& argument : file.arguments) {
    const auto* scalar = std::get_if<ScalarSpec>(&argument.spec);
    if (scalar == nullptr) continue;
    file_for(argument.name, folder, file).write(filled(scalar->value, scalar->type, {}, argument.name, argument.place));
  }
}

void run_in(const fs::path& folder, const LaunchFile& file) {
  Command command;
  command.words = file.reference;
  command.folder = folder;
  CommandResult result;
  try {
    result = run_command(command);
  } catch (const InputError& error) {
    reject(file.reference_place, "{}", error.what());
  }
  const std::string printed = result.output + result.errors;
  if (result.status != 0) {
    reject(file.reference_place, "the reference command `{}` ended with status {}\n{}", joined(file.reference, " "),
           result.status, without_last_newlines(printed));
  }
  // Standard output belongs to the kernel.
  std::fputs(printed.c_str(), stderr);
}

}  // namespace

void check_reference(const LaunchFile& file) {
  if (file.reference.empty() || find_program(file.reference[0])) return;
  const std::string& program = file.reference[0];
  std::error_code ignored;
  reject(
      file.reference_place, "cannot start {}: {}", program,
      program.starts_with('/') && fs::exists(program, ignored) ? "it is not executable" : "there is no such program");
}

void run_reference(const LaunchFile& file, std::vector<Operand>& operands, const std::string& params_json) {
  const TemporaryFolder folder;
  write_inputs(file, operands, folder.path());
  // An in-place output's file is there from the start. Its date tells whether the command wrote it again.
  std::map<fs::path, fs::file_time_type> dates;
  for (const auto& input : fs::directory_iterator(folder.path())) {
    fs::last_write_time(input, fs::file_time_type::clock::now() - std::chrono::hours(48));
    dates[input] = fs::last_write_time(input);
  }
  write_file(folder.path() / "params.json", params_json);
  run_in(folder.path(), file);

  for (Operand& operand : operands) {
    if (!operand.spec.output) continue;
    const DataFile written = file_for(operand.label, folder.path(), file);
    const auto before = dates.find(written.path);
    if (fs::exists(written.path) && (before == dates.end() || fs::last_write_time(written.path) != before->second)) {
      operand.expected = written.read_expected(operand.spec.type, *operand.spec.shape);
      operand.formula_rounding.reset();
    } else if (!operand.expected) {
      reject(file.reference_place, "the reference command did not write {}.npy", operand.label);
    }
  }
}

}  // namespace aivsim::launch
