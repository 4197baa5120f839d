#include "sim/driver/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "isa/input_error.h"
#include "sim/driver/compile_errors.h"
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

class Build {
 public:
  explicit Build(const CompileRequest& request)
      : request_(request),
        host_toolchain_(request.with_gcc ? CompilerChoice::gcc : CompilerChoice::host),
        toolchain_(request.device ? Toolchain(CompilerChoice::device) : host_toolchain_),
        preprocessor_(request, cache_) {}

  std::string preprocess_first() { return preprocessor_.run(toolchain_, request_.sources.front(), request_.device); }

  std::vector<EntrySignature> describe_first() {
    check_clang_once();
    const std::string text = preprocess_first();
    return read_signatures(ask_signatures(rewrite(Tokens(text))));
  }

  Product run() {
    const size_t count = request_.sources.size();
    std::vector<SourcePlan> plans(count);
    in_parallel(count, [&](size_t i) { plans[i] = plan(request_.sources[i]); });
    std::vector<std::vector<ObjectFile>> objects(count);
    in_parallel(count, [&](size_t i) { objects[i] = compile_source(plans[i]); });

    Product product;
    std::vector<ObjectFile> all_objects;
    for (size_t i = 0; i < count; ++i) {
      all_objects.insert(all_objects.end(), objects[i].begin(), objects[i].end());
      for (EntrySignature& entry : read_signatures(plans[i].units.back().signatures))
        product.signatures.push_back(std::move(entry));
      for (Unit& unit : plans[i].units) product.files_read.merge(unit.files_read);
      if (plans[i].host_error.empty()) continue;
      product.warnings += fmt::format(
          "warning: host code here needs the device's macros, which the vendor's compiler gives only to device code. "
          "Without them: {}\n",
          plans[i].host_error);
    }
    product.path = link(all_objects);
    return product;
  }

 private:
  SourcePlan plan(const fs::path& source) {
    SourcePlan planned = plan_source(source, request_, preprocessor_, toolchain_);
    if (planned.units.back().has_device_code || host_toolchain_.identity() == toolchain_.identity()) return planned;
    return plan_source(source, request_, preprocessor_, host_toolchain_);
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
    std::string text = rewrite(tokens, {unit.half, preprocessor_.launched_by_name()});
    if (unit.half == Half::device) text += instantiations_for(host_half, tokens);

    const Toolchain& toolchain = *unit.toolchain;
    Words words = toolchain.compile_command(request_.optimization, unit.has_device_code);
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
      const fs::path input = draft.parent_path() / "unit.ii";
      write_file(input, text);
      append(words, {input, "-o", draft});
      const CommandResult result = run_tool(words, folder, draft.parent_path());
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
    });
  }

  const CompileRequest& request_;
  Toolchain host_toolchain_;
  /// For sources with device code, and for linking.
  Toolchain toolchain_;
  Cache cache_;
  Preprocessor preprocessor_;
};

}  // namespace

Product build(const CompileRequest& request) { return Build(request).run(); }

fs::path compile(const CompileRequest& request) { return build(request).path; }

std::vector<EntrySignature> signatures_of(const CompileRequest& request) { return Build(request).describe_first(); }

std::string preprocess(const CompileRequest& request) { return Build(request).preprocess_first(); }

}  // namespace aivsim
