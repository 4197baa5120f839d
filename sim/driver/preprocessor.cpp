#include "sim/driver/preprocessor.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/input_error.h"
#include "sim/driver/compile_errors.h"
#include "sim/driver/launch_by_name.h"

namespace aivsim {
namespace {

namespace fs = std::filesystem;

constexpr const char* epilogue_name = "aivsim_epilogue.h";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  size_t copied = 0;
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, copied)) {
    result.append(text, copied, at - copied).append(to);
    copied = at + from.size();
  }
  if (copied > 0) text = result.append(text, copied);
}

/// Clang finds a header beside `add.asc` as `./host.h`.
void drop_dot_folders(std::string& text, const fs::path& source) {
  if (source.string().starts_with("./")) return;
  for (size_t at = text.find(" \"./"); at != std::string::npos; at = text.find(" \"./", at + 1)) {
    const size_t line = text.rfind('\n', at) + 1;
    const bool in_marker = text.compare(line, 2, "# ") == 0 && text.find_first_not_of("0123456789", line + 2) == at;
    while (in_marker && text.compare(at + 2, 2, "./") == 0) text.erase(at + 2, 2);
  }
}

}  // namespace

Preprocessor::Preprocessor(const CompileRequest& request, const Cache& cache) : request_(request), cache_(cache) {
  if (request.sources.empty()) throw InputError("no source to compile");
  for (const fs::path& source : request.sources) offer_launch_headers(read_file(source));
  if (!request.replaced_files.empty()) build_shadow();
}

std::string Preprocessor::run(const Toolchain& toolchain, const fs::path& source, bool device_macros) {
  while (true) {
    const size_t headers_known = offered_headers().size();
    CommandResult result =
        run_tool(command(toolchain, source, device_macros), shadow_ ? in_shadow(fs::current_path()) : "");
    std::string& text = result.status == 0 ? result.output : result.errors;
    if (shadow_) replace_all(text, shadow_->path().string(), "");
    if (result.status == 0) {
      drop_dot_folders(text, source);
      note_included_headers(text);
      return std::move(text);
    }
    // A header of the user's may have asked for a launch header that was not made yet.
    offer_launch_headers(text);
    if (offered_headers().size() == headers_known) throw InputError(explain_compile_errors(source, text));
  }
}

std::set<std::string> Preprocessor::launched_by_name() {
  const std::lock_guard lock(mutex_);
  return launched_by_name_;
}

std::set<std::string> Preprocessor::offered_headers() {
  const std::lock_guard lock(mutex_);
  return offered_;
}

void Preprocessor::note_included_headers(std::string_view preprocessed) {
  const std::lock_guard lock(mutex_);
  if (offered_.empty()) return;
  const Tokens tokens(preprocessed);
  for (const std::string& kernel : offered_) {
    const auto is_its_header = [&](const fs::path& file) { return file.filename() == "aclrtlaunch_" + kernel + ".h"; };
    if (std::ranges::any_of(tokens.user_files(), is_its_header)) launched_by_name_.insert(kernel);
  }
}

Words Preprocessor::command(const Toolchain& toolchain, const fs::path& source, bool device_macros) {
  Words words = toolchain.preprocess_command(device_macros);
  if (request_.device) append(words, {"-include", "aivsim/launch.h"});
  if (request_.device && !device_macros) words.emplace_back("-D__NPU_HOST__");
  if (source.extension() == ".asc") words.emplace_back("-DAIVSIM_ASC_SOURCE");
  if (toolchain.is_clang()) append(words, request_.compiler_flags);
  append(words, request_.preprocessor_flags);
  for (const std::string& define : request_.defines) append(words, {"-D", define});
  const fs::path generated = generated_folder();
  if (!generated.empty()) append(words, {"-I", generated});
  for (const fs::path& folder : request_.include_folders) append(words, {"-I", in_shadow(folder)});
  for (const fs::path& folder : request_.fallback_include_folders) append(words, {"-idirafter", in_shadow(folder)});
  if (!request_.prologue.empty()) append(words, {"-include", generated / prologue_name});

  // A name that starts with one of these would be taken for an option, or for a file of options.
  const std::string file = in_shadow(source);
  const std::string operand = file.starts_with('-') || file.starts_with('@') ? "./" + file : file;
  if (request_.epilogue.empty()) {
    words.push_back(operand);
  } else {
    append(words, {"-include", operand, generated / epilogue_name});
  }
  return words;
}

void Preprocessor::offer_launch_headers(std::string_view text) {
  constexpr std::string_view prefix = "aclrtlaunch_";
  const std::lock_guard lock(mutex_);
  for (size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at + 1)) {
    const size_t start = at + prefix.size();
    size_t end = start;
    while (end < text.size() && is_name_character(text[end])) ++end;
    if (end > start && text.substr(end, 2) == ".h") offered_.emplace(text.substr(start, end - start));
  }
}

/// It is kept in the cache, so that its path is the same on every run and a debugger can show its files.
fs::path Preprocessor::generated_folder() {
  std::map<std::string, std::string> files = request_.generated_headers;
  for (const std::string& kernel : offered_headers()) files["aclrtlaunch_" + kernel + ".h"] = launch_header(kernel);
  if (!request_.prologue.empty()) files[prologue_name] = request_.prologue;
  if (!request_.epilogue.empty()) files[epilogue_name] = request_.epilogue;
  if (files.empty()) return {};

  std::vector<std::string_view> parts;
  for (const auto& [name, text] : files) parts.insert(parts.end(), {name, text});
  return cache_.get(digest_of(parts) + ".headers", [&](const fs::path& folder) {
    for (const auto& [name, text] : files) {
      fs::create_directories((folder / name).parent_path());
      write_file(folder / name, text);
    }
  });
}

/// Only the folders on the way to a replaced file, and to the current one, are real; all else links to the original.
void Preprocessor::build_shadow() {
  shadow_.emplace();
  std::set<fs::path> folders{"/"};
  const auto add_with_parents = [&](fs::path folder) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) folders.insert(folder);
  };
  add_with_parents(fs::current_path());
  for (const auto& [file, text] : request_.replaced_files) add_with_parents(file.parent_path());

  const auto shadow_of = [&](const fs::path& path) { return shadow_->path() / path.relative_path(); };
  for (const fs::path& folder : folders) fs::create_directories(shadow_of(folder));
  for (const auto& [file, text] : request_.replaced_files) write_file(shadow_of(file), text);
  std::error_code taken;
  for (const fs::path& folder : folders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, taken)) {
      // A link of the user's must lead to the replacement too.
      const fs::path target =
          entry.is_symlink(taken) ? shadow_of(fs::weakly_canonical(entry.path(), taken)) : entry.path();
      fs::create_symlink(target, shadow_of(entry.path()), taken);
    }
  }
}

std::string Preprocessor::in_shadow(const fs::path& path) const {
  return shadow_ && path.is_absolute() ? shadow_->path() / path.relative_path() : path;
}

}  // namespace aivsim
