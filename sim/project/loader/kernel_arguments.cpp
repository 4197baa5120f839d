#include "sim/project/loader/kernel_arguments.h"

#include "sim/runtime/simulation.h"
#include "tiling/platform/platform_ascendc.h"

namespace aivsim::project {
namespace {

struct ArgumentPlan {
  std::vector<Slot> slots;
  std::vector<std::vector<size_t>> members;
  std::vector<PreparedTensor> tensors;
  size_t computed_shapes = 0;
  uint64_t workspace_bytes = 0;
  std::vector<std::byte> tiling;

  /// What ListTensorDesc reads: the offset of the address table, each tensor's rank and dimensions, and the table.
  std::vector<uint64_t> list_table(const std::vector<size_t>& list, std::span<uint8_t* const> addresses) const {
    std::vector<uint64_t> words{0};
    for (size_t index = 0; index < list.size(); ++index) {
      const std::vector<int64_t>& shape = tensors[list[index]].shape;
      words.push_back(shape.size() | (index == 0 ? list.size() : index) << 32);
      words.insert(words.end(), shape.begin(), shape.end());
      if (index > 0 || !shape.empty()) continue;
      // A first rank of 0 announces a list without shapes.
      words.push_back(UINT32_MAX);
      break;
    }
    words.front() = words.size() * sizeof(uint64_t);
    for (const size_t member : list) words.push_back(reinterpret_cast<uintptr_t>(addresses[member]));
    return words;
  }

  std::vector<uint8_t*> arguments(std::span<uint8_t* const> addresses, const GmAllocator& allocate) const {
    std::vector<uint8_t*> result;
    for (size_t at = 0; at < slots.size(); ++at) {
      if (slots[at].presence != Presence::dynamic) {
        result.push_back(members[at].empty() ? nullptr : addresses[members[at].front()]);
        continue;
      }
      const std::vector<uint64_t> words = list_table(members[at], addresses);
      const std::span<const std::byte> table = std::as_bytes(std::span(words));
      result.push_back(allocate("the list " + slots[at].name, table.size(), table));
    }
    if (computed_shapes > 0)
      result.push_back(allocate(std::string(computed_shapes_name),
                                computed_shapes * words_of_computed_shape * sizeof(uint64_t), {}));
    result.push_back(allocate(std::string(workspace_name), workspace_bytes, {}));
    result.push_back(allocate("tiling", tiling.size(), tiling));
    return result;
  }
};

}  // namespace

void bind_arguments(PreparedLaunch& launch, const MatchedCall& matched, KernelFunction kernel, size_t tiling_capacity) {
  // The entry's pointer lies behind the system's part whatever the total, so a smaller total leaves the user no bytes.
  const uint64_t system_bytes = platform_ascendc::PlatformAscendC(nullptr).GetLibApiWorkSpaceSize();
  ArgumentPlan plan{.slots = matched.definition.slots,
                    .members = matched.members,
                    .tensors = launch.tensors,
                    .computed_shapes = computed_shape_count(matched.definition),
                    .workspace_bytes = std::max(launch.workspace_bytes, system_bytes),
                    .tiling = launch.tiling};
  plan.tiling.resize(std::max(plan.tiling.size(), tiling_capacity));
  launch.bind = [plan, kernel, system_bytes, file = launch.workspace_file, line = launch.workspace_line](
                    std::span<uint8_t* const> addresses, const GmAllocator& allocate) {
    std::vector<uint8_t*> arguments = plan.arguments(addresses, allocate);
    Simulation::instance().chip().gm().set_workspace(arguments[arguments.size() - 2], system_bytes, file, line);
    return [kernel, arguments = std::move(arguments)] { kernel(arguments.data()); };
  };
}

}  // namespace aivsim::project
