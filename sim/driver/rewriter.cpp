#include "sim/driver/rewriter.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "sim/driver/entries.h"
#include "sim/driver/launch_by_name.h"
#include "sim/driver/launches.h"

namespace aivsim {
namespace {

/// What the compiler plugin looks for.
std::string mark(std::string_view name) { return fmt::format("__attribute__((annotate(\"{}\")))", name); }

/// What a keyword of the device's compiler becomes; nothing if the word is none.
std::optional<std::string> translation_of(std::string_view word) {
  if (!word.starts_with("__")) return std::nullopt;
  if (word == "__global__") return mark("aivsim_entry");
  if (word == "__aicore__") return mark("aivsim_device");
  if (word == "__host__") return mark("aivsim_host");
  if (word == "__ubuf__" || word == "__gm__") return "";
  return std::nullopt;
}

bool names_a_library_function(std::string_view name) {
  return ::dlsym(RTLD_DEFAULT, std::string(name).c_str()) != nullptr;
}

class Rewriter {
 public:
  Rewriter(const Tokens& tokens, const RewriteOptions& options)
      : tokens_(tokens), options_(options), changes_(tokens.size()) {}

  std::string run() {
    for (const LaunchExpression& launch : find_launches(tokens_)) rewrite_launch(launch);
    for (const DeviceFunction& function : find_device_functions(tokens_)) {
      if (function.has_body()) place_ub_arrays(function);
      if (function.is_entry) rewrite_entry(function);
      if (options_.half == Half::host) drop_device_body(function);
    }
    for (size_t i = 0; i < tokens_.size(); ++i) {
      translate_keyword(i);
      separate_plain_declaration(i);
      mark_tiling_reader(i);
    }
    return assemble() + facts_of_build();
  }

 private:
  struct Change {
    std::string before;
    std::string after;
    bool removed = false;
  };

  std::string facts_of_build() const {
    std::string text;
    if (options_.half == Half::device)
      text += fmt::format("\n__attribute__((used)) {} static char aivsim_half;", mark("aivsim_device_half"));
    if (options_.half == Half::host || options_.kernels.soc_version.empty()) return text;
    return text + fmt::format(
                      "\n__attribute__((constructor(102))) static void aivsim_name_soc() {{ "
                      "::aivsim::runtime::built_for({}); }}\n",
                      string_literal(options_.kernels.soc_version));
  }

  void remove(size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) changes_[i] = {.removed = true};
  }
  void replace(size_t index, std::string text) { changes_[index] = {.before = std::move(text), .removed = true}; }

  /// `__gm__ const float table[8]`, where the variable itself lies in GM, and not what it points at.
  bool declares_gm_variable(size_t keyword) const {
    size_t first = keyword, end = keyword;
    while (tokens_[first - 1].is_word() && !tokens_.is(first - 1, "typedef")) --first;
    while (tokens_[end].is_word() || tokens_.is(end, "::")) ++end;
    return (first == 0 || tokens_[first - 1].is_one_of({";", "{", "}"})) &&
           tokens_[end].is_one_of({";", "=", "[", "{"});
  }

  void translate_keyword(size_t i) {
    const std::optional<std::string> translation = translation_of(tokens_[i].text);
    if (translation && !changes_[i].removed) {
      changes_[i].before += tokens_.is(i, "__gm__") && declares_gm_variable(i) ? mark("aivsim_gm") : *translation;
    }
    if (tokens_.is(i, "__bf16") && !changes_[i].removed) replace(i, "::bfloat16_t");
    if (translation || tokens_[i].is_one_of({"__vector__", "__cube__"})) changes_[i].removed = true;
    if (!tokens_[i].is_one_of({"__mix__", "__schedmode__"}) || !tokens_.is(i + 1, "(")) return;
    for (size_t part = i; part < tokens_.after(i + 1); ++part) changes_[part].removed = true;
  }

  void rewrite_launch(const LaunchExpression& launch) {
    changes_[launch.callee].before +=
        fmt::format("(::aivsim::runtime::Configuration({}), ", tokens_.spelling(launch.open + 3, launch.close));
    remove(launch.open, launch.close + 3);
    changes_[launch.last].after += ")";
  }

  /// `__ubuf__ float x[64];` becomes a reference into the simulated UB.
  void place_ub_arrays(const DeviceFunction& function) {
    for (size_t i = function.body; i < function.last; ++i) {
      if (!tokens_.is(i, "__ubuf__") || !tokens_[i - 1].is_one_of({";", "{", "}"})) continue;
      size_t name = i;
      while (tokens_[name + 1].is_word() || tokens_.is(name + 1, "::")) ++name;
      size_t end = name + 1;
      while (tokens_.is(end, "[")) end = tokens_.after(end);
      if (end == name + 1 || !tokens_.is(end, ";")) continue;
      replace(i, "typedef");
      changes_[name].before += "aivsim_array_";
      changes_[end].after +=
          fmt::format(" auto& {0} = ::aivsim::frame::ub_array<aivsim_array_{0}>(\"{0}\");", tokens_[name].text);
    }
  }

  void rewrite_entry(const DeviceFunction& function) {
    const KernelEntry entry = describe_entry(tokens_, function);
    // Each half must be able to name the other's entries.
    if (options_.half != Half::both) remove_from_head(function, {"static", "inline", "__inline__"});
    if (!entry.is_template && names_a_library_function(entry.name)) give_cxx_linkage(function);
    if (!function.has_body() || options_.half == Half::host) return;
    // In an unnamed namespace, an entry that only the host half launches would be dropped.
    if (options_.half == Half::device && tokens_.is(function.name - 1, "void")) {
      changes_[function.name].before += "__attribute__((used)) ";
    }

    for (size_t i = function.body; i < function.last; ++i) {
      if (tokens_.is(i, "__func__") || tokens_.is(i, "__FUNCTION__")) replace(i, string_literal(entry.name));
    }
    changes_[function.body].after += fmt::format(
        "{} ::aivsim::runtime::enter({{{}, {{{}, {}}}, {}, {}, {}}}, {{{}}}, [=]() mutable {{{}",
        refusal(function, entry), string_literal(entry.name), string_literal(entry.file), entry.line, entry.vector_only,
        batch_mode(function), options_.kernels.auto_sync, pointer_arguments(function, entry), workspace_setup(entry));
    changes_[function.last].before += "}); ";
    if (entry.is_template) return;
    if (options_.launched_by_name.contains(entry.name) || options_.kernels.launch_functions) {
      changes_[function.last].after += call_by_name(entry);
    }
    if (options_.kernels.launch_functions) changes_[function.last].after += launch_function(entry);
  }

  std::string batch_mode(const DeviceFunction& function) const {
    for (size_t i = function.first; i < function.body; ++i) {
      if (tokens_.is(i, "__schedmode__")) return tokens_.spelling(i + 1, tokens_.after(i + 1)) + " != 0";
    }
    return "false";
  }

  std::string refusal(const DeviceFunction& function, const KernelEntry& entry) const {
    bool uses_cube = head_has(tokens_, function, "__cube__");
    for (size_t i = function.first; i < function.body; ++i) {
      uses_cube |= tokens_.is(i, "__mix__") && !tokens_.is(i + 2, "0");
    }
    const char* why = uses_cube ? "runs on the Cube unit, which is not simulated"
                      : entry.is_template && options_.launched_by_name.contains(entry.name)
                          ? "is a template, which only <<<>>> can launch"
                          : nullptr;
    return why == nullptr ? "" : fmt::format(" static_assert(false, \"aivsim: kernel {} {}\");", entry.name, why);
  }

  std::string pointer_arguments(const DeviceFunction& function, const KernelEntry& entry) const {
    std::string list;
    for (const EntryParameter& parameter : entry.parameters) {
      const std::string& type = parameter.type;
      const size_t star = type.rfind('*');
      if (parameter.name.empty() || star == std::string::npos || type.find_first_of(">).", star) != std::string::npos) {
        continue;
      }
      bool used = false;
      for (size_t i = function.body; i < function.last && !used; ++i) used = tokens_.is(i, parameter.name);
      list += fmt::format("{{\"{0}\", {0}, {1}}}, ", parameter.name, used);
    }
    return list;
  }

  /// The vendor's build wraps such an entry in one that keeps the start of the workspace for the system.
  std::string workspace_setup(const KernelEntry& entry) const {
    const size_t from_end = options_.kernels.workspace_from_end;
    if (from_end == 0 || from_end > entry.parameters.size()) return "";
    const EntryParameter& workspace = entry.parameters[entry.parameters.size() - from_end];
    if (workspace.name.empty() || !workspace.type.ends_with("uint8_t *")) return "";
    return fmt::format(" ::AscendC::SetSysWorkspaceForce({0}); {0} = ::AscendC::GetUserWorkspace({0});",
                       workspace.name);
  }

  void remove_from_head(const DeviceFunction& function, std::initializer_list<std::string_view> words) {
    for (size_t i = function.first; i < function.name; ++i) {
      if (tokens_[i].is_one_of(words)) remove(i, i + 1);
    }
  }

  /// An entry named `tanh` becomes an overload of libm's, with a link name of its own.
  void give_cxx_linkage(const DeviceFunction& function) {
    if (head_has(tokens_, function, "static")) return;
    remove_from_head(function, {"extern", "\"C\"", "\"C++\""});
    changes_[function.first].before += "extern \"C++\" ";
  }

  /// The same for a main.cpp that declares the entry without `__global__`.
  void separate_plain_declaration(size_t i) {
    const size_t type = tokens_.is(i + 4, "__gm__") ? i + 5 : i + 4;
    if (tokens_.is(i, "\"C\"") && tokens_.is(i + 1, "void") && tokens_.is(i + 3, "(") && tokens_.is(type, "uint8_t") &&
        !changes_[i].removed && names_a_library_function(tokens_[i + 2].text)) {
      replace(i, "\"C++\"");
    }
  }

  /// A unit test's header has `inline void InitAddTilingData(uint8_t* tiling, ...)` in place of the device function
  /// that the vendor's build generates.
  void mark_tiling_reader(size_t i) {
    if (!tokens_.is(i, "inline") || !tokens_.is(i + 1, "void") || !tokens_.is(i + 3, "(") ||
        tokens_.is(i - 1, "__aicore__"))
      return;
    const std::string_view name = tokens_[i + 2].text;
    size_t type = i + 4;
    while (tokens_[type].is_one_of({"const", "__gm__"})) ++type;
    if (name.starts_with('I') && name.find("Tiling") != std::string_view::npos && tokens_.is(type, "uint8_t")) {
      changes_[i].after += fmt::format(" {} {}", mark("aivsim_host"), mark("aivsim_device"));
    }
  }

  /// Without the device's macros a body may not compile, and the host half never runs it.
  void drop_device_body(const DeviceFunction& function) {
    if (!function.has_body()) return;
    for (const char* needed_by_host : {"__host__", "constexpr", "auto"}) {
      if (!function.is_entry && head_has(tokens_, function, needed_by_host)) return;
    }
    remove(function.body, function.last + 1);
    replace(function.body, function.is_entry ? ";" : "{ __builtin_trap(); }");
  }

  /// Between the user's tokens lie white space, line markers and whole system headers.
  static void append_gap(std::string& text, std::string_view gap) {
    size_t copied = 0;
    for (size_t at = 0; at < gap.size();) {
      const std::string_view lexeme = first_lexeme(gap.substr(at)).text;
      if (const std::optional<std::string> translation = translation_of(lexeme)) {
        text.append(gap.substr(copied, at - copied)).append(*translation);
        copied = at + lexeme.size();
      }
      at += lexeme.size();
    }
    text += gap.substr(copied);
  }

  std::string assemble() const {
    std::string text;
    text.reserve(tokens_.text().size() + 4096);
    size_t copied = 0;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      append_gap(text, tokens_.text().substr(copied, tokens_.offset(i) - copied));
      text += changes_[i].before;
      for (const char character : tokens_[i].text) text += changes_[i].removed && character != '\n' ? ' ' : character;
      text += changes_[i].after;
      copied = tokens_.end_offset(i);
    }
    append_gap(text, tokens_.text().substr(copied));
    return text;
  }

  const Tokens& tokens_;
  const RewriteOptions& options_;
  std::vector<Change> changes_;
};

}  // namespace

std::string rewrite(const Tokens& tokens, const RewriteOptions& options) { return Rewriter(tokens, options).run(); }

}  // namespace aivsim
