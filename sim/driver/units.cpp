#include "sim/driver/units.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "isa/input_error.h"
#include "sim/driver/entries.h"
#include "sim/driver/launches.h"

namespace aivsim {
namespace {

Unit make_unit(const std::filesystem::path& source, const Toolchain& toolchain, std::string preprocessed,
               const Tokens& tokens) {
  const std::vector<DeviceFunction> functions = find_device_functions(tokens);
  Unit unit{.source = source, .toolchain = &toolchain};
  unit.has_device_code = std::any_of(functions.begin(), functions.end(), std::mem_fn(&DeviceFunction::has_body));
  unit.files_read = files_behind(tokens);
  unit.preprocessed = std::move(preprocessed);
  return unit;
}

bool names_device_macro(std::string_view text) {
  const auto has = [&](const char* start) { return text.find(start) != std::string_view::npos; };
  return has("__CCE_AICORE__") || has("__NPU_") || has("__DAV_");
}

bool asks_which_side(const Tokens& tokens) {
  for (const std::string& file : tokens.user_files()) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) continue;
    if (names_device_macro(read_file(file))) return true;
  }
  return false;
}

/// The user's tokens, without the functions that only the device runs.
std::vector<std::string_view> host_view(const Tokens& tokens) {
  std::vector<std::string_view> view;
  size_t next = 0;
  const auto keep_until = [&](size_t end) {
    for (; next < end; ++next) view.push_back(tokens[next].text);
  };
  for (const DeviceFunction& function : find_device_functions(tokens)) {
    if (head_has(tokens, function, "__host__")) continue;
    keep_until(function.first);
    next = function.last + 1;
  }
  keep_until(tokens.size());
  return view;
}

bool is_subsequence(const std::vector<std::string_view>& part, const std::vector<std::string_view>& whole) {
  size_t matched = 0;
  for (const std::string_view token : whole) matched += matched < part.size() && part[matched] == token ? 1 : 0;
  return matched == part.size();
}

bool has_host_code(const Tokens& tokens) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens.is(i, "main") && tokens.is(i + 1, "(")) return true;
  }
  return !find_launches(tokens).empty();
}

}  // namespace

std::set<std::filesystem::path> files_behind(const Tokens& tokens) {
  std::set<std::filesystem::path> files(tokens.system_files().begin(), tokens.system_files().end());
  files.insert(tokens.user_files().begin(), tokens.user_files().end());
  std::error_code ignored;
  std::erase_if(files, [&](const auto& file) { return !std::filesystem::is_regular_file(file, ignored); });
  return files;
}

SourcePlan plan_source(const std::filesystem::path& source, const CompileRequest& request, Preprocessor& preprocessor,
                       const Toolchain& toolchain) {
  const std::string text = preprocessor.run(toolchain, source, request.device);
  const Tokens tokens(text);
  Unit unit = make_unit(source, toolchain, text, tokens);
  unit.has_device_code &= request.device;
  // A shared object has no host code that we would call.
  if (!request.device || request.shared || !asks_which_side(tokens)) return {{std::move(unit)}};

  std::string host_text;
  try {
    host_text = preprocessor.run(toolchain, source, false);
  } catch (const InputError& error) {
    // An #error for every chip but this one leaves only the device's view.
    if (!unit.has_device_code || std::strstr(error.what(), "#error") == nullptr) throw;
    return {.units = {std::move(unit)}, .host_error = has_host_code(tokens) ? error.what() : ""};
  }
  const Tokens host_tokens(host_text);
  Unit host = make_unit(source, toolchain, host_text, host_tokens);
  host.files_read.merge(unit.files_read);
  unit.files_read = host.files_read;
  if (!unit.has_device_code) return {{std::move(host)}};

  const auto device_view = host_view(tokens);
  auto view = host_view(host_tokens);
  if (view == device_view) return {{std::move(unit)}};
  std::erase_if(view, names_device_macro);
  const bool only_lacks = is_subsequence(view, device_view);
  if (only_lacks && !has_host_code(host_tokens)) return {{std::move(unit)}};
  host.half = Half::host;
  host.has_device_code = false;
  unit.half = Half::device;
  return {{std::move(host), std::move(unit)}, only_lacks};
}

}  // namespace aivsim
