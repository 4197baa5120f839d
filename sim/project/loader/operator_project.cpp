#include "sim/project/loader/operator_project.h"

#include <algorithm>
#include <thread>

#include "sim/common/process.h"
#include "sim/common/text.h"
#include "sim/project/loader/build_settings.h"
#include "sim/project/loader/debug_info.h"
#include "sim/project/loader/host_library.h"
#include "sim/project/loader/kernel_arguments.h"
#include "sim/project/loader/messages.h"
#include "sim/project/loader/project_files.h"
#include "sim/project/loader/tiling_fields.h"
#include "sim/project/loader/tiling_memory.h"
#include "sim/runtime/simulation.h"

namespace aivsim::project {
namespace {

constexpr uint32_t most_blocks = 65535;

void add_warnings(std::string& log, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) log += "warning: " + warning + "\n";
}

/// The vendor builds op_host with g++, which accepts some code that clang refuses. If both refuse, clang says why.
Product build_with_either_compiler(const CompileRequest& request) {
  if (auto product = earlier_build(request)) return std::move(*product);
  CompileRequest for_gcc = request;
  for_gcc.with_gcc = true;
  if (auto product = find_program("g++") ? earlier_build(for_gcc) : std::nullopt) return std::move(*product);
  try {
    return build(request);
  } catch (const LinkError&) {
    throw;
  } catch (const InputError& refusal) {
    try {
      return build(for_gcc);
    } catch (const LinkError&) {
      throw;
    } catch (const InputError&) {
      throw refusal;
    }
  }
}

/// The structs that the tiling may be, the likeliest first.
std::vector<TilingField> candidate_layouts(const std::filesystem::path& host_library, const TilingResult& result,
                                           const KernelBuild& kernel) {
  const DebugInfo host(host_library);
  std::vector<TilingField> layouts = host.structs_named(result.struct_name);
  layouts.insert(layouts.end(), kernel.macro_structs().begin(), kernel.macro_structs().end());
  std::set<std::string> seen{result.struct_name};
  for (const TilingField& layout : kernel.macro_structs()) seen.insert(layout.struct_name);
  for (const std::string& type : kernel.tiling_types()) {
    if (!seen.insert(type).second) continue;
    const std::vector<TilingField> found = host.structs_named(type);
    layouts.insert(layouts.end(), found.begin(), found.end());
  }
  return layouts;
}

/// Fills in the tiling's bytes and fields.
void apply_layout(PreparedLaunch& launch, const std::vector<TilingField>& candidates, const TilingResult& result,
                  const OperatorCall& call) {
  const size_t size = result.bytes.size();
  const auto fitting = std::find_if(candidates.begin(), candidates.end(), [&](auto& one) { return one.size == size; });
  const TilingField layout = fitting != candidates.end() ? *fitting : word_layout(size);
  const std::span<const std::byte> bytes = std::as_bytes(std::span(result.bytes));
  launch.tiling.assign(bytes.begin(), bytes.end());
  launch.tiling.resize(layout.size);
  for (const TilingOverride& change : call.overrides) override_field(layout, launch.tiling, change);
  launch.tiling_json = fields_as_json(layout, launch.tiling);
}

void apply_initial_values(PreparedLaunch& launch, const MatchedCall& matched, bool need_atomic) {
  for (size_t at = 0; at < matched.members.size(); ++at) {
    const Slot& slot = matched.definition.slots[at];
    if (slot.initial_values.empty() || !slot.output) continue;
    if (!need_atomic) {
      add_warnings(launch.log,
                   {fmt::format("the InitValue of {} has no effect without SetNeedAtomic(true)", slot.name)});
      continue;
    }
    for (const size_t member : matched.members[at]) {
      launch.tensors[member].initial_value = slot.initial_values[matched.column];
    }
  }
}

MatchedCall fitted(const Definition& definition, const OperatorCall& call) {
  try {
    return match_call(definition, call);
  } catch (const InputError& error) {
    throw UnfitCall(error.what());
  }
}

/// A kernel for one column and one key, with what has been found out about it.
struct KnownKernel {
  KernelBuild build;
  KernelFunction function = nullptr;
  std::set<std::filesystem::path> files_read;
  /// By the struct that the tiling function filled.
  std::map<std::string, std::vector<TilingField>> layouts;
};

}  // namespace

struct OperatorProject::State {
  ProjectSources sources;
  Product host;
  Catalogue catalogue;
  std::vector<Operator> operators;
  std::vector<std::string> warnings;
  TilingMemory tilings;
  std::map<std::tuple<const Definition*, size_t, uint64_t>, KnownKernel> kernels;

  /// Some InferShape files need the graph engine's headers, and that must not keep the tiling from running.
  Product compile_host(CompileRequest request) {
    warnings.clear();
    try {
      return build_with_either_compiler(request);
    } catch (const LinkError&) {
      throw;
    } catch (const InputError& error) {
      const std::string message = error.what();
      const auto is_dispensable = [&](const std::filesystem::path& source) {
        return message.find(source.string()) != std::string::npos && only_infers_shapes(source);
      };
      if (std::erase_if(request.sources, is_dispensable) == 0 || request.sources.empty()) throw;
      warnings.push_back("InferShape is left out, so outputs need a shape: " + message);
    }
    return build_with_either_compiler(request);
  }

  Product compile_with_other_chips(CompileRequest request, const LinkError& unlinked) {
    if (!add_other_chips_sources(sources, request)) throw unlinked;
    try {
      return compile_host(request);
    } catch (const InputError&) {
      throw unlinked;
    }
  }

  /// Takes the smallest choice of sources that links and has the tiling functions.
  void load_host() {
    const std::vector<CompileRequest> requests = host_requests(sources);
    for (const CompileRequest& request : requests) {
      try {
        host = compile_host(request);
      } catch (const LinkError& unlinked) {
        if (&request != &requests.back()) continue;
        host = compile_with_other_chips(request, unlinked);
      }
      catalogue = read_catalogue(host.path);
      const std::vector<Definition>& found = catalogue.definitions;
      if (!found.empty() && std::all_of(found.begin(), found.end(), [](auto& one) { return one.has_tiling; })) return;
    }
  }

  void prepare_kernel(PreparedLaunch& launch, const MatchedCall& matched, const TilingResult& result) {
    const std::string& name = matched.definition.name;
    if (result.block_dim == 0 || result.block_dim > most_blocks) {
      fail_at(matched.call.place, "the tiling function of {} left blockDim at {}; SetBlockDim takes 1 to {}", name,
              result.block_dim, most_blocks);
    }
    const std::tuple which(&matched.definition, matched.column, result.key);
    if (!kernels.contains(which)) kernels.emplace(which, KnownKernel{{sources, catalogue, matched, result.key}});
    KnownKernel& known = kernels.at(which);
    const KernelBuild& kernel = known.build;
    add_warnings(launch.log, kernel.warnings());
    launch.entry_name = kernel.entry().name;
    launch.entry_file = kernel.entry().file;
    launch.entry_line = kernel.entry().line;

    if (!known.layouts.contains(result.struct_name)) {
      known.layouts[result.struct_name] = candidate_layouts(host.path, result, kernel);
    }
    const std::vector<TilingField>& layouts = known.layouts[result.struct_name];
    apply_layout(launch, layouts, result, matched.call);
    // The device reserves room for the largest struct, so a kernel may read the default one under any key.
    size_t capacity = 0;
    for (const TilingField& layout : layouts) capacity = std::max(capacity, layout.size);
    if (result.bytes.empty() && capacity > 0) {
      add_warnings(launch.log,
                   {fmt::format("the tiling function of {} left the tiling empty; is SetDataSize missing?", name)});
    }
    if (known.function == nullptr) known.function = kernel.load(known.files_read);
    launch.files_read.insert(known.files_read.begin(), known.files_read.end());
    bind_arguments(launch, matched, known.function, capacity);
  }
};

OperatorProject::OperatorProject(ProjectSources sources) : state_(new State{.sources = std::move(sources)}) {
  state_->load_host();
  for (const Definition& definition : state_->catalogue.definitions) {
    state_->operators.push_back(to_operator(definition));
    state_->operators.back().auto_sync_off_at =
        read_build_settings(state_->sources.folder, definition.name).auto_sync_off_at;
  }
  if (state_->operators.empty()) fail_at(state_->sources.folder / "op_host", "no OP_ADD declares an operator");
}

OperatorProject::~OperatorProject() = default;

const std::vector<Operator>& OperatorProject::operators() const { return state_->operators; }

const Operator& OperatorProject::find(const std::string& name, const std::string& place) const {
  if (name.empty() && operators().size() == 1) return operators().front();
  for (const Operator& candidate : operators()) {
    if (candidate.name == name) return candidate;
  }
  if (name.empty())
    fail_at(place, "the project has several operators; set `operator` to one of {}", names_of(operators()));
  fail_at(place, "the project has no operator {}; it has {}", name, names_of(operators()));
}

void OperatorProject::compile_ahead(size_t most) const {
  const auto quietly = [](const auto& work) {
    try {
      work();
    } catch (const InputError&) {
      return;
    }
  };
  const OperatorCall no_call;
  std::vector<std::jthread> builds;
  for (const Definition& definition : state_->catalogue.definitions) {
    for (size_t column = 0; column < std::min(definition.columns(), most) && builds.size() < most; ++column) {
      const MatchedCall matched{.definition = definition, .call = no_call, .column = column};
      std::set<uint64_t> keys;
      quietly([&] { keys = likely_keys(state_->sources, matched); });
      if (keys.empty()) break;
      for (const uint64_t key : keys) {
        if (builds.size() == most) break;
        builds.emplace_back(
            [=, this] { quietly([&] { KernelBuild(state_->sources, state_->catalogue, matched, key).compile(); }); });
      }
    }
  }
}

PreparedLaunch OperatorProject::prepare(const OperatorCall& call) const {
  const Operator& chosen = find(call.operator_name, call.place);
  const Definition& definition = state_->catalogue.definitions[&chosen - operators().data()];
  const MatchedCall matched = fitted(definition, call);
  PreparedLaunch launch{.tiling_json = "{}", .files_read = state_->host.files_read};
  add_warnings(launch.log, state_->warnings);
  add_warnings(launch.log, definition.warnings);
  for (size_t at = 0; at < matched.attributes.size(); ++at) {
    launch.attributes[definition.attributes[at].name] = matched.attributes[at];
  }

  // The child must inherit the chip, not build its own.
  const Simulation& simulation = Simulation::instance();
  if (simulation.options().run.auto_sync && !call.follows_build && !chosen.auto_sync_off_at.empty()) {
    add_warnings(launch.log, {fmt::format("{} builds this kernel without auto-sync, but this run has it; put "
                                          "auto_sync = false in the launch file",
                                          chosen.auto_sync_off_at)});
  }
  const TilingResult result = state_->tilings.compute(state_->host.path, matched, launch.log);
  for (const std::vector<int64_t>& shape : result.shapes) launch.tensors.push_back({.shape = shape});
  launch.nothing_to_launch = result.nothing_to_launch;
  if (launch.nothing_to_launch) return launch;

  launch.tiling_key = result.key;
  launch.block_dim = result.block_dim;
  launch.workspace_bytes = result.workspace_bytes;
  launch.workspace_file = result.workspace_file;
  launch.workspace_line = result.workspace_line;
  try {
    state_->prepare_kernel(launch, matched, result);
  } catch (const InputError& error) {
    if (launch.log.empty()) throw;
    fail_at("", "{}\nBefore that, op_host gave:\n{}", error.what(), without_last_newlines(launch.log));
  }
  apply_initial_values(launch, matched, result.need_atomic);
  return launch;
}

}  // namespace aivsim::project
