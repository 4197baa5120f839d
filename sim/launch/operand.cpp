#include "sim/launch/operand.h"

#include <algorithm>

#include "models/gm_space.h"
#include "models/host/host_limits.h"
#include "sim/launch/fill.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

std::string size_text(uint64_t bytes) {
  const bool large = bytes >= uint64_t{1} << 30;
  return fmt::format("{:.1f} {}", static_cast<double>(bytes) / (large ? 0x1p30 : 0x1p20), large ? "GiB" : "MiB");
}

void compute_in_place(Operand& input, const Operand& output) {
  if (output.spec.is_filled()) reject(output.place, "`{}` already gets its values at {}", input.name, input.place);
  if (output.spec.type != input.spec.type || (output.spec.shape && output.spec.shape != input.spec.shape)) {
    reject(output.place, "`{}` is computed in place, so it needs the dtype and shape at {}", input.name, input.place);
  }
  TensorSpec merged = output.spec;
  merged.shape = input.spec.shape;
  merged.fill = input.spec.fill;
  input.spec = merged;
}

}  // namespace

std::vector<Operand> operands_of(const LaunchFile& file) {
  std::vector<Operand> operands;
  std::map<std::string, size_t> uses;
  for (const bool outputs : {false, true}) {
    for (const Argument& argument : file.arguments) {
      const auto* spec = std::get_if<TensorSpec>(&argument.spec);
      if (spec == nullptr || spec->output != outputs) continue;
      Operand operand{argument.name, argument.name, uses[argument.name], argument.place, *spec, {}, {}, nullptr};
      const auto input = std::find_if(operands.begin(), operands.end(), [&](const Operand& earlier) {
        return outputs && earlier.name == argument.name && !earlier.spec.output;
      });
      if (input != operands.end()) {
        compute_in_place(*input, operand);
      } else {
        ++uses[argument.name];
        operands.push_back(std::move(operand));
      }
    }
  }
  for (Operand& operand : operands) {
    if (uses[operand.name] > 1) operand.label += fmt::format("_{}", operand.ordinal);
  }
  return operands;
}

void check_room(const std::vector<Operand>& operands, uint64_t chip_bytes) {
  const uint64_t host_bytes = models::host_bytes_available();
  uint64_t on_chip = 0;
  uint64_t on_host = 0;
  for (const Operand& operand : operands) {
    on_chip += operand.bytes();
    if (on_chip <= chip_bytes) continue;
    const bool is_exact = element_count(*operand.spec.shape) < too_many_elements;
    reject(operand.place, "with `{}` ({} {}) the tensors take {}{}, but the chip's memory is {}", operand.label,
           operand.spec.type.name(), text_of(*operand.spec.shape), is_exact ? "" : "over ", size_text(on_chip),
           size_text(chip_bytes));
  }
  for (const Operand& operand : operands) {
    // GM, the initial values, and for an output the expected values and the result.
    const int copies = 1 + (operand.spec.is_filled() && !operand.initial ? 1 : 0) + (operand.spec.output ? 2 : 0);
    on_host += operand.bytes() * copies;
    if (on_host <= host_bytes) continue;
    reject(operand.place, "with `{}` ({} {}) the simulation needs {}, but this host has {} of memory free",
           operand.label, operand.spec.type.name(), text_of(*operand.spec.shape), size_text(on_host),
           size_text(host_bytes));
  }
}

void fill_operands(std::vector<Operand>& operands) {
  for (Operand& operand : operands) {
    const TensorSpec& spec = operand.spec;
    if (!spec.shape) {
      if (const auto* file = std::get_if<DataFile>(&spec.fill)) file->check_readable();
      if (spec.expect) spec.expect->check_readable();
      continue;
    }
    if (spec.is_filled() && !operand.initial) {
      operand.initial = filled(spec.fill, spec.type, *spec.shape, operand.label, operand.place);
    }
    if (spec.expect && !operand.expected) operand.expected = spec.expect->read_expected(spec.type, *spec.shape);
  }
}

}  // namespace aivsim::launch
