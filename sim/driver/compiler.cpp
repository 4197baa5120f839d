#include "sim/driver/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "isa/input_error.h"
#include "sim/driver/build_record.h"
#include "sim/driver/compile_errors.h"
#include "sim/driver/cpu_only_lines.h"
#include "sim/driver/link_errors.h"
#include "sim/driver/precompiled_headers.h"
#include "sim/driver/symbols.h"
#include "sim/driver/units.h"

namespace aivsim {
namespace {

namespace fs = std::filesystem;

/// Runs `job` for each index below `count`, and then throws one error with the messages of all that failed.
void in_parallel(size_t count, const std::function<void(size_t)>& job) {
  std::vector<std::string> errors(count);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < count; i = next++) {
      try {
        job(i);
      } catch (const std::exception& error) {
        errors[i] = error.what();
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<size_t>(count, std::thread::hardware_concurrency())) {
      helpers.emplace_back(work);
    }
    work();
  }
  std::string all;
  for (const std::string& error : errors) {
    if (!error.empty()) all += (all.empty() ? "" : "\nerror: ") + error;
  }
  if (!all.empty()) throw InputError(all);
}

std::string without_system_headers(std::string_view text, const Tokens& tokens) {
  std::string kept;
  bool in_system_file = false;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    if (const auto marker = parse_line_marker(line)) in_system_file = tokens.system_files().contains(marker->file);
    if (!in_system_file) kept += line;
    text.remove_prefix(line.size());
  }
  return kept;
}

class Build {
 public:
  explicit Build(const CompileRequest& request)
      : request_(request),
        host_toolchain_(request.with_gcc ? CompilerChoice::gcc : CompilerChoice::host),
        toolchain_(request.device ? Toolchain(CompilerChoice::device) : host_toolchain_) {}

  std::string users_text() {
    const BuildRecord record = record_of("preprocess");
    if (auto recalled = record.recall()) return std::move(recalled->results.front());
    const std::string text = preprocess_first();
    const Tokens tokens(text);
    std::string kept = without_system_headers(text, tokens);
    record.keep({{kept}, files_behind(tokens)});
    return kept;
  }

  std::vector<EntrySignature> describe_first() {
    check_clang_once();
    const std::string text = preprocess_first();
    return read_signatures(ask_signatures(rewrite(Tokens(text))));
  }

  std::optional<Product> recall() const {
    auto recalled = build_record_.recall();
    const auto path = recalled ? cache_.find(recalled->results[0]) : std::nullopt;
    if (!recalled || !path) return std::nullopt;
    return Product{*path, std::move(recalled->files_read), recalled->results[1], read_signatures(recalled->results[2])};
  }

  Product run() {
    if (auto product = recall()) return std::move(*product);
    Preprocessor preprocessor(request_, cache_);
    const size_t count = request_.sources.size();
    std::vector<SourcePlan> plans(count);
    in_parallel(count, [&](size_t i) { plans[i] = plan(request_.sources[i], preprocessor); });
    launched_by_name_ = preprocessor.launched_by_name();
    std::vector<std::vector<ObjectFile>> objects(count);
    in_parallel(count, [&](size_t i) { objects[i] = compile_source(plans[i]); });

    Product product;
    std::vector<ObjectFile> all_objects;
    std::string signatures;
    for (size_t i = 0; i < count; ++i) {
      all_objects.insert(all_objects.end(), objects[i].begin(), objects[i].end());
      signatures += plans[i].units.back().signatures;
      for (Unit& unit : plans[i].units) product.files_read.merge(unit.files_read);
      if (plans[i].host_error.empty()) continue;
      product.warnings += fmt::format(
          "warning: host code here needs the device's macros, which the vendor's compiler gives only to device code. "
          "Without them: {}\n",
          plans[i].host_error);
    }
    product.signatures = read_signatures(signatures);
    product.path = link(all_objects);
    build_record_.keep({{Cache::name_of(product.path), product.warnings, signatures}, product.files_read});
    std::erase_if(product.files_read, [](const fs::path& file) { return is_systems(file.native()); });
    return product;
  }

 private:
  BuildRecord record_of(const std::string& work) const {
    return {cache_, request_, work + host_toolchain_.identity() + toolchain_.identity()};
  }

  std::string preprocess_first() {
    return Preprocessor(request_, cache_).run(toolchain_, request_.sources.front(), request_.device);
  }

  SourcePlan plan(const fs::path& source, Preprocessor& preprocessor) {
    SourcePlan planned = plan_source(source, request_, preprocessor, toolchain_);
    mark_cpu_only_lines(planned.units.back(), request_, cache_);
    if (planned.units.back().has_device_code || host_toolchain_.identity() == toolchain_.identity()) return planned;
    return plan_source(source, request_, preprocessor, host_toolchain_);
  }

  std::vector<ObjectFile> compile_source(SourcePlan& plan) {
    Unit& last = plan.units.back();
    if (plan.units.size() == 1) return {compile_unit(last)};
    ObjectFile host;
    try {
      host = compile_unit(plan.units.front());
    } catch (const InputError& error) {
      if (!plan.may_be_whole) {
        throw InputError(fmt::format("{}\nnote: host code is compiled without the device's macros", error.what()));
      }
      plan.host_error = error.what();
      last.half = Half::both;
      return {compile_unit(last)};
    }
    return {host, compile_unit(last, host.path)};
  }

  ObjectFile compile_unit(Unit& unit, const fs::path& host_half = {}) {
    const Tokens tokens(unit.preprocessed);
    std::string text = rewrite(tokens, {unit.half, launched_by_name_, request_.kernels});
    if (unit.half == Half::device) text += instantiations_for(host_half, tokens);

    const Toolchain& toolchain = *unit.toolchain;
    Words words = toolchain.compile_command(request_.optimization, unit.has_device_code);
    if (toolchain.is_clang()) append(words, request_.compiler_flags);
    const bool describes = request_.with_signatures && unit.has_device_code;
    if (describes) append(words, Toolchain::signature_flags());
    if (!request_.device) append(words, toolchain.poisoned_locals_flags());
    // Debug information finds a relative name through the folder of the compilation.
    const bool has_relative_names = std::any_of(unit.files_read.begin(), unit.files_read.end(),
                                                [](const fs::path& file) { return file.is_relative(); });
    const std::string folder = has_relative_names ? fs::current_path() : "/";
    const std::string command = digest_of(words);
    const std::vector<std::string_view> parts{toolchain.identity(), command, folder, text};

    const std::string digest = digest_of(parts);

    std::optional<std::string> signatures;
    const fs::path object = cache_.get(digest + ".o", [&](const fs::path& draft) {
      if (unit.has_device_code) check_clang_once();
      const CommandResult result = run_compiler(toolchain, words, text, folder, draft);
      if (result.status != 0) throw InputError(explain_compile_errors(unit.source, result.errors, &tokens));
      if (!fs::exists(draft)) throw InputError(fmt::format("{} is no C++ compiler: it wrote no object file", words[0]));
      signatures = result.output;
    });
    if (describes) {
      const auto store = [&](const fs::path& draft) {
        write_file(draft, signatures ? *signatures : ask_signatures(text));
      };
      unit.signatures = read_file(cache_.get(digest + ".signatures", store));
    }
    return {object, unit.source, unit.half, unit.has_device_code};
  }

  CommandResult run_compiler(const Toolchain& toolchain, const Words& command, const std::string& text,
                             const fs::path& folder, const fs::path& object) const {
    const auto run = [&](const std::string& source, const Words& flags) {
      const fs::path input = object.parent_path() / "unit.ii";
      write_file(input, source);
      Words words = command;
      append(words, flags);
      append(words, {input, "-o", object});
      return run_tool(words, folder, object.parent_path());
    };
    const PartedUnit parted = part_at_user_code(text);
    if (const Words flags = precompiled(parted.headers, command, toolchain, cache_); !flags.empty()) {
      if (CommandResult result = run(parted.rest, flags); result.status == 0) return result;
    }
    // Only the whole text tells from where a header with an error was included.
    return run(text, {});
  }

  std::string ask_signatures(const std::string& text) const {
    const TemporaryFolder scratch;
    write_file(scratch.path() / "unit.ii", text);
    Words words = toolchain_.compile_command(1, true);
    append(words, Toolchain::signature_flags());
    append(words, {"-fsyntax-only", scratch.path() / "unit.ii"});
    return run_tool(words).output;
  }

  void check_clang_once() const {
    cache_.get(digest_of({&toolchain_.identity(), 1}) + ".checked", [&](const fs::path& draft) {
      toolchain_.check_version();
      write_file(draft, toolchain_.identity());
    });
  }

  fs::path link(const std::vector<ObjectFile>& objects) const {
    Words words = request_.object_only ? toolchain_.merge_command() : toolchain_.link_command(request_.shared);
    Words parts = words;
    for (const ObjectFile& object : objects) parts.push_back(object.path.filename());
    const char* const suffix = request_.object_only ? ".o" : request_.shared ? ".so" : ".exe";
    return cache_.get(digest_of(parts) + suffix, [&](const fs::path& draft) {
      append(words, keep_device_symbols_apart(objects, draft.parent_path()));
      if (!request_.object_only) append(words, toolchain_.libraries(request_.shared));
      append(words, {"-o", draft});
      const CommandResult result = run_tool(words, {}, draft.parent_path());
      if (result.status != 0) throw LinkError(explain_link_errors(request_.sources, result.errors));
      if (request_.object_only && std::ranges::any_of(objects, &ObjectFile::has_device_code)) {
        bind_to_own_copies(draft, digest_of(parts).substr(0, 12));
      }
    });
  }

  const CompileRequest& request_;
  Toolchain host_toolchain_;
  /// For sources with device code, and for linking.
  Toolchain toolchain_;
  Cache cache_;
  std::set<std::string> launched_by_name_;
  BuildRecord build_record_ = record_of("build");
};

}  // namespace

Product build(const CompileRequest& request) { return Build(request).run(); }

std::optional<Product> earlier_build(const CompileRequest& request) { return Build(request).recall(); }

fs::path compile(const CompileRequest& request) { return build(request).path; }

std::vector<EntrySignature> signatures_of(const CompileRequest& request) { return Build(request).describe_first(); }

std::string preprocess(const CompileRequest& request) { return Build(request).users_text(); }

}  // namespace aivsim
