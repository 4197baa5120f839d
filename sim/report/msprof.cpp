#include "sim/report/msprof.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "isa/input_error.h"
#include "sim/common/escape.h"
#include "sim/common/files.h"
#include "sim/common/outputs.h"
#include "sim/report/quote.h"

namespace aivsim::report {
namespace {

using isa::Pipe;

/// Each cell beside its column's name.
using CsvRow = std::vector<std::pair<std::string, std::string>>;

/// What the model cannot tell.
constexpr const char* not_available = "NA";

std::string csv_table(const std::vector<CsvRow>& rows) {
  if (rows.empty()) return {};
  std::string text;
  const auto line = [&text](const CsvRow& row, auto part) {
    for (const auto& cell : row) text.append(&cell == row.data() ? "" : ",").append(csv_cell(cell.*part));
    text += '\n';
  };
  line(rows.front(), &CsvRow::value_type::first);
  for (const CsvRow& row : rows) line(row, &CsvRow::value_type::second);
  return text;
}

std::string decimal(double number) { return fmt::format("{:.6f}", number); }

/// One core's row in each of the tables.
struct CoreRows {
  const CoreSummary& core;
  const Conditions& conditions;

  std::string time(Cycle cycles) const { return decimal(conditions.microseconds(cycles)); }
  std::string ratio(Cycle cycles) const {
    return decimal(static_cast<double>(cycles) / std::max<Cycle>(core.cycles, 1));
  }
  std::string bandwidth(Pipe pipe, Cycle cycles) const {
    if (cycles == 0) return not_available;
    return decimal(core.pipe(pipe).copied_bytes / conditions.microseconds(cycles) * 1e6 / (1 << 30));
  }
  std::string kilobytes(Pipe pipe) const { return decimal(core.pipe(pipe).copied_bytes / 1024.0); }
  std::string usage(Pipe pipe) const {
    return decimal(100.0 * core.pipe(pipe).occupancy / std::max<Cycle>(core.cycles, 1));
  }

  CsvRow after_common(const CsvRow& rest) const {
    CsvRow row{{"block_id", std::to_string(core.id)},
               {"sub_block_id", "vector0"},
               {"aiv_time(us)", time(core.cycles)},
               {"aiv_total_cycles", std::to_string(core.cycles)}};
    row.insert(row.end(), rest.begin(), rest.end());
    return row;
  }

  CsvRow pipe_utilization() const {
    const PipeAccount& scalar = core.pipe(Pipe::scalar);
    const Cycle in_core_wait = scalar.stalled_by(StallCause::wait_flag) + scalar.stalled_by(StallCause::barrier) +
                               scalar.stalled_by(StallCause::drain);
    return after_common({{"aiv_vec_time(us)", time(core.pipe(Pipe::vector).busy)},
                         {"aiv_vec_ratio", ratio(core.pipe(Pipe::vector).busy)},
                         {"aiv_mte2_time(us)", time(core.pipe(Pipe::mte2).busy)},
                         {"aiv_mte2_ratio", ratio(core.pipe(Pipe::mte2).busy)},
                         {"aiv_mte2_active_bw(GB/s)", bandwidth(Pipe::mte2, core.pipe(Pipe::mte2).busy)},
                         {"aiv_mte3_time(us)", time(core.pipe(Pipe::mte3).busy)},
                         {"aiv_mte3_ratio", ratio(core.pipe(Pipe::mte3).busy)},
                         {"aiv_mte3_active_bw(GB/s)", bandwidth(Pipe::mte3, core.pipe(Pipe::mte3).busy)},
                         {"aiv_icache_miss_rate", not_available},
                         {"aiv_scalar_time(us)", time(scalar.busy)},
                         {"aiv_scalar_ratio", ratio(scalar.busy)},
                         {"aiv_scalar_single_time(us)", not_available},
                         {"aiv_scalar_dual_time(us)", not_available},
                         {"aiv_scalar_mte2_stall_time(us)", time(core.pipe(Pipe::mte2).held_scalar)},
                         {"aiv_scalar_mte3_stall_time(us)", time(core.pipe(Pipe::mte3).held_scalar)},
                         {"aiv_scalar_stall_by_ub_time(us)", not_available},
                         {"aiv_scalar_vector_stall_time(us)", time(core.pipe(Pipe::vector).held_scalar)},
                         {"aiv_scalar_wait_ib_time(us)", not_available},
                         {"aiv_scalar_wait_time(us)", time(in_core_wait)}});
  }

  CsvRow resource_conflicts() const {
    return after_common({{"aiv_vec_total_cflt_ratio", ratio(core.pipe(Pipe::vector).bank_conflicts)},
                         {"aiv_vec_bankgroup_cflt_ratio", not_available},
                         {"aiv_vec_bank_cflt_ratio", not_available},
                         {"aiv_vec_resc_cflt_ratio", not_available},
                         {"aiv_vec_mte_cflt_ratio", not_available},
                         {"aiv_vec_wait_ratio", ratio(core.pipe(Pipe::vector).stalled())},
                         {"aiv_mte2_wait_ratio", ratio(core.pipe(Pipe::mte2).stalled())},
                         {"aiv_mte3_wait_ratio", ratio(core.pipe(Pipe::mte3).stalled())}});
  }

  CsvRow memory() const {
    return after_common({{"aiv_ub_to_gm_bw(GB/s)", bandwidth(Pipe::mte3, core.cycles)},
                         {"aiv_gm_to_ub_bw(GB/s)", bandwidth(Pipe::mte2, core.cycles)},
                         {"aiv_main_mem_read_bw(GB/s)", bandwidth(Pipe::mte2, core.cycles)},
                         {"aiv_main_mem_write_bw(GB/s)", bandwidth(Pipe::mte3, core.cycles)},
                         {"aiv_mte2_instructions", std::to_string(core.pipe(Pipe::mte2).copies)},
                         {"aiv_mte2_ratio", ratio(core.pipe(Pipe::mte2).busy)},
                         {"aiv_mte3_instructions", std::to_string(core.pipe(Pipe::mte3).copies)},
                         {"aiv_mte3_ratio", ratio(core.pipe(Pipe::mte3).busy)},
                         {"read_main_memory_datas(KB)", kilobytes(Pipe::mte2)},
                         {"write_main_memory_datas(KB)", kilobytes(Pipe::mte3)},
                         {"GM_to_UB_datas(KB)", kilobytes(Pipe::mte2)},
                         {"GM_to_UB_bw_usage_rate(%)", usage(Pipe::mte2)},
                         {"UB_to_GM_datas(KB)", kilobytes(Pipe::mte3)},
                         {"UB_to_GM_bw_usage_rate(%)", usage(Pipe::mte3)}});
  }
};

std::string core_table(const LaunchSummary& launch, const Conditions& conditions, CsvRow (CoreRows::*row)() const) {
  std::vector<CsvRow> rows;
  rows.reserve(launch.cores.size());
  for (const CoreSummary& core : launch.cores) rows.push_back((CoreRows{core, conditions}.*row)());
  return csv_table(rows);
}

std::string basic_table(const LaunchSummary& launch, const Conditions& conditions) {
  return csv_table({CsvRow{{"Op Name", launch.info.kernel},
                           {"Op Type", "vector"},
                           {"Task Duration(us)", decimal(launch.result.task_us)},
                           {"Block Dim", std::to_string(launch.info.settings.block_dim)},
                           {"Mix Block Dim", not_available},
                           {"Device Id", "0"},
                           {"Pid", not_available},
                           {"Current Freq", std::to_string(conditions.clock_mhz)},
                           {"Rated Freq", std::to_string(conditions.clock_mhz)}}});
}

/// By falling cycles. `frame` puts the columns that are its own around the common ones.
template <typename Key, typename Frame>
std::string code_table(const std::map<Key, CodeTotal>& totals, const Conditions& conditions, Frame frame) {
  std::vector<const std::pair<const Key, CodeTotal>*> sorted;
  sorted.reserve(totals.size());
  for (const auto& entry : totals) sorted.push_back(&entry);
  std::stable_sort(sorted.begin(), sorted.end(), [](auto* a, auto* b) { return a->second.cycles > b->second.cycles; });
  std::vector<CsvRow> rows;
  for (const auto* entry : sorted) {
    const CodeTotal& total = entry->second;
    rows.push_back({{"call_count", std::to_string(total.calls)},
                    {"cycles", std::to_string(total.cycles)},
                    {"running_time(us)", fmt::format("{:.2f}", conditions.microseconds(total.running.cycles()))}});
    frame(rows.back(), entry->first, total);
  }
  return csv_table(rows);
}

std::string instruction_table(const CoreProfile& profile, const Conditions& conditions) {
  return code_table(profile.instructions, conditions, [](CsvRow& row, const auto& key, const CodeTotal& total) {
    constexpr std::array<const char*, isa::pipe_count> pipes{"SCALAR", "MTE2", "VECTOR", "MTE3"};
    const auto& [site, pipe, mnemonic] = key;
    std::string name(mnemonic);
    std::transform(name.begin(), name.end(), name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    row.insert(row.begin(), {{"instr", name}, {"addr", not_available}, {"pipe", pipes[isa::index_of(pipe)]}});
    row.emplace_back("detail", full_place(line_of(site)) + (total.detail.empty() ? "" : " " + total.detail));
  });
}

std::string line_table(const CoreProfile& profile, const Conditions& conditions) {
  return code_table(profile.lines, conditions, [](CsvRow& row, const SourceLine& line, const CodeTotal&) {
    row.emplace(row.begin(), "code", full_place(line));
  });
}

/// A kernel's name can hold template arguments, slashes and anything else.
std::string folder_name(std::string kernel) {
  constexpr size_t longest = 100;
  kernel.resize(std::clamp<size_t>(kernel.size(), 1, longest));
  std::replace_if(
      kernel.begin(), kernel.end(), [](unsigned char byte) { return byte >= 0x80 || std::isalnum(byte) == 0; }, '_');
  return kernel;
}

}  // namespace

MsprofTables msprof_tables(const LaunchSummary& launch, const CodeProfile& profile, const Conditions& conditions) {
  MsprofTables files;
  const auto& [basic, utilization, conflicts, memory] = msprof_launch_tables;
  files[basic] = basic_table(launch, conditions);
  files[utilization] = core_table(launch, conditions, &CoreRows::pipe_utilization);
  files[conflicts] = core_table(launch, conditions, &CoreRows::resource_conflicts);
  files[memory] = core_table(launch, conditions, &CoreRows::memory);
  for (const auto& [id, core] : profile.cores()) {
    const std::string name = fmt::format("core{}.veccore{}", id / 2, id % 2);
    files[fmt::format("simulator/{0}/{0}_instr_exe.csv", name)] = instruction_table(core, conditions);
    files[fmt::format("simulator/{0}/{0}_code_exe.csv", name)] = line_table(core, conditions);
  }
  return files;
}

void MsprofFolder::add(const std::string& kernel, std::optional<MsprofTables> tables) {
  if (!tables || launches_.size() == most_msprof_launches) {
    ++left_out_;
    return;
  }
  const std::string name = folder_name(kernel);
  launches_.push_back({std::filesystem::path(name) / std::to_string(launches_of_kernel_[name]++), std::move(*tables)});
}

void MsprofFolder::write(const std::filesystem::path& folder) const {
  const auto make = [](const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw InputError(fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
  };
  make(folder);
  for (const Tables& tables : launches_) {
    for (const auto& [name, contents] : tables.files) {
      const std::filesystem::path path = (launches_.size() == 1 ? folder : folder / tables.subfolder) / name;
      make(path.parent_path());
      check_outputs({{path, OutputKind::profiler_csv, "--msprof"}});
      write_file(path, contents);
    }
  }
}

}  // namespace aivsim::report
