// The two steps of an aclnn call: the tiling, and the launch.
#include <fmt/core.h>

#include <cstring>

#include "aivsim/aclnn_calls.h"
#include "sim/aclnn/device_tensors.h"
#include "sim/runtime/kernel_launch.h"

namespace aivsim::aclnn {
namespace {

using runtime::HostCall;

struct LoadedProject {
  explicit LoadedProject(const InstalledProject& installed) : project(sources_of(installed)) {
    for (const project::Operator& definition : project.operators()) {
      for (Signature& signature : signatures_of(definition)) signatures[signature.declaration()] = signature;
    }
  }

  static project::ProjectSources sources_of(const InstalledProject& installed) {
    project::ProjectSources sources{.folder = installed.folder};
    for (const char* const* define = installed.defines; *define != nullptr; ++define)
      sources.defines.emplace_back(*define);
    for (const char* const* folder = installed.include_folders; *folder != nullptr; ++folder)
      sources.include_folders.emplace_back(*folder);
    return sources;
  }

  project::OperatorProject project;
  /// By their declarations.
  std::map<std::string, Signature, std::less<>> signatures;
  /// A warning about the project comes with each call, and is shown once.
  std::string last_log;
};

LoadedProject& loaded(const InstalledProject& installed) {
  static auto* const projects = new std::map<const InstalledProject*, LoadedProject>;
  return projects->try_emplace(&installed, installed).first->second;
}

struct Executor : aclOpExecutor {
  const Signature* signature = nullptr;
  std::vector<Operand> operands;
  /// The operand behind each of the call's tensors; one that is computed in place stands behind two.
  std::vector<size_t> owners;
  project::PreparedLaunch prepared;
};

std::unique_ptr<Executor> tile(const HostCall& host, LoadedProject& project, const Signature& signature,
                               const void* const* values) {
  CallArguments arguments = read_arguments(signature, values);
  auto executor = std::make_unique<Executor>();
  executor->signature = &signature;
  executor->operands = std::move(arguments.operands);
  project::OperatorCall call{.operator_name = signature.definition->name,
                             .attributes = std::move(arguments.attributes),
                             .follows_build = true};
  for (size_t index = 0; index < executor->operands.size(); ++index) {
    Operand& operand = executor->operands[index];
    const Parameter& parameter = *operand.parameter;
    if (parameter.tensor().value_depend && !operand.values) operand.values = DeviceTensors(host).read(operand);
    for (const bool output : {false, true}) {
      if ((output ? parameter.output : parameter.input) == nullptr) continue;
      call.tensors.push_back({parameter.name(), output, dtype_name(operand.view->type), operand.view->dims});
      if (operand.values) call.tensors.back().data = *operand.values;
      executor->owners.push_back(index);
    }
  }
  executor->prepared = project.project.prepare(call);
  executor->prepared.files_read.clear();
  const std::string& log = executor->prepared.log;
  if (log != std::exchange(project.last_log, log) && !log.empty())
    fmt::print(stderr, "{}{}", log, log.ends_with('\n') ? "" : "\n");
  return executor;
}

class Launch {
 public:
  Launch(const HostCall& host, const Executor& executor, aclrtStream stream)
      : host_(host), executor_(executor), prepared_(executor.prepared), stream_(stream), memory_(host) {}

  void run(uint8_t* workspace) {
    places_.reserve(executor_.operands.size());
    for (const Operand& operand : executor_.operands) places_.push_back(memory_.place(operand));
    std::vector<uint8_t*> addresses;
    addresses.reserve(executor_.owners.size());
    for (const size_t owner : executor_.owners) {
      const auto& initial = prepared_.tensors[addresses.size()].initial_value;
      if (initial) memory_.fill(executor_.operands[owner], places_[owner], std::stold(*initial));
      addresses.push_back(places_[owner]);
    }
    LaunchRequest request = described();
    request.kernel =
        prepared_.bind(addresses, [&](const std::string& name, uint64_t bytes, std::span<const std::byte> contents) {
          // A workspace below the system's share has no byte for the kernel, which a stand-in of that size lets us see.
          if (name == project::workspace_name && bytes == prepared_.workspace_bytes) {
            host_.chip().gm().set_name(workspace, name);
            return workspace;
          }
          uint8_t* const address = memory_.allocate(name, bytes, contents);
          if (name == project::computed_shapes_name) computed_shapes_ = address;
          return address;
        });
    memory_.submit(stream_);
    if (runtime::launch_on_stream(host_, stream_, request)) take_results();
  }

 private:
  LaunchRequest described() const {
    // A site keeps the address of its file's name.
    static auto* const files = new std::set<std::string>;
    const char* const file = files->insert(prepared_.entry_file).first->c_str();
    const isa::LaunchSettings settings{.block_dim = prepared_.block_dim,
                                       .tiling_key = prepared_.tiling_key,
                                       .auto_sync = executor_.signature->definition->auto_sync_off_at.empty()};
    return {.info = {prepared_.entry_name, isa::intern({file, prepared_.entry_line}), settings},
            .extra_json = fmt::format(R"({{"tiling": {}, "tiling_key": {}, "workspace_bytes": {}}})",
                                      prepared_.tiling_json, prepared_.tiling_key, prepared_.workspace_bytes)};
  }

  void take_results() {
    for (size_t index = 0; index < places_.size(); ++index) {
      const Operand& operand = executor_.operands[index];
      if (operand.parameter->output == nullptr) continue;
      if (operand.is_gathered) memory_.scatter(operand, places_[index]);
      if (operand.parameter->output->computed_shape) take_shape(operand);
    }
    memory_.submit(stream_);
  }

  void take_shape(const Operand& operand) {
    const auto& outputs = executor_.signature->definition->outputs;
    const auto earlier =
        std::count_if(outputs.data(), operand.parameter->output, [](auto& one) { return one.computed_shape; });
    std::array<int64_t, project::words_of_computed_shape> words{};
    std::memcpy(words.data(), computed_shapes_ + earlier * sizeof words, sizeof words);
    // Bit 31 of the rank says that these words have 64 bits.
    const uint64_t rank = words[0] & 0x7FFF'FFFF;
    if (rank < words.size()) return operand.view->reshape({words.begin() + 1, words.begin() + 1 + rank});
    host_.report(isa::Code::bad_argument,
                 fmt::format("got no shape for `{}` from its kernel", operand.parameter->name()));
  }

  const HostCall& host_;
  const Executor& executor_;
  const project::PreparedLaunch& prepared_;
  aclrtStream stream_;
  DeviceTensors memory_;
  std::vector<uint8_t*> places_;
  const uint8_t* computed_shapes_ = nullptr;
};

/// A test may well expect a status, so that is no finding. What aivsim cannot run ends the program.
template <typename Work>
aclnnStatus answer(const HostCall& host, const char* name, const Work& work) {
  const auto fail = [&](aclnnStatus status, const char* why) {
    fmt::print(stderr, "aivsim: {} returns {}: {}\n", name, status, why);
    return host.fail(status, fmt::format("failed: {}", why));
  };
  try {
    return work();
  } catch (const CallError& error) {
    return fail(error.status, error.what());
  } catch (const project::UnfitCall& error) {
    return fail(ACLNN_ERR_PARAM_INVALID, error.what());
  } catch (const InputError& error) {
    if (std::strstr(error.what(), project::declined_wording.data()) != nullptr)
      return fail(ACLNN_ERR_INNER_TILING_ERROR, error.what());
    runtime::refuse_at(runtime::calling_line(), fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace

aclnnStatus get_workspace_size(const InstalledProject& installed, const char* name, const char* declaration,
                               const void* const* arguments, uint64_t* workspace_size, aclOpExecutor** executor) {
  const HostCall host(name);
  return answer(host, name, [&] {
    if (workspace_size == nullptr || executor == nullptr)
      throw CallError(ACLNN_ERR_PARAM_NULLPTR, "a pointer for its results is null");
    LoadedProject& project = loaded(installed);
    const auto signature = project.signatures.find(declaration);
    if (signature == project.signatures.end())
      throw InputError("its OpDef has changed since this program was built; build it again");
    std::unique_ptr<Executor> made = tile(host, project, signature->second, arguments);
    *workspace_size = made->prepared.workspace_bytes;
    *executor = runtime::keep_executor(std::move(made));
    return ACLNN_SUCCESS;
  });
}

aclnnStatus launch(const char* name, void* workspace, uint64_t workspace_size, aclOpExecutor* handle,
                   aclrtStream stream) {
  const HostCall host(name);
  const auto* const executor = static_cast<const Executor*>(runtime::executor_of(handle));
  if (executor == nullptr) {
    return host.fault(
        ACLNN_ERR_PARAM_NULLPTR, "was given an executor that is used up, or was never made",
        "an executor serves one launch: call GetWorkspaceSize again, or aclSetAclOpExecutorRepeatable first");
  }
  if (executor->signature->launch_name != name) {
    return host.fault(ACLNN_ERR_PARAM_INVALID, "was given the executor of " + executor->signature->launch_name);
  }
  const uint64_t needed = executor->prepared.workspace_bytes;
  if (needed != 0 && (workspace_size < needed || !host.chip().gm().contains(workspace))) {
    return host.fault(workspace == nullptr ? ACLNN_ERR_PARAM_NULLPTR : ACLNN_ERR_PARAM_INVALID,
                      fmt::format("needs a workspace of {} bytes from aclrtMalloc", needed));
  }
  if (host.check_stream(stream) != ACL_SUCCESS) return ACLNN_ERR_RUNTIME_ERROR;
  const aclnnStatus status = answer(host, name, [&] {
    if (!executor->prepared.nothing_to_launch) Launch(host, *executor, stream).run(static_cast<uint8_t*>(workspace));
    return ACLNN_SUCCESS;
  });
  if (!executor->is_repeatable) aclDestroyAclOpExecutor(handle);
  return status;
}

}  // namespace aivsim::aclnn
