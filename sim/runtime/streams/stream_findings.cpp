#include "sim/runtime/streams/stream_findings.h"

#include <fmt/core.h>

#include <algorithm>

namespace aivsim::runtime {
namespace {

struct Conflict {
  models::ByteRange bytes;
  isa::AccessKind later;
  isa::AccessKind earlier;
};

std::optional<Conflict> conflict_of(const TaskFootprint& later, const TaskFootprint& earlier) {
  using enum isa::AccessKind;
  const auto uses_of = [](const TaskFootprint& task) {
    return std::array{std::pair(read, &task.reads), std::pair(write, &task.writes), std::pair(atomic, &task.atomics)};
  };
  for (const auto& [later_kind, later_bytes] : uses_of(later)) {
    for (const auto& [earlier_kind, earlier_bytes] : uses_of(earlier)) {
      if (later_kind == earlier_kind && later_kind != write) continue;
      if (const auto bytes = later_bytes->first_common(*earlier_bytes))
        return Conflict{*bytes, later_kind, earlier_kind};
    }
  }
  return std::nullopt;
}

FindingPlace place_of(const Task& task, std::string label) {
  return {.source = line_of(task.site), .callers = callers_of(task.site), .label = std::move(label)};
}

const char* help_for(const Task& task) {
  return task.stream == nullptr ? "first wait for the earlier work with aclrtSynchronizeStream"
                                : "use one stream for both; or call aclrtRecordEvent after the earlier one, and "
                                  "aclrtStreamWaitEvent before the later one";
}

Finding race_finding(const Task& task, const Task& earlier, const Conflict& conflict, const models::GmSpace& gm) {
  const bool is_pinned = conflict.bytes.begin >= pinned_bit;
  const models::GmAllocation* allocation = is_pinned ? nullptr : gm.find(conflict.bytes.begin);
  const std::string memory = is_pinned               ? "memory from aclrtMallocHost"
                             : allocation != nullptr ? allocation->title()
                                                     : "GM";
  const std::string bytes = allocation == nullptr
                                ? memory
                                : fmt::format("bytes [{}..{}) of {}", conflict.bytes.begin - allocation->address,
                                              conflict.bytes.end - allocation->address, memory);
  const bool reads = conflict.later == isa::AccessKind::read;
  const bool was_read = conflict.earlier == isa::AccessKind::read;
  const std::string_view verb = task.name.starts_with("aclrtFree") ? "free" : reads ? "read" : "write";

  Finding finding{
      .code = isa::Code::stream_race,
      .message = fmt::format("{} may {} {} before {} has {} it", task.name, verb, memory, earlier.name,
                             was_read ? "read" : "written"),
      .at = {.label = fmt::format("{}s {}", verb, verb == "free" ? memory : bytes), .access = conflict.later},
      .other = place_of(earlier, fmt::format("{} {}", was_read ? "reads" : "writes", bytes)),
      .help = help_for(task)};
  finding.other->access = conflict.earlier;
  finding.notes.push_back(
      task.stream == nullptr
          ? fmt::format("{} was only queued on its stream, and {} does not wait for it", earlier.name, task.name)
          : "the two are on different streams, which run independently, and no event orders them");
  finding.notes.emplace_back("here queued work is done at once, so this run's result can be right all the same");
  return finding;
}

}  // namespace

std::vector<Finding> stream_races(const Task& task, std::span<const Task* const> unordered, const models::GmSpace& gm) {
  std::vector<Finding> findings;
  std::vector<StreamId> racing;
  for (const Task* earlier : unordered) {
    // Waiting for a stream's latest task mends the races with its earlier ones too.
    if (std::ranges::find(racing, earlier->stream) != racing.end()) continue;
    const auto conflict = conflict_of(task.footprint, earlier->footprint);
    if (!conflict) continue;
    findings.push_back(race_finding(task, *earlier, *conflict, gm));
    racing.push_back(earlier->stream);
  }
  return findings;
}

std::optional<Finding> starvation(const Task& task, std::span<const Task* const> unordered, uint32_t cores) {
  if (task.cores_to_gather == 0) return std::nullopt;
  std::vector<const Task*> largest_first;
  std::ranges::copy_if(unordered, std::back_inserter(largest_first),
                       [&](const Task* each) { return each->cores_to_gather > 1 && each->device == task.device; });
  std::ranges::stable_sort(largest_first, std::greater(), &Task::cores_to_gather);

  // Each can hold all but one of its cores, and still be unable to go on.
  uint32_t held = task.cores_to_gather - 1;
  std::vector<const Task*> rivals;
  for (const Task* each : largest_first) {
    if (held >= cores || std::ranges::any_of(rivals, [&](const Task* rival) { return are_ordered(*rival, *each); }))
      continue;
    rivals.push_back(each);
    held += each->cores_to_gather - 1;
  }
  if (held < cores || rivals.empty()) return std::nullopt;

  const auto need = [](const Task& each) { return fmt::format("needs {} cores at once", each.cores_to_gather); };
  Finding finding{
      .code = isa::Code::deadlock,
      .message =
          fmt::format("{} launches on different streams can each get some of the {} cores, and wait for the rest "
                      "for ever",
                      rivals.size() + 1, cores),
      .at = {.label = need(task)},
      .other = place_of(*rivals.front(), need(*rivals.front())),
      .related = {{line_of(task.footprint.meeting), "the blocks that have a core wait here for all the others"}},
      .notes = {"by default a launch takes cores as they become free; here launches run one at a time, so this run "
                "did not hang"},
      .help =
          "write __schedmode__(1) before each entry, so that it starts only when all its cores are free; or use "
          "one stream"};
  for (const Task* rival : std::span(rivals).subspan(1))
    finding.related.push_back({line_of(rival->site), need(*rival)});
  return finding;
}

}  // namespace aivsim::runtime
