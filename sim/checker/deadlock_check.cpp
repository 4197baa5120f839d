// Words the deadlock that the model found.
#include <fmt/core.h>

#include <utility>
#include "sim/checker/check.h"
#include "sim/checker/flag_check.h"

namespace aivsim::checker {
namespace {

bool waits_for_flag(const models::BlockedPipe& blocked) {
  return blocked.instruction.as<isa::WaitFlag>() != nullptr && blocked.pipe == blocked.instruction.pipe;
}

bool waits_for_cores(const models::BlockedPipe& blocked) { return blocked.instruction.as<isa::WaitCores>() != nullptr; }

std::string awaited(const models::BlockedPipe& blocked) {
  const isa::Instruction& instruction = blocked.instruction;
  if (blocked.pipe != instruction.pipe) return fmt::format("room in the {} queue", isa::name_of(instruction.pipe));
  if (const auto* wait = instruction.as<isa::WaitFlag>()) return flag_name(wait->flag);
  if (waits_for_cores(blocked)) return "other cores";
  return "the other pipes to finish";
}

std::string waiting_phrase(const models::BlockedPipe& blocked, const SourceLine& here) {
  const SourceLine source = line_of(blocked.instruction.site);
  const bool at_end = blocked.instruction.origin == isa::Origin::drain || source.line == 0;
  return fmt::format("{} waits for {} at {}", actor(blocked.pipe), awaited(blocked),
                     at_end ? "the kernel's end" : line_phrase(source, here));
}

/// Every blocked pipe, with blocks that are stuck alike on one line.
std::string blocked_table(const std::vector<models::BlockedPipe>& all, const SourceLine& here) {
  std::vector<std::pair<std::string, std::vector<uint32_t>>> rows;
  for (const models::BlockedPipe& blocked : all) {
    const std::string phrase = waiting_phrase(blocked, here);
    auto row = std::ranges::find(rows, phrase, [](const auto& each) { return each.first; });
    if (row == rows.end()) row = rows.insert(row, {phrase, {}});
    row->second.push_back(blocked.place.block);
  }
  std::string table = "blocked pipes:";
  for (auto& [phrase, blocks] : rows) {
    std::ranges::sort(blocks);
    table += fmt::format("\n  {}: {}", blocks_phrase(blocks), phrase);
  }
  return table;
}

class DeadlockCheck final : public Check {
 public:
  using Check::Check;

  void on_launch_end(const models::LaunchResult& result) override;

 private:
  void explain_flag(const models::BlockedPipe& wait, const models::LaunchResult& result, Finding& finding) const;
  void blame_stolen_set(const models::BlockedPipe& wait, Finding& finding) const;
  void explain_meeting(const models::BlockedPipe& wait, const models::LaunchResult& result, Finding& finding) const;
};

void DeadlockCheck::on_launch_end(const models::LaunchResult& result) {
  if (result.blocked.empty()) return;
  // A core that is stuck on its own flag keeps the others waiting at their barrier, and not the other way round.
  const models::BlockedPipe& first = *std::ranges::min_element(result.blocked, {}, [](const auto& blocked) {
    return std::tuple(!waits_for_flag(blocked), !waits_for_cores(blocked), blocked.place.block, blocked.instruction.id);
  });

  const Occurrence at{first.place, first.instruction.site, first.pipe, first.instruction.id, first.instruction.turn};
  context_.log.add(isa::Code::deadlock, at, [&](Finding& finding) {
    finding.message = "the kernel can never finish";
    const char* separator = ": ";
    for (const models::BlockedPipe& blocked : result.blocked) {
      if (blocked.place.core != first.place.core) continue;
      finding.message += std::exchange(separator, "; ") + waiting_phrase(blocked, finding.at.source);
    }
    finding.at.label = fmt::format("{} waits here for ever", actor(first.pipe));
    if (waits_for_flag(first)) explain_flag(first, result, finding);
    if (waits_for_cores(first)) explain_meeting(first, result, finding);
    if (result.blocked.front().place.core != result.blocked.back().place.core) {
      finding.notes.push_back(blocked_table(result.blocked, finding.at.source));
    }
  });
}

void DeadlockCheck::explain_flag(const models::BlockedPipe& wait, const models::LaunchResult& result,
                                 Finding& finding) const {
  const isa::Flag flag = wait.instruction.as<isa::WaitFlag>()->flag;
  const uint32_t core = wait.place.core;
  finding.flag = isa::event_name(flag.from, flag.to);
  finding.notes.push_back(
      fmt::format("each wait takes one set, and no earlier set of {} is left for this one", flag_name(flag)));
  if (wait.instruction.origin != isa::Origin::user) return blame_stolen_set(wait, finding);

  finding.help = "set the flag before this wait";
  finding.suggested_lines = {flag_call("SetFlag", flag, finding.at.source)};
  const FlagCheck::FlagState& own = context_.flags.state_of(core, flag);
  const auto source = std::ranges::find_if(result.blocked, [&](const models::BlockedPipe& blocked) {
    return blocked.place.core == core && blocked.pipe == flag.from;
  });
  if (own.set > wait.instruction.id && source != result.blocked.end()) {
    finding.related.push_back(related_call(own.set_at, fmt::format("{} never gets to this set", actor(flag.from))));
    finding.other = place_of({source->place, source->instruction.site, source->pipe, source->instruction.id},
                             fmt::format("{} is held here", actor(flag.from)));
    finding.help += "; a wait in a loop's first round needs a set before the loop";
  } else if (own.set != isa::no_instruction) {
    finding.related.push_back(related_call(own.set_at, "an earlier wait has taken this set"));
    if (wait.instruction.turn > 1)
      finding.help += "; a wait in a loop needs a set in each round, after the buffer's last use";
  }
  for (const isa::Flag similar : public_flags()) {
    const FlagCheck::FlagState& state = context_.flags.state_of(core, similar);
    const bool other_id = similar.from == flag.from && similar.to == flag.to;
    const bool reversed = similar.from == flag.to && similar.to == flag.from && similar.id == flag.id;
    if (state.open <= 0 || state.origin != isa::Origin::user || !(other_id || reversed)) continue;
    if (state.set > wait.instruction.id || line_of(state.set_at) == line_of(own.set_at)) continue;
    finding.related.push_back(related_call(state.set_at, fmt::format("this sets {} instead", flag_name(similar))));
    finding.help = "use the same event and id in a SetFlag and its WaitFlag, or add the missing set";
  }
}

void DeadlockCheck::blame_stolen_set(const models::BlockedPipe& wait, Finding& finding) const {
  const auto syncs = context_.syncs.before(wait.place, ~InstructionId{0});
  const auto thief = std::ranges::find(syncs, wait.instruction.as<isa::WaitFlag>()->flag, &WrittenSync::flag);
  if (thief != syncs.end()) finding.related.push_back(related_call(thief->site, "this uses the same flag by hand"));
  finding.notes.emplace_back(
      "a queue sets this flag before it waits for it, so a hand-written wait has taken that set");
  finding.help = "give each WaitFlag its own SetFlag, with an id from FetchEventID or AllocEventID";
}

void DeadlockCheck::explain_meeting(const models::BlockedPipe& wait, const models::LaunchResult& result,
                                    Finding& finding) const {
  const isa::Channel& channel = wait.instruction.as<isa::WaitCores>()->channel;
  if (channel.kind == isa::Channel::Kind::mailbox) {
    finding.notes.emplace_back("no other block makes the call that would release this one");
    finding.help = "pair each IBWait with one IBSet on another core, with the same block index and event id";
  } else {
    std::vector<bool> waiting(context_.block_dim);
    for (const models::BlockedPipe& blocked : result.blocked) {
      const auto* other = blocked.instruction.as<isa::WaitCores>();
      if (other != nullptr && other->channel.key == channel.key) waiting[blocked.place.block] = true;
    }
    std::vector<uint32_t> absent;
    for (uint32_t block = 0; block < context_.block_dim; ++block) {
      if (!waiting[block]) absent.push_back(block);
    }
    finding.notes.push_back(absent.empty()
                                ? fmt::format("the wait needs a signal from each of {} blocks", channel.members)
                                : fmt::format("{} did not arrive", blocks_phrase(absent)));
    finding.help = "let every block make the same cross-core calls, also a block that has no work";
  }
  if (context_.block_dim > result.core_cycles.size()) {
    finding.notes.push_back(fmt::format("only {} of the {} blocks run at once; the others start when these have ended",
                                        result.core_cycles.size(), context_.block_dim));
    finding.help = fmt::format("launch at most {} blocks", result.core_cycles.size());
  }
}

const Registration<DeadlockCheck> deadlock_registration;

}  // namespace
}  // namespace aivsim::checker
