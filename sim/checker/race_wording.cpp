#include <fmt/core.h>

#include "sim/checker/race_check.h"

namespace aivsim::checker {
namespace {

using isa::Code;
using isa::name_of;

TouchWords words_of(const Context& context, const Hazard& hazard, const Hazard::Side& side) {
  return context.words_for(side.place, hazard.space, side.touch, hazard.begin, hazard.end);
}

std::string race_message(const Hazard& hazard, const std::string& subject) {
  const Pipe later = hazard.at.touch.pipe;
  const Pipe earlier = hazard.other.touch.pipe;
  const std::string rival = earlier != later
                                ? std::string(actor(earlier))
                                : fmt::format("an earlier {}", later == Pipe::vector ? "V instruction" : "copy");
  if (hazard.code == Code::read_after_write) {
    return fmt::format("{} may read {} before {} has written it", actor(later), subject, rival);
  }
  if (hazard.code == Code::write_after_read) {
    return fmt::format("{} may overwrite {} before {} has read it", actor(later), subject, rival);
  }
  return fmt::format("{} may write {} before {} has, so the older values may remain", actor(later), subject, rival);
}

/// What the buffer's queue does for this race.
void explain_queue(const BufferState& state, const Hazard& hazard, Finding& finding) {
  const std::string_view position = state.buffer.position;
  const std::string& event = finding.fix_sync;
  if ((position == "VECIN" && event == "MTE2_V") || (position == "VECOUT" && event == "V_MTE3")) {
    finding.notes.emplace_back("its queue orders these two only if EnQue and DeQue come between them");
    const bool enqueued = state.enqueued_at != isa::no_site;
    if (enqueued) finding.related.push_back({line_of(state.enqueued_at), "sets a flag, for which only DeQue waits"});
    finding.help.insert(
        0, enqueued ? "call DeQue before using the tensor; or, " : "pass the tensor through EnQue and DeQue; or, ");
  } else if (hazard.code == Code::read_after_write && hazard.at.touch.pipe != hazard.other.touch.pipe) {
    finding.notes.push_back(
        fmt::format("a queue's flags follow its position, here {}: VECIN hands over from MTE2 to V, VECOUT from V to "
                    "MTE3, and any other from MTE2 to MTE3",
                    position));
  }
}

void show_hint(const Context& context, const Hazard& hazard, Finding& finding) {
  std::optional<SyncHint> hint = sync_that_falls_short(context, hazard);
  if (!hint) return;
  finding.related.push_back(std::move(hint->line));
  if (!hint->remedy.empty()) finding.help.insert(0, hint->remedy + "; or, ");
}

void show_other_partners(const Context& context, const Hazard& hazard, std::span<const Hazard> hazards,
                         Finding& finding) {
  constexpr size_t most_lines = 6;
  for (const Hazard& also : hazards) {
    if (also.follows != hazard.follows || also.other.touch.pipe != hazard.other.touch.pipe ||
        also.other.place.block != hazard.other.place.block)
      continue;
    const SourceLine source = line_of(also.other.touch.site);
    if (source == finding.other->source || source == finding.at.source || finding.related.size() >= most_lines)
      continue;
    if (std::ranges::find(finding.related, source, &RelatedLine::source) != finding.related.end()) continue;
    finding.related.push_back({source, words_of(context, also, also.other).label + ", likewise unordered"});
  }
}

void word_race(const Context& context, const Hazard& hazard, const std::string& subject, Finding& finding) {
  const Touch& later = hazard.at.touch;
  const Touch& earlier = hazard.other.touch;
  finding.message = race_message(hazard, subject);
  const std::string place = line_phrase(finding.at.source, line_of(earlier.site));
  if (earlier.pipe == later.pipe) {
    finding.fix_sync = fmt::format("PIPE_{}", name_of(later.pipe));
    finding.notes.push_back(
        fmt::format("{} starts its instructions in order, but they may overlap", name_of(later.pipe)));
    finding.help = fmt::format("before {}, let {} finish its earlier work", place, name_of(later.pipe));
  } else {
    finding.fix_sync = isa::event_name(earlier.pipe, later.pipe);
    finding.notes.emplace_back("pipes run independently, and no flag orders these two");
    finding.help = fmt::format("before {}, make {} wait for {}", place, actor(later.pipe), actor(earlier.pipe));
  }
  if (earlier.pipe == Pipe::scalar || later.pipe == Pipe::scalar || finding.fix_sync == "PIPE_V") {
    finding.notes.emplace_back("the device compiler's auto-sync would add this sync, but it is off for this code");
  }
  show_hint(context, hazard, finding);
  if (const BufferState* state = context.buffers.find(hazard.at.place.core, later.buffer)) {
    finding.related.push_back(origin_of(state->buffer));
    if (state->buffer.kind == isa::BufferKind::queue) explain_queue(*state, hazard, finding);
    const BufferState* alias = context.buffers.find(hazard.at.place.core, earlier.buffer);
    if (alias != nullptr && alias->buffer.site != state->buffer.site)
      finding.related.push_back(origin_of(alias->buffer));
  }
}

void word_cross_core_race(const Context& context, const Hazard& hazard, const std::string& subject, Finding& finding) {
  const uint32_t block = hazard.at.place.block;
  const uint32_t other = hazard.other.place.block;
  const bool adds = hazard.at.touch.kind == isa::AccessKind::atomic;
  if (adds || (hazard.at.touch.writes() && hazard.other.touch.kind == isa::AccessKind::atomic)) {
    finding.message = fmt::format("block {} may overwrite {} after block {} has updated it atomically",
                                  adds ? other : block, subject, adds ? block : other);
    finding.help =
        "put SyncAll() between writing the start values and the atomic copies, or write them before the launch";
  } else if (hazard.at.touch.writes()) {
    finding.message =
        fmt::format("blocks {} and {} write the same elements of {}, in either order", other, block, subject);
    finding.help =
        "give each block its own elements, copying a ragged tail with DataCopyPad; to add up results, use "
        "SetAtomicAdd";
  } else {
    finding.message = fmt::format("block {} may read {} before or after block {} writes it", block, subject, other);
    finding.help = "put SyncAll() between the two accesses, or give each block its own elements";
    if (hazard.other.touch.turn > hazard.at.touch.turn)
      finding.help += "; in a loop, the next round's write must wait for the read too";
  }
  show_hint(context, hazard, finding);
  finding.notes.emplace_back("blocks run independently, and no cross-core sync orders these two");
}

void word_cache_conflict(const Hazard& hazard, const std::string& subject, Finding& finding) {
  const bool same_block = hazard.at.place.block == hazard.other.place.block;
  finding.message = fmt::format(
      "this store to {} may undo what {} writes to the same cache line", subject,
      same_block ? std::string(actor(hazard.other.touch.pipe)) : fmt::format("block {}", hazard.other.place.block));
  finding.notes.emplace_back(
      "a scalar store goes into the core's data cache, which later writes back all 64 bytes of the "
      "line, with the old values around the store");
  finding.help = same_block
                     ? "finish the copy first, or call DataCacheCleanAndInvalid between the store and the copy"
                     : "keep the values of different blocks 64 bytes apart, or write them from UB with DataCopyPad";
}

void word_stale_cache(const Hazard& hazard, const std::string& subject, Finding& finding) {
  finding.message = fmt::format("{} may read an old value of {}", actor(hazard.at.touch.pipe), subject);
  const bool from_scalar = hazard.other.touch.pipe == Pipe::scalar;
  const bool to_scalar = hazard.at.touch.pipe == Pipe::scalar;
  if (from_scalar)
    finding.notes.emplace_back("a scalar store stays in its core's data cache until the line is cleaned");
  if (to_scalar) finding.notes.emplace_back("a scalar load reuses a line that the data cache already holds");
  finding.notes.emplace_back("flags and SyncAll order the accesses, but do nothing to the cache");
  finding.help =
      fmt::format("call DataCacheCleanAndInvalid {}{}{}", from_scalar ? "after the store and before the sync" : "",
                  from_scalar && to_scalar ? ", and " : "", to_scalar ? "after the sync and before the load" : "");

  const Touch& cached = from_scalar ? hazard.other.touch : hazard.at.touch;
  const std::string tensor = tensor_text(cached.site, 0);
  if (tensor.empty()) return;
  finding.suggested_lines = {
      fmt::format("{0}DataCacheCleanAndInvalid<{1}, {0}CacheLine::ENTIRE_DATA_CACHE, {0}DcciDst::CACHELINE_OUT>({2});",
                  namespace_prefix(line_of(cached.site)), name_of(cached.type), tensor)};
}

std::vector<std::string> sync_lines(const FlagCheck& flags, Pipe from, Pipe to, const SourceLine& where) {
  if (from == to) return {fmt::format("{}PipeBarrier<PIPE_{}>();", namespace_prefix(where), name_of(to))};
  const auto flag = flags.spare_flag(from, to);
  if (!flag) return {fmt::format("{}PipeBarrier<PIPE_ALL>();", namespace_prefix(where))};
  return {flag_call("SetFlag", *flag, where), flag_call("WaitFlag", *flag, where)};
}

/// A set that nothing waits for, and the race that its wait would prevent, are one fault.
void blame_missing_wait(const FlagCheck::LoneSet& lone, Finding& race, std::vector<Finding>& findings) {
  const SourceLine set = line_of(lone.site);
  if (std::ranges::find(race.related, set, &RelatedLine::source) == race.related.end()) return;
  race.help = fmt::format("before {}, wait for the flag that {} sets, once for each set",
                          line_phrase(race.at.source, set), line_phrase(set, race.at.source));
  // Within one function, the set's id may well be a variable that tells the buffers apart.
  const bool in_scope =
      callers_of(lone.site) == race.at.callers && std::string_view(isa::site_of(lone.site).api) == "SetFlag";
  race.suggested_lines = {flag_call("WaitFlag", lone.flag, race.at.source, in_scope ? tensor_text(lone.site, 0) : "")};
  for (Finding& finding : findings) {
    const bool unpaired = finding.code == Code::flag_left_set || finding.code == Code::flag_set_twice;
    if (unpaired && finding.at.source == set) finding.follows = race.at.source;
  }
}

}  // namespace

void word_hazard(const Context& context, const Hazard& hazard, std::span<const Hazard> hazards, Finding& finding) {
  TouchWords words = words_of(context, hazard, hazard.at);
  if (hazard.code == Code::cache_line_conflict) {
    const uint64_t start = hazard.at.touch.start;
    words = context.words_for(hazard.at.place, hazard.space, hazard.at.touch, start,
                              start + isa::bytes_of(hazard.at.touch.type));
  }
  finding.at.label = words.label;
  finding.other = place_of(occurrence_of(hazard.other), words_of(context, hazard, hazard.other).label);
  finding.at.access = hazard.at.touch.kind;
  finding.other->access = hazard.other.touch.kind;
  if (finding.at.block != finding.other->block) {
    for (FindingPlace* side : {&finding.at, &*finding.other})
      side->label = fmt::format("block {}: {}", side->block, side->label);
  }

  switch (hazard.code) {
    case Code::cross_core_race:
      return word_cross_core_race(context, hazard, words.subject, finding);
    case Code::cache_line_conflict:
      return word_cache_conflict(hazard, words.subject, finding);
    case Code::stale_cache:
      return word_stale_cache(hazard, words.subject, finding);
    default:
      word_race(context, hazard, words.subject, finding);
      show_other_partners(context, hazard, hazards, finding);
  }
}

void suggest_syncs(const FlagCheck& flags, std::vector<Finding>& findings) {
  for (Finding& race : findings) {
    if (race.fix_sync.empty() || !race.other) continue;
    race.suggested_lines = sync_lines(flags, race.other->pipe, race.at.pipe, race.at.source);
    const auto lone = flags.lone_set(race.other->pipe, race.at.pipe);
    if (lone && !race.follows) blame_missing_wait(*lone, race, findings);
  }
}

}  // namespace aivsim::checker
