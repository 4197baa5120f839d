// small-copies: joins neighbouring rounds of a copy's loop into one, as larger tiles would.
#include <fmt/core.h>

#include <bit>
#include <map>
#include <set>

#include "sim/checker/advice/trials.h"

namespace aivsim::checker {
namespace {

constexpr uint64_t least_copies = 8, small_copy_bytes = 4096, good_copy_bytes = 16384, small_burst_bytes = 128;

/// From one of a site's copies up to the next.
using Round = std::span<const Action>;

/// Scalar's own work and the compiler's syncs may differ between rounds that are otherwise alike.
bool shapes_a_round(const Action& action) {
  return action.kind == Action::Kind::instruction && action.scalar_run() == nullptr &&
         action.instruction.origin != isa::Origin::auto_sync;
}

std::vector<const Action*> outline_of(Round round) {
  std::vector<const Action*> outline;
  for (const Action& action : round) {
    if (shapes_a_round(action)) outline.push_back(&action);
  }
  return outline;
}

/// Whether `round` does all that `model` does, and with `may_go_on` perhaps more.
bool is_like(Round round, Round model, bool with_event_ids, bool may_go_on) {
  const std::vector<const Action*> wanted = outline_of(model);
  size_t matched = 0;
  for (const Action& action : round) {
    if (!shapes_a_round(action)) continue;
    if (matched == wanted.size()) return may_go_on;
    const isa::Instruction &x = action.instruction, &y = wanted[matched++]->instruction;
    if (x.site != y.site || x.form != y.form || (with_event_ids && x.flag != y.flag)) return false;
  }
  return matched == wanted.size();
}

/// What a loop's last round has beyond the others: all that comes after the loop.
Round rest_of(Round round, Round model) {
  const std::vector<const Action*> outline = outline_of(round);
  const size_t shared = outline_of(model).size();
  return outline.size() > shared ? round.subspan(outline[shared - 1] + 1 - round.data()) : Round();
}

class RoundJoiner {
 public:
  RoundJoiner(Script& script, SiteId site, size_t factor) : script_(script), site_(site), factor_(factor) {}

  void join_in(BlockScript& block);

  bool has_joined = false;
  /// Rounds reduce, rearrange or read back their own tile, which a larger one would not do for free.
  bool is_bound = false;

 private:
  /// How many of these can go, so that the flags' ids go on as they did. Two buffers repeat every two rounds.
  size_t period_of(std::span<const Round> rounds, size_t factor) const;
  /// `model` gives the syncs and the addresses in UB, and `parts` those in GM. False if these follow no stride.
  bool join(Round model, std::span<const Round> parts, std::vector<Action>& joined);

  Script& script_;
  SiteId site_;
  size_t factor_;
};

size_t RoundJoiner::period_of(std::span<const Round> rounds, size_t factor) const {
  for (const size_t period : {1, 2}) {
    bool repeats = rounds.size() >= period * factor;
    for (size_t index = 1; repeats && index < period * factor; ++index) {
      repeats = is_like(rounds[index], rounds[index < period ? 0 : index - period], index >= period,
                        index + 1 == period * factor);
    }
    if (repeats) return period;
  }
  return 0;
}

bool RoundJoiner::join(Round model, std::span<const Round> parts, std::vector<Action>& joined) {
  std::vector<std::vector<const Action*>> outlines;
  for (const Round part : parts) outlines.push_back(outline_of(part));
  size_t place = 0;
  for (Action action : model) {
    if (const ScalarRun* run = action.scalar_run(); run != nullptr && action.is_work()) {
      is_bound = true;
      action.cycles *= parts.size();
    }
    if (const auto* vector = action.as<isa::VectorInstruction>()) {
      isa::VectorInstruction& longer = script_.keep_one(*vector);
      longer.repeats *= parts.size();
      action.instruction.body = &longer;
      is_bound |= isa::cost_class_of(*vector) >= isa::CostClass::repeat_sum;
    }
    if (action.is(isa::Form::dma)) {
      const auto pointer = [&](size_t part) { return outlines[part][place]->as<isa::Dma>()->gm.pointer; };
      const ptrdiff_t step = pointer(1) - pointer(0);
      for (size_t part = 2; part < parts.size(); ++part) {
        if (pointer(part) - pointer(part - 1) != step || step < 0) return false;
      }
      isa::Dma& longer = script_.keep_one(*outlines[0][place]->as<isa::Dma>());
      if (step == longer.burst_bytes) {
        longer.burst_bytes *= parts.size();
        is_bound |= step % isa::block_bytes != 0;
      } else if (step > 0) {
        if (longer.bursts == 1) longer.gm_pitch = step;
        longer.bursts *= parts.size();
      }
      action.instruction.body = &longer;
    }
    if (shapes_a_round(action)) ++place;
    joined.push_back(action);
  }
  return true;
}

void RoundJoiner::join_in(BlockScript& block) {
  const std::vector<Action> old = std::exchange(block.actions, {});
  std::vector<Round> rounds;
  auto begin = old.begin();
  for (auto action = old.begin(); action != old.end(); ++action) {
    if (action->is(isa::Form::dma) && action->instruction.site == site_)
      rounds.emplace_back(std::exchange(begin, action), action);
  }
  rounds.emplace_back(begin, old.end());

  // What comes before the first copy is no round.
  block.actions.assign(rounds.front().begin(), rounds.front().end());
  for (auto rest = std::span<const Round>(rounds).subspan(1); !rest.empty();) {
    // The first rounds often differ from the others, so the factor seldom divides those that are alike.
    size_t factor = factor_, period = 0;
    while (factor > 1 && (period = period_of(rest, factor)) == 0) factor -= std::max<size_t>(1, factor / 4);
    std::vector<Action> joined;
    bool is_regular = period != 0;
    for (size_t kept = 0; kept < period && is_regular; ++kept) {
      is_regular = join(rest[kept], rest.subspan(kept * factor, factor), joined);
    }
    const Round unchanged = is_regular ? rest_of(rest[period * factor - 1], rest.front()) : rest.front();
    if (is_regular) block.actions.insert(block.actions.end(), joined.begin(), joined.end());
    block.actions.insert(block.actions.end(), unchanged.begin(), unchanged.end());
    has_joined |= is_regular;
    rest = rest.subspan(is_regular ? period * factor : 1);
  }
}

/// The copies of one site in the longest block.
struct SiteCopies {
  const Action* first = nullptr;
  uint64_t count = 0, bytes = 0;
  Cycle cycles = 0;
  std::set<uint32_t> addresses;
  /// How many went as far on in GM as the one before.
  uint64_t strided = 0;
  uint64_t last_address = 0, last_step = 0;
};

/// How many times as large the tiles can be, up to `most`. A buffer grows only once its tile has filled it.
uint64_t room_for_tiles(const BlockScript& block, uint64_t most) {
  std::vector<uint64_t> used(block.buffers.size());
  for (const Action& action : block.actions) {
    for (const isa::Access& access : action.instruction.accesses) {
      if (access.buffer == isa::no_buffer) continue;
      const uint64_t start = block.buffers[access.buffer].address;
      used[access.buffer] = std::max(used[access.buffer], access.bytes.end() - std::min(access.bytes.end(), start));
    }
  }
  const auto fits = [&](uint64_t factor) {
    uint64_t bytes = block.ub_bytes();
    for (const isa::Buffer& buffer : block.buffers) {
      if (buffer.id != isa::no_buffer && buffer.kind != isa::BufferKind::scratch)
        bytes += std::max<uint64_t>(factor * used[buffer.id], buffer.bytes) - buffer.bytes;
    }
    // Buffers that share their bytes would count twice.
    return std::min<uint64_t>(bytes, factor * block.ub_bytes()) <= isa::ub_capacity;
  };
  uint64_t factor = 1;
  while (factor < most && fits(factor + 1)) ++factor;
  return factor;
}

/// Returns whether it has offered anything.
bool try_larger_tiles(Trials& trials, const SiteCopies& copies) {
  const BlockScript& block = trials.script().longest();
  const uint64_t mean_bytes = copies.bytes / copies.count;
  if (copies.count < least_copies || mean_bytes >= small_copy_bytes || 2 * copies.strided < copies.count) return false;
  // Copies to many places fill one tile row by row, and need no more room.
  const bool fills_rows = copies.addresses.size() >= least_copies;
  const uint64_t room = fills_rows ? copies.addresses.size() : room_for_tiles(block, good_copy_bytes / mean_bytes);
  const uint64_t fitting = std::min(std::max<uint64_t>(room, 2), good_copy_bytes / mean_bytes);
  const uint64_t most = fills_rows ? fitting : std::bit_floor(std::min(fitting, copies.count / 2));

  // Very large tiles leave too few rounds to overlap.
  Saving best;
  uint64_t factor = 0;
  for (uint64_t tried = most; tried >= 2; tried /= 2) {
    Script edited = trials.script().copy();
    RoundJoiner joiner(edited, copies.first->instruction.site, tried);
    for (BlockScript& each : edited.blocks) joiner.join_in(each);
    const Saving saving = joiner.has_joined ? trials.saving_of(edited) : Saving{};
    if (factor != 0 && Trials::share_of(saving) <= Trials::share_of(best)) break;
    best = saving;
    best.is_bound = joiner.is_bound || room < tried;
    factor = tried;
  }
  if (!Trials::is_worth(best)) return false;
  Finding& finding = trials.offer(isa::Code::small_copies, occurrence_of(block, *copies.first), best);
  finding.message = fmt::format("{} copies in a block move only {} bytes each", copies.count, mean_bytes);
  finding.at.label = "each copy, and each round of its loop, has a fixed cost";
  finding.help = fills_rows
                     ? fmt::format("move {} of these rows with one copy, which has a burst for each", factor)
                     : fmt::format("make the tiles of this loop {} times as large, so that this copy moves {} bytes",
                                   factor, factor * mean_bytes);
  return true;
}

void try_longer_bursts(Trials& trials, const SiteCopies& copies) {
  const isa::Dma& sample = *copies.first->as<isa::Dma>();
  if (sample.bursts < least_copies || sample.burst_bytes >= small_burst_bytes) return;
  Script edited = trials.script().copy();
  for (BlockScript& block : edited.blocks) {
    for (Action& action : block.actions) {
      if (!action.is(isa::Form::dma) || action.instruction.site != copies.first->instruction.site) continue;
      isa::Dma& whole = edited.keep_one(*action.as<isa::Dma>());
      whole.burst_bytes *= std::exchange(whole.bursts, 1);
      action.instruction.body = &whole;
    }
  }
  Saving saving = trials.saving_of(edited);
  if (!Trials::is_worth(saving)) return;
  saving.is_bound = true;
  Finding& finding =
      trials.offer(isa::Code::small_copies, occurrence_of(trials.script().longest(), *copies.first), saving);
  finding.message = fmt::format("this copy moves its data in bursts of only {} bytes", sample.burst_bytes);
  finding.at.label = "each burst has a fixed cost";
  finding.help = "copy whole rows of 512 bytes or more, and rearrange them in UB";
}

void advise_on_small_copies(Trials& trials) {
  constexpr size_t most_sites = 4;
  std::map<SiteId, SiteCopies> by_site;
  for (const Action& action : trials.script().longest().actions) {
    const auto* copy = action.as<isa::Dma>();
    if (copy == nullptr || copy->polling || copy->bytes() == 0) continue;
    SiteCopies& copies = by_site.try_emplace(action.instruction.site, SiteCopies{&action}).first->second;
    ++copies.count;
    copies.bytes += copy->bytes();
    copies.cycles += action.cycles;
    copies.addresses.insert(copy->ub.address);
    const auto address = reinterpret_cast<uintptr_t>(copy->gm.pointer);
    const uint64_t step = address - std::exchange(copies.last_address, address);
    copies.strided += step == std::exchange(copies.last_step, step) ? 1 : 0;
  }
  std::vector<SiteCopies> sites;
  sites.reserve(by_site.size());
  for (auto& [site, copies] : by_site) sites.push_back(std::move(copies));
  std::ranges::stable_sort(sites, std::greater(), [](const SiteCopies& copies) { return copies.cycles; });
  sites.resize(std::min(sites.size(), most_sites));
  std::ranges::stable_sort(sites, {}, [](const SiteCopies& copies) { return copies.first; });

  // Copies that run equally often share a loop, whose tiles grow together.
  std::set<uint64_t> advised_counts;
  for (const SiteCopies& copies : sites) {
    if (!advised_counts.contains(copies.count) && try_larger_tiles(trials, copies)) advised_counts.insert(copies.count);
    try_longer_bursts(trials, copies);
  }
}

const Advice small_copies_advice(advise_on_small_copies);

}  // namespace
}  // namespace aivsim::checker
