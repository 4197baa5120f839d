#include "sim/aclnn/package.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "sim/aclnn/signature.h"
#include "sim/common/files.h"
#include "sim/driver/cache.h"
#include "sim/driver/linker.h"
#include "sim/project/loader/project_files.h"
#include "sim/source/tokens.h"

namespace aivsim::aclnn {
namespace {

namespace fs = std::filesystem;

std::string launch_declaration(const Signature& signature) {
  return fmt::format(
      "aclnnStatus {}(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)",
      signature.launch_name);
}

/// The "value" of the preset "vendor_name".
std::optional<std::string> vendor_of(const fs::path& project) {
  std::error_code ignored;
  if (!fs::is_regular_file(project / "CMakePresets.json", ignored)) return std::nullopt;
  const std::string presets = read_file(project / "CMakePresets.json");
  const Tokens tokens(presets);
  for (size_t i = 0, named = Tokens::none; i < tokens.size(); ++i) {
    if (tokens.is(i, "\"vendor_name\"")) named = i;
    if (named == Tokens::none || !tokens.is(i, "\"value\"")) continue;
    const std::string_view quoted = tokens[i + 2].text;
    if (quoted.size() < 3) break;
    const std::string name(quoted.substr(1, quoted.size() - 2));
    if (std::ranges::all_of(name, is_name_character)) return name;
    break;
  }
  return std::nullopt;
}

class PackageWriter {
 public:
  void add(const project::ProjectSources& sources, const project::OperatorProject& project) {
    const auto list = [](const auto& items) {
      std::string text;
      for (const auto& item : items) text += string_literal(std::string(item)) + ", ";
      return "(const char* const[]){" + text + "nullptr}";
    };
    source_ +=
        fmt::format("static const aivsim::aclnn::InstalledProject project{}{{{}, {}, {}}};\n", ++projects_,
                    string_literal(sources.folder.string()), list(sources.defines), list(sources.include_folders));
    for (const project::Operator& definition : project.operators()) {
      const auto [owner, is_new] = owners_.try_emplace(definition.name, sources.folder);
      if (!is_new) {
        throw InputError(
            fmt::format("both {} and {} define {}", owner->second.string(), sources.folder.string(), definition.name));
      }
      for (const Signature& signature : signatures_of(definition)) add(signature);
    }
    if (const auto vendor = vendor_of(sources.folder)) package_.vendors.insert(*vendor);
  }

  Package finish() {
    for (auto& [name, text] : package_.headers) {
      text = fmt::format(
          "// Made by aivsim exec --project.\n#pragma once\n#include \"aclnn/acl_meta.h\"\n\n#ifdef "
          "__cplusplus\nextern \"C\" {{\n#endif\n{}\n#ifdef __cplusplus\n}}\n#endif\n",
          text);
    }
    const fs::path calls = library_folder() / "libaivsim_aclnn.so";
    const std::string digest = digest_of(std::vector<std::string>{source_, calls});
    const Cache cache;
    package_.library = cache.get(digest + ".so", [&](const fs::path& draft) {
      const fs::path source = draft.parent_path() / "opapi.cpp";
      write_file(source, source_);
      const fs::path object = compile({.sources = {source}, .device = false, .object_only = true});
      link_with_runtime({object, calls, "-Wl,-soname,libcust_opapi.so"}, true, draft, "libcust_opapi.so");
    });
    return std::move(package_);
  }

 private:
  void add(const Signature& signature) {
    const std::string file = project::snake_case(signature.launch_name) + ".h";
    const bool is_first = !package_.headers.contains(file);
    std::string names, addresses;
    for (size_t i = 0; i < signature.parameters.size(); ++i) {
      names += fmt::format(" a{} is {}.", i, project::snake_case(signature.parameters[i].name()));
      addresses += fmt::format("&a{}, ", i);
    }
    package_.headers[file] += fmt::format("\n//{}\n{};\n", names, signature.declaration());
    source_ += fmt::format(
        "extern \"C\" {0} {{ const void* arguments[] = {{{1}nullptr}}; return aivsim::aclnn::get_workspace_size("
        "project{2}, \"{3}\", \"{0}\", arguments, workspaceSize, executor); }}\n",
        signature.declaration(), addresses, projects_, signature.name);
    if (!is_first) return;
    package_.headers[file] += launch_declaration(signature) + ";\n";
    source_ += fmt::format(
        "extern \"C\" {} {{ return aivsim::aclnn::launch(\"{}\", workspace, workspaceSize, executor, stream); }}\n",
        launch_declaration(signature), signature.launch_name);
  }

  Package package_;
  std::map<std::string, fs::path> owners_;
  size_t projects_ = 0;
  /// The name keeps a finding from standing at one of these lines.
  std::string source_ = "#include \"aivsim/aclnn_calls.h\"\n#line 1 \"/include/aivsim/opapi.cpp\"\n";
};

}  // namespace

Package build_package(std::vector<project::ProjectSources> projects) {
  const size_t kernels_ahead = std::clamp<size_t>(std::thread::hardware_concurrency(), 2, 12);
  PackageWriter writer;
  for (project::ProjectSources& sources : projects) {
    if (!project::is_operator_project(sources.folder)) {
      throw InputError(fmt::format("--project {} is no operator project: it needs op_host/ and op_kernel/",
                                   sources.folder.string()));
    }
    // The command's processes run in folders of their own.
    sources.folder = fs::canonical(sources.folder);
    for (fs::path& folder : sources.include_folders) folder = fs::absolute(folder);
    const project::OperatorProject project(sources);
    writer.add(sources, project);
    project.compile_ahead(std::max<size_t>(kernels_ahead / projects.size(), 1));
  }
  return writer.finish();
}

}  // namespace aivsim::aclnn
