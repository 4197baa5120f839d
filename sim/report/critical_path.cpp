#include "sim/report/critical_path.h"

#include <algorithm>

#include "sim/report/numbered_queue.h"

namespace aivsim::report {
namespace {

constexpr size_t recent_per_pipe = 128;
constexpr size_t recent_signals = 64;

PathKind loss_kind(const models::Timing& timing) {
  if (timing.bank_conflicts != 0) return PathKind::bank_conflict;
  return timing.hbm_wait >= timing.l2_wait ? PathKind::hbm : PathKind::l2;
}

}  // namespace

/// An instruction that a later one may name as its cause.
struct CriticalPath::Timed {
  isa::InstructionId id;
  Cycle start;
  /// Work is done at `worked`, has lost time until `delayed`, and only waits out its latency after that.
  /// A sync was let go at `delayed`.
  Cycle worked;
  Cycle delayed;
  Cycle end;
  Node start_node;
  Node release_node;
  isa::SiteId site;
  uint8_t core;
  isa::Pipe pipe;
  /// `sync` for a sync.
  PathKind loss;
};

struct CriticalPath::Core {
  struct Issued {
    isa::InstructionId id;
    Node node;
  };
  struct Pipe {
    NumberedQueue<Issued> issued;
    NumberedQueue<Timed> recent;
    Timed last_to_end{};

    const Timed* find(isa::InstructionId id) const {
      if (last_to_end.id == id) return &last_to_end;
      uint64_t low = recent.begin();
      for (uint64_t count = recent.size(); count > 1; count -= count / 2) {
        if (recent[low + count / 2].id <= id) low += count / 2;
      }
      return low < recent.end() && recent[low].id == id ? &recent[low] : nullptr;
    }
  };

  /// Scalar's latest moment.
  Node scalar = PathTree::origin;
  std::array<Pipe, isa::pipe_count> pipes;
  /// A set or signal may be any number of instructions old when its wait comes.
  std::array<Timed, isa::flag_count> sets{};
  NumberedQueue<Timed> signals;

  void reset() {
    scalar = PathTree::origin;
    for (Pipe& pipe : pipes) {
      pipe.issued.clear();
      pipe.recent.clear();
      pipe.last_to_end = {};
    }
    for (Timed& set : sets) set.id = isa::no_instruction;
    signals.clear();
  }

  void list_nodes(std::vector<Node*>& nodes) {
    const auto list = [&nodes](Timed& timed) {
      if (timed.id != isa::no_instruction) nodes.insert(nodes.end(), {&timed.start_node, &timed.release_node});
    };
    nodes.push_back(&scalar);
    for (Pipe& pipe : pipes) {
      for (uint64_t i = pipe.issued.begin(); i < pipe.issued.end(); ++i) nodes.push_back(&pipe.issued[i].node);
      for (uint64_t i = pipe.recent.begin(); i < pipe.recent.end(); ++i) list(pipe.recent[i]);
      list(pipe.last_to_end);
    }
    for (Timed& set : sets) list(set);
    for (uint64_t i = signals.begin(); i < signals.end(); ++i) list(signals[i]);
  }
};

CriticalPath::CriticalPath(std::function<Span()> detailed, size_t least_fold_size)
    : detailed_(std::move(detailed)), tree_(least_fold_size) {}
CriticalPath::~CriticalPath() = default;

void CriticalPath::on_launch_begin(const models::LaunchInfo&) {
  tree_.clear();
  cores_used_ = 0;
}

void CriticalPath::on_block_begin(models::Place place, Cycle now) {
  for (; cores_used_ <= place.core; ++cores_used_) {
    if (cores_used_ == cores_.size()) cores_.push_back(std::make_unique<Core>());
    cores_[cores_used_]->reset();
  }
  Node& scalar = cores_[place.core]->scalar;
  scalar = tree_.add(scalar, now, place.core, {isa::no_site, isa::Pipe::scalar, PathKind::latency});
}

void CriticalPath::on_issue(models::Place place, const isa::Instruction& instruction) {
  if (tree_.wants_folding()) fold();
  Core& core = *cores_[place.core];
  core.scalar = tree_.add(core.scalar, PathTree::unknown_time, place.core, {instruction.site});
  core.pipes[isa::index_of(instruction.pipe)].issued.push() = {instruction.id, core.scalar};
}

const CriticalPath::Timed* CriticalPath::find(models::InstructionRef wanted, const isa::Instruction& asker) const {
  if (wanted.id == isa::no_instruction) return nullptr;
  const Core& core = *cores_[wanted.core];
  if (const auto* wait = asker.as<isa::WaitFlag>()) {
    const Timed& set = core.sets[wait->flag.index()];
    if (set.id == wanted.id) return &set;
  }
  if (const Timed* timed = core.pipes[isa::index_of(asker.pipe)].find(wanted.id)) return timed;
  for (const Core::Pipe& pipe : core.pipes) {
    if (const Timed* timed = pipe.find(wanted.id)) return timed;
  }
  for (uint64_t i = core.signals.begin(); i < core.signals.end(); ++i) {
    if (core.signals[i].id == wanted.id) return &core.signals[i];
  }
  return nullptr;
}

/// The moment `time`, reached through `timed`.
CriticalPath::Node CriticalPath::leave(const Timed& timed, Cycle time) {
  const bool released = timed.loss == PathKind::sync && time >= timed.delayed;
  Node node = released ? timed.release_node : timed.start_node;
  Cycle reached = released ? timed.delayed : timed.start;
  const auto go_on = [&](Cycle until, PathKind kind) {
    if (until <= reached) return;
    node = tree_.add(node, until, timed.core, {timed.site, timed.pipe, kind});
    reached = until;
  };
  if (timed.loss == PathKind::sync) {
    go_on(time, PathKind::sync);
  } else {
    go_on(std::min(time, timed.worked), PathKind::work);
    go_on(std::min(time, timed.delayed), timed.loss);
    go_on(time, PathKind::latency);
  }
  return node;
}

void CriticalPath::on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  Core& core = *cores_[place.core];
  Core::Pipe& pipe = core.pipes[isa::index_of(instruction.pipe)];
  if (pipe.issued.size() == 0 || pipe.issued[pipe.issued.begin()].id != instruction.id) return;
  Node node = pipe.issued[pipe.issued.begin()].node;
  pipe.issued.pop();
  tree_.set_time(node, timing.issued);
  const auto* set = instruction.as<isa::SetFlag>();
  const bool signal = instruction.as<isa::SignalCores>() != nullptr;
  // Scalar's own waits and accesses are told by its stalls.
  if (instruction.pipe == isa::Pipe::scalar && set == nullptr && !signal) return;

  if (timing.behind != isa::no_instruction && pipe.recent.size() != 0) {
    node = leave(pipe.recent[pipe.recent.end() - 1], timing.start);
  } else if (timing.start > timing.issued) {
    node = tree_.add(node, timing.start, place.core, {instruction.site, instruction.pipe, PathKind::latency});
  }
  Timed timed{instruction.id,
              timing.start,
              timing.start,
              timing.start,
              timing.end,
              node,
              node,
              instruction.site,
              static_cast<uint8_t>(place.core),
              instruction.pipe,
              PathKind::sync};
  if (!instruction.is_sync()) {
    timed.worked += timing.occupancy - std::min(timing.occupancy, timing.bank_conflicts);
    timed.delayed = timed.worked + timing.bank_conflicts + timing.hbm_wait + timing.l2_wait;
    timed.loss = loss_kind(timing);
    if (timed.end >= pipe.last_to_end.end) pipe.last_to_end = timed;
  } else if (const Timed* cause = find(timing.released_by, instruction); cause && cause->end > timing.start) {
    timed.delayed = std::min(cause->end, timing.end);
    timed.release_node = leave(*cause, timed.delayed);
  }

  if (pipe.recent.size() == recent_per_pipe) pipe.recent.pop();
  pipe.recent.push() = timed;
  if (set != nullptr) core.sets[set->flag.index()] = timed;
  if (signal) {
    if (core.signals.size() == recent_signals) core.signals.pop();
    core.signals.push() = timed;
  }
}

void CriticalPath::on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  if (stall.pipe != isa::Pipe::scalar) return;
  Core& core = *cores_[place.core];
  const Timed* cause = find(stall.released_by, instruction);
  if (cause != nullptr && cause->end > stall.from) {
    core.scalar = leave(*cause, std::min(cause->end, stall.to));
  } else {
    core.scalar = tree_.add(core.scalar, stall.from, place.core, {instruction.site});
  }
  const PathKind miss = instruction.id == isa::no_instruction ? PathKind::fetch : PathKind::cache_miss;
  const PathKind kind = stall.cause == StallCause::cache_miss ? miss : PathKind::sync;
  core.scalar = tree_.add(core.scalar, stall.to, place.core, {instruction.site, isa::Pipe::scalar, kind});

  // An instruction that found its queue full is handed over only now.
  auto& issued = core.pipes[isa::index_of(instruction.pipe)].issued;
  if (stall.cause == StallCause::queue_full && issued.size() != 0 && issued[issued.end() - 1].id == instruction.id) {
    Node& node = issued[issued.end() - 1].node;
    tree_.set_time(node, stall.from);
    node = core.scalar = tree_.add(core.scalar, PathTree::unknown_time, place.core, {instruction.site});
  }
}

void CriticalPath::on_block_end(models::Place place, Cycle now, bool) {
  Node& scalar = cores_[place.core]->scalar;
  scalar = tree_.add(scalar, now, place.core, {});
}

void CriticalPath::fold() {
  live_.clear();
  for (uint32_t core = 0; core < cores_used_; ++core) cores_[core]->list_nodes(live_);
  tree_.fold(live_, detailed());
}

std::vector<PathTotal> CriticalPath::totals(uint32_t core) { return tree_.totals(cores_[core]->scalar); }

std::vector<PathStep> CriticalPath::steps(uint32_t core) const { return tree_.steps(cores_[core]->scalar, detailed()); }

}  // namespace aivsim::report
