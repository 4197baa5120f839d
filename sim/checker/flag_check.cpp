#include "sim/checker/flag_check.h"

#include <fmt/core.h>

namespace aivsim::checker {
namespace {

/// Ids 6 and 7 belong to the system and to the compiler.
constexpr uint8_t kernel_event_ids = 6;
constexpr int32_t most_cross_core_sets = 15;

constexpr auto every_public_flag = [] {
  std::array<isa::Flag, isa::pipe_count*(isa::pipe_count - 1) * isa::event_ids> flags;
  size_t count = 0;
  for (const Pipe from : isa::all_pipes) {
    for (const Pipe to : isa::all_pipes) {
      for (uint8_t id = 0; from != to && id < isa::event_ids; ++id) flags[count++] = {from, to, id};
    }
  }
  return flags;
}();

}  // namespace

std::string flag_name(isa::Flag flag) {
  const std::string event = isa::event_name(flag.from, flag.to);
  return flag.id >= isa::private_event_id ? "a hidden " + event + " flag" : fmt::format("{} flag {}", event, flag.id);
}

std::span<const isa::Flag> public_flags() { return every_public_flag; }

void FlagCheck::on_launch_begin(const models::LaunchInfo&) {
  uses_ = {};
  has_queues_ = false;
  lone_sets_.clear();
}

[[gnu::noinline]] void FlagCheck::on_block_begin(Place place, models::Cycle) {
  Core& core = cores_[place.core];
  for (FlagState& state : core.flags) state = {};
  core.set_twice.reset();
  core.cross_core.clear();
}

[[gnu::noinline]] void FlagCheck::on_block_end(Place place, models::Cycle, bool completed) {
  const Core& core = cores_[place.core];
  for (const isa::Flag flag : every_public_flag) {
    const FlagState& state = core.flags[flag.index()];
    if (state.open <= 0) continue;
    uses_[flag.index()] = Use::held;
    if (completed && state.origin == isa::Origin::user && !core.set_twice[flag.index()])
      report_left_set(place, flag, state);
  }
}

std::optional<isa::Flag> FlagCheck::spare_flag(Pipe from, Pipe to) const {
  for (const Use tolerated : {Use::none, Use::in_one_step}) {
    for (uint8_t count = 0; count < kernel_event_ids; ++count) {
      // Queues take the lowest ids, and more of them for larger shapes.
      const isa::Flag flag{from, to, static_cast<uint8_t>(has_queues_ ? kernel_event_ids - 1 - count : count)};
      if (uses_[flag.index()] == tolerated) return flag;
    }
  }
  return std::nullopt;
}

std::optional<FlagCheck::LoneSet> FlagCheck::lone_set(Pipe from, Pipe to) const {
  const auto found = lone_sets_.find({from, to});
  return found == lone_sets_.end() ? std::nullopt : std::optional(found->second);
}

[[gnu::noinline]] void FlagCheck::report_set_twice(Place place, const isa::Instruction& set, const FlagState& earlier) {
  const bool by_hand = set.origin == isa::Origin::user;
  if (!by_hand && earlier.origin != isa::Origin::user) return;
  const isa::Flag flag = set.as<isa::SetFlag>()->flag;
  cores_[place.core].set_twice[flag.index()] = true;

  const Occurrence first{place, earlier.set_at, flag.from, earlier.set, earlier.turn};
  if (by_hand && earlier.origin == isa::Origin::user)
    lone_sets_.try_emplace({flag.from, flag.to}, LoneSet{flag, set.site});
  const Occurrence second = occurrence_of(place, set);
  // A queue has many calls that could meet the flag, so there the finding stands at the set that was written by hand.
  const bool at_second = set.origin != isa::Origin::queue;
  const Occurrence& other = at_second ? first : second;
  context_.log.add(isa::Code::flag_set_twice, at_second ? second : first, other, isa::no_site, [&](Finding& finding) {
    finding.message = fmt::format("{} is set again before anything has waited for it", flag_name(flag));
    finding.flag = isa::event_name(flag.from, flag.to);
    finding.at.label = at_second ? "set again here" : "set here";
    if (first.site != second.site)
      finding.other = place_of(other, at_second ? "first set here" : "set again in this call");
    finding.notes.emplace_back("a flag is one bit and cannot count two sets; the device may hang");
    if (by_hand && earlier.origin == isa::Origin::user) {
      finding.help = "wait for the flag between the two sets, or give them different event ids";
      finding.suggested_lines = {flag_call("WaitFlag", flag, finding.at.source)};
    } else {
      finding.notes.emplace_back("queues and some APIs take their ids from TPipe, which does not know of literal ids");
      finding.help = "take the id from TPipe::AllocEventID, and release it after the wait";
    }
  });
}

void FlagCheck::report_left_set(Place place, isa::Flag flag, const FlagState& state) {
  lone_sets_.try_emplace({flag.from, flag.to}, LoneSet{flag, state.set_at});
  context_.log.add(isa::Code::flag_left_set, {place, state.set_at, flag.from, state.set, state.turn},
                   [&](Finding& finding) {
                     finding.message = fmt::format("{} is still set when the kernel ends", flag_name(flag));
                     finding.flag = isa::event_name(flag.from, flag.to);
                     finding.at.label = "nothing waits for this set";
                     finding.notes.emplace_back(
                         "on the device the flag stays set, and lets a wait in the next kernel pass too early");
                     finding.help = "give each SetFlag one WaitFlag; after a loop, wait for the sets of its last round";
                     finding.suggested_lines = {flag_call("WaitFlag", flag, finding.at.source)};
                   });
}

[[gnu::noinline]] void FlagCheck::count_cross_core(Place place, const isa::Instruction& instruction) {
  const auto* signal = instruction.as<isa::SignalCores>();
  const isa::Channel& channel = signal != nullptr ? signal->channel : instruction.as<isa::WaitCores>()->channel;
  if (channel.kind != isa::Channel::Kind::flag) return;
  int32_t& open = cores_[place.core].cross_core[channel.key];
  open += signal != nullptr ? 1 : -1;
  if (signal == nullptr || open <= most_cross_core_sets) return;
  context_.log.add(isa::Code::flag_set_twice, occurrence_of(place, instruction), [&](Finding& finding) {
    finding.message = fmt::format("cross-core flag {} is set {} times without a wait", channel.key, open);
    finding.at.label = "one set too many";
    finding.notes.push_back(fmt::format("its counter holds {} sets at most", most_cross_core_sets));
    finding.help = "call CrossCoreWaitFlag once for each set, on every core";
  });
}

}  // namespace aivsim::checker
