#include "models/chip_parameters.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <variant>

#include "isa/input_error.h"

namespace aivsim {
const std::map<std::string_view, std::string_view>& built_in_chip_files();
}

namespace aivsim::models {
namespace {

constexpr int64_t chip_schema = 1;

struct Parameter {
  std::variant<uint32_t*, double*, std::array<uint32_t, 2>*> field;
  double least;
  double most;
};
using ParameterTable = std::map<std::string, Parameter>;

ParameterTable parameters_of(ChipParameters& chip) {
  constexpr double cycles = 1e6;
  ParameterTable table{
      {"cores", {&chip.cores, 1, max_cores}},
      {"clock_mhz", {&chip.clock_mhz, 1, 100000}},
      {"launch.least_us", {&chip.launch.least_us, 0, 1e6}},
      {"launch.base_us", {&chip.launch.base_us, 0, 1e6}},
      {"launch.per_block_us", {&chip.launch.per_block_us, 0, 1e6}},
      {"launch.least_block_us", {&chip.launch.least_block_us, 0, 1e6}},
      {"launch.next_block", {&chip.launch.next_block, 0, cycles}},
      {"scalar.call", {&chip.scalar.call, 1, cycles}},
      {"scalar.queue_call", {&chip.scalar.queue_call, 1, cycles}},
      {"scalar.buffer_call", {&chip.scalar.buffer_call, 0, cycles}},
      {"scalar.pipe_operands", {&chip.scalar.pipe_operands, 0, cycles}},
      {"scalar.register_write", {&chip.scalar.register_write, 0, cycles}},
      {"scalar.multiply", {&chip.scalar.code.multiply, 1, cycles}},
      {"scalar.divide", {&chip.scalar.code.divide, 1, cycles}},
      {"scalar.float_arithmetic", {&chip.scalar.code.float_arithmetic, 1, cycles}},
      {"scalar.float_divide", {&chip.scalar.code.float_divide, 1, cycles}},
      {"scalar.square_root", {&chip.scalar.code.square_root, 1, cycles}},
      {"scalar.convert", {&chip.scalar.code.convert, 1, cycles}},
      {"scalar.branch", {&chip.scalar.code.branch, 1, cycles}},
      {"scalar.issue_width", {&chip.scalar.code.issue_width, 1, 8}},
      {"scalar.loads_ahead", {&chip.scalar.code.loads_ahead, 0, 1000}},
      {"scalar.cache_latency", {&chip.scalar.code.cache_latency, 1, cycles}},
      {"scalar.miss_latency", {&chip.scalar.miss_latency, 0, cycles}},
      {"scalar.misses_in_flight", {&chip.scalar.misses_in_flight, 1, max_misses_in_flight}},
      {"scalar.load_issue", {&chip.scalar.code.load_issue, 1, cycles}},
      {"scalar.load_latency", {&chip.scalar.load_latency, 1, cycles}},
      {"scalar.store_issue", {&chip.scalar.store_issue, 1, cycles}},
      {"scalar.store_latency", {&chip.scalar.store_latency, 0, cycles}},
      {"scalar.pipe_fetches", {&chip.scalar.pipe_fetches, 0, 1000}},
      {"scalar.cold_fetches", {&chip.scalar.cold_fetches, 0, 1000}},
      {"scalar.cache_kib", {&chip.scalar.cache_kib, 1, 1024}},
      {"scalar.cache_ways", {&chip.scalar.cache_ways, 1, 16}},
      {"sync.flag", {&chip.sync.flag, 1, cycles}},
      {"sync.cross_core", {&chip.sync.cross_core, 1, cycles}},
      {"dma.queue_depth", {&chip.dma.queue_depth, 1, max_queue_depth}},
      {"dma.interval", {&chip.dma.interval, 1, cycles}},
      {"dma.latency", {&chip.dma.latency, 0, cycles}},
      {"dma.read_bytes_per_cycle", {&chip.dma.read_bytes_per_cycle, 1, 65536}},
      {"dma.write_bytes_per_cycle", {&chip.dma.write_bytes_per_cycle, 1, 65536}},
      {"dma.window_kib", {&chip.dma.window_kib, 1, 65536}},
      {"l2.mib", {&chip.l2_mib, 1, 65536}},
      {"l2.read_gb_per_s", {&chip.l2.read_gb_per_s, 1, 1e6}},
      {"l2.write_gb_per_s", {&chip.l2.write_gb_per_s, 1, 1e6}},
      {"l2.dirty_share", {&chip.l2.dirty_share, 0.01, 1}},
      {"l2.read_latency", {&chip.l2.read_latency, 1, cycles}},
      {"l2.write_latency", {&chip.l2.write_latency, 1, cycles}},
      {"hbm.gib", {&chip.hbm_gib, 1, 256}},
      {"hbm.gb_per_s", {&chip.hbm.gb_per_s, 1, 1e6}},
      {"hbm.latency", {&chip.hbm.latency, 1, cycles}},
      {"hbm.channels", {&chip.hbm.channels, 1, 1024}},
      {"hbm.write_cost", {&chip.hbm.write_cost, 0.1, 100}},
      {"hbm.request_bytes", {&chip.hbm.request_bytes, 0, 4096}},
      {"hbm.same_line_cost", {&chip.hbm.same_line_cost, 1, 100}},
      {"ub.read_write_conflict", {&chip.read_write_conflict, 0, 100}},
      {"vector.queue_depth", {&chip.vector.queue_depth, 1, max_queue_depth}},
      {"vector.interval", {&chip.vector.interval, 1, cycles}},
  };
  constexpr auto classes = std::to_array<std::string_view>(
      {"copy", "duplicate", "simple", "arithmetic", "compare", "logic", "multiply_add", "transcendental", "dequantize",
       "repeat_sum", "repeat_extreme", "block_reduce", "pair_sum", "gather_mask", "gather", "gather_blocks", "sort",
       "transpose", "set_register"});
  static_assert(classes.size() == isa::cost_class_count);
  for (size_t index = 0; index < classes.size(); ++index) {
    table[fmt::format("vector.{}.latency", classes[index])] = {&chip.vector.costs[index].latency, 1, cycles};
    table[fmt::format("vector.{}.repeat", classes[index])] = {&chip.vector.costs[index].repeat, 1, 10000};
  }
  return table;
}

/// The keys of the first release that held a load's or a store's cost together with the arithmetic around it.
struct FormerKey {
  std::string_view name;
  const char* successor;
  /// What the default lost by the move; a user's value loses the same.
  int64_t allowance;
};
constexpr std::array former_keys{FormerKey{"scalar.load", "scalar.load_latency", 4},
                                 FormerKey{"scalar.next_load", "scalar.load_issue", 6},
                                 FormerKey{"scalar.store", "scalar.store_issue", -5}};

std::string built_in_names() {
  std::string names;
  for (const auto& [file, text] : built_in_chip_files()) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", file.substr(0, file.find('.')));
  }
  return names;
}

/// "910B3" for Ascend910B3, "ascend 910b3" and the like. Other text stays as it is.
std::string built_in_spelling(const std::string& text) {
  std::string name;
  for (const unsigned char letter : text) {
    if (letter != ' ' && letter != '_' && letter != '-') name += static_cast<char>(std::toupper(letter));
  }
  if (name.starts_with("ASCEND")) name.erase(0, std::strlen("ASCEND"));
  return built_in_chip_files().contains(name + ".toml") ? name : text;
}

/// Applies one file or one --set to a chip.
class ChipReader {
 public:
  /// `origin` is named in errors, with a line if `is_file`.
  ChipReader(ChipParameters& chip, std::string origin, bool is_file)
      : chip_(chip), table_(parameters_of(chip)), origin_(std::move(origin)), is_file_(is_file) {}

  void read(std::string_view text) {
    toml::table document;
    try {
      document = toml::parse(text);
    } catch (const toml::parse_error& error) {
      fail(error.source(), is_file_ ? std::string(error.description()) : "expected KEY=NUMBER");
    }
    if (is_file_) read_header(document);
    read_table(document, "");
  }

  bool has_base() const { return has_base_; }

  static bool read_built_in(ChipParameters& chip, const std::string& name) {
    const auto file = built_in_chip_files().find(name + ".toml");
    if (file == built_in_chip_files().end()) return false;
    ChipReader(chip, std::string(file->first), true).read(file->second);
    chip.base = name;
    return true;
  }

 private:
  [[noreturn]] void fail(const toml::source_region& where, const std::string& cause) const {
    throw InputError(is_file_ ? fmt::format("{}:{}: {}", origin_, where.begin.line, cause)
                              : fmt::format("{}: {}", origin_, cause));
  }

  void read_header(toml::table& document) {
    if (const toml::node* schema = document.get("schema"); schema && schema->value_exact<int64_t>() != chip_schema) {
      if (!schema->is_integer()) fail(schema->source(), "schema must be a whole number, without quotes");
      fail(schema->source(), fmt::format("this version reads only chip files with schema = {}", chip_schema));
    }
    if (const toml::node* base = document.get("base")) {
      has_base_ = read_built_in(chip_, built_in_spelling(base->value_or(std::string())));
      if (!has_base_) fail(base->source(), fmt::format("base must be one of {}", built_in_names()));
    }
    document.erase("schema");
    document.erase("base");
  }

  void read_table(const toml::table& table, const std::string& prefix) {
    for (const auto& [name, node] : table) {
      const std::string key = prefix + std::string(name.str());
      if (const auto known = table_.find(key); known != table_.end()) {
        assign(key, known->second, value_of(key, node));
      } else if (const auto* former = std::ranges::find(former_keys, key, &FormerKey::name);
                 former != former_keys.end()) {
        const Parameter& successor = table_.at(former->successor);
        const auto value = static_cast<int64_t>(number_of(key, successor, value_of(key, node)));
        *std::get<uint32_t*>(successor.field) = std::max<int64_t>(value - former->allowance, 1);
      } else if (node.is_table() && !node.as_table()->empty()) {
        read_table(*node.as_table(), key + ".");
      } else if (!node.is_table() || names_below(key + ".").empty()) {
        fail(node.source(), fmt::format("unknown chip parameter `{}`; {}", key, hint_for(key)));
      }
    }
  }

  /// The next words of the parameters that start with `prefix`.
  std::string names_below(const std::string& prefix) const {
    std::string names, last;
    for (const auto& [key, parameter] : table_) {
      if (!key.starts_with(prefix)) continue;
      const std::string word = key.substr(prefix.size(), key.find('.', prefix.size()) - prefix.size());
      if (word != last) names += (names.empty() ? "" : ", ") + word;
      last = word;
    }
    return names;
  }

  std::string hint_for(std::string key) const {
    for (size_t dot = key.size(); dot != std::string::npos; dot = key.rfind('.')) {
      key.resize(dot);
      if (const auto names = names_below(key + "."); !names.empty()) return fmt::format("`{}` has {}", key, names);
    }
    return "a chip has " + names_below("");
  }

  /// A parameter is a bare value, or a table that also says where the value comes from.
  const toml::node& value_of(const std::string& key, const toml::node& node) const {
    const toml::table* record = node.as_table();
    if (record == nullptr) return node;
    for (const auto& [name, member] : *record) {
      const std::string text = member.value_or(std::string());
      const bool is_kind = text == "measured" || text == "documented" || text == "fitted" || text == "guessed";
      if (name == "value" || (name == "source" && member.is_string()) || (name == "kind" && is_kind)) continue;
      fail(member.source(), fmt::format("`{}.{}` is wrong: a parameter has a value, a source, and a kind that is "
                                        "measured, documented, fitted or guessed",
                                        key, name.str()));
    }
    if (!record->contains("value")) fail(node.source(), fmt::format("`{}` has no value", key));
    return *record->get("value");
  }

  double number_of(const std::string& key, const Parameter& parameter, const toml::node& node) const {
    const bool whole = !std::holds_alternative<double*>(parameter.field);
    const double value = node.is_number() ? node.value_or(std::nan("")) : std::nan("");
    if (!(value >= parameter.least && value <= parameter.most) || (whole && value != std::floor(value))) {
      fail(node.source(), fmt::format("`{}` must be a {}number from {} to {}", key, whole ? "whole " : "",
                                      parameter.least, parameter.most));
    }
    return value;
  }

  void assign(const std::string& key, const Parameter& parameter, const toml::node& node) const {
    if (auto* const* real = std::get_if<double*>(&parameter.field)) {
      **real = number_of(key, parameter, node);
    } else if (auto* const* whole = std::get_if<uint32_t*>(&parameter.field)) {
      **whole = static_cast<uint32_t>(number_of(key, parameter, node));
    } else {
      auto& pair = *std::get<std::array<uint32_t, 2>*>(parameter.field);
      const toml::array* list = node.as_array();
      if (list != nullptr && list->size() != pair.size()) {
        fail(node.source(), fmt::format("`{}` takes one number, or two for 16-bit and 32-bit data", key));
      }
      for (size_t index = 0; index < pair.size(); ++index) {
        pair[index] = static_cast<uint32_t>(number_of(key, parameter, list != nullptr ? (*list)[index] : node));
      }
    }
  }

  ChipParameters& chip_;
  ParameterTable table_;
  std::string origin_;
  bool is_file_;
  bool has_base_ = false;
};

void read_user_file(ChipParameters& chip, const std::string& path) {
  std::error_code ignored;
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format("--chip {}: neither a readable file nor one of {}", path, built_in_names()));
  }
  std::ostringstream text;
  text << file.rdbuf();
  ChipReader reader(chip, path, true);
  reader.read(text.str());
  if (!reader.has_base())
    throw InputError(fmt::format("{}:1: a chip file needs a base, such as base = \"910B2\"", path));
}

}  // namespace

ChipParameters load_chip(const std::string& chip, const std::vector<std::string>& overrides) {
  ChipParameters parameters;
  std::error_code ignored;
  const std::string name = std::filesystem::is_regular_file(chip, ignored) ? chip : built_in_spelling(chip);
  if (!ChipReader::read_built_in(parameters, name)) read_user_file(parameters, name);
  parameters.name = std::filesystem::path(name).filename().string();
  for (const std::string& setting : overrides) {
    if (setting.find('=') == std::string::npos) throw InputError(fmt::format("--set {}: expected KEY=NUMBER", setting));
    ChipReader(parameters, "--set " + setting, false).read(setting);
  }
  return parameters;
}

}  // namespace aivsim::models
