#include "sim/project/loader/kernel_scan.h"

#include "sim/project/loader/macro_calls.h"

namespace aivsim::project {
namespace {

/// TILING_KEY_IS(k) has become `(+KEY == (k))`, and `at` is on KEY.
void note_named_key(const Tokens& tokens, size_t at, KernelScan& scan) {
  const size_t open = at + 3;
  if (!scan.named_keys || !tokens.is(at - 1, "+") || !tokens.starts(at + 1, "==") || !tokens.is(open, "(")) return;
  // TILING_KEY_LIST fills its unused places with -1.
  if (tokens.is(open + 1, "-")) return;
  if (const std::optional<uint64_t> key = constant_in(tokens, {open, tokens.after(open)})) {
    scan.named_keys->insert(*key);
  } else {
    scan.named_keys.reset();
  }
}

void note_tiling_type(const Tokens& tokens, size_t at, KernelScan& scan) {
  const std::vector<TokenRange> arguments = tokens.arguments(at + 1);
  if (arguments.empty()) return;
  const auto type_from = [&](size_t argument, size_t end) {
    return scan.tiling_types.emplace_back(tokens.spelling(arguments[argument].first, end));
  };
  if (tokens.is(at, "REGISTER_TILING_DEFAULT")) {
    scan.default_struct = type_from(0, arguments.back().end);
  } else if (tokens.is(at, "REGISTER_TILING_FOR_TILINGKEY") && arguments.size() > 1) {
    std::string condition = tokens.spelling(arguments[0].first, arguments[0].end);
    std::erase(condition, '"');
    scan.keyed_structs.push_back({condition, type_from(1, arguments.back().end)});
  } else if (tokens.is(at, "GET_TILING_DATA_WITH_STRUCT") || tokens.is(at, "GET_TILING_DATA_PTR_WITH_STRUCT") ||
             tokens.is(at, "GET_TILING_DATA_MEMBER")) {
    type_from(0, arguments[0].end);
  }
}

}  // namespace

KernelScan scan_kernel(CompileRequest request, const std::string& key_literal) {
  request.defines.emplace_back("AIVSIM_PROJECT_SCAN");
  const std::string text = preprocess(request);
  const Tokens tokens(text);
  KernelScan scan{.entries = find_entries(text)};
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view word = tokens[at].text;
    if (word == key_literal) note_named_key(tokens, at, scan);
    if (word.starts_with("REGISTER_TILING_") || word.starts_with("GET_TILING_DATA_"))
      note_tiling_type(tokens, at, scan);
    if (word == "ASCENDC_TPL_ARGS_DECL") scan.templates.read_parameters(tokens, at);
    if (word == "ASCENDC_TPL_ARGS_SEL") scan.templates.read_selection(tokens, at);
    if ((word == "struct" || word == "class") && tokens.is(at + 2, "{"))
      scan.defined_types.emplace(tokens[at + 1].text);
  }
  return scan;
}

}  // namespace aivsim::project
