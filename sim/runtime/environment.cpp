// The two ways in which options reach a program: from its user, and from the command that starts it.
#include <fmt/format.h>

#include <charconv>

#include "isa/input_error.h"
#include "sim/common/variable.h"
#include "sim/runtime/guest.h"
#include "sim/runtime/options.h"
#include "sim/runtime/packed.h"

namespace aivsim {
namespace models {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunOptions, auto_sync, warm_l2, jitter_seed, max_cycles)
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReportOptions, json_file, html_file, trace_file, vcd_file, msprof_folder, window,
                                   allow, baseline_file, combined)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SimulationOptions, chip, is_chip_chosen, chip_overrides, run, advise, zero_gm,
                                   trace_nan, dumps, dump_folder, report)

namespace {

constexpr const char* users_variable = "AIVSIM_OPTIONS";
constexpr const char* packed_variable = "AIVSIM_PACKED_OPTIONS";

/// The program may change its folder before it reports.
void make_paths_absolute(SimulationOptions& options) {
  ReportOptions& report = options.report;
  for (std::string* path : {&report.json_file, &report.html_file, &report.trace_file, &report.vcd_file,
                            &report.msprof_folder, &report.baseline_file, &options.dump_folder}) {
    if (!path->empty()) *path = std::filesystem::absolute(*path);
  }
  if (options.chip.ends_with(".toml")) options.chip = std::filesystem::absolute(options.chip);
}

std::vector<uint8_t> bytes_of_digits(std::string_view digits) {
  std::vector<uint8_t> bytes(digits.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i) std::from_chars(&digits[2 * i], &digits[2 * i] + 2, bytes[i], 16);
  return bytes;
}

}  // namespace

std::vector<uint8_t> pack_options(const SimulationOptions& options) { return pack(options); }

SimulationOptions unpack_options(const std::vector<uint8_t>& bytes) {
  try {
    return unpack<SimulationOptions>(bytes);
  } catch (const nlohmann::json::exception&) {
    throw InputError("this program was started by another version of aivsim than the one that built it");
  }
}

std::map<std::string, std::string> environment_for(SimulationOptions options) {
  make_paths_absolute(options);
  return {{users_variable, ""}, {packed_variable, fmt::format("{:02x}", fmt::join(pack(options), ""))}};
}

SimulationOptions options_from_environment() {
  const std::string text = environment_variable(users_variable);
  const std::string packed = environment_variable(packed_variable);
  if (text.empty() && !packed.empty()) return unpack_options(bytes_of_digits(packed));
  try {
    SimulationOptions options = parse_options(text);
    make_paths_absolute(options);
    options.report.built_earlier = runtime::guest() == nullptr;
    return options;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", users_variable, error.what()));
  }
}

}  // namespace aivsim
