#include "sim/report/critical_path.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "models/chip_parameters.h"
#include "models/fifo.h"

namespace aivsim::report {
namespace {

constexpr size_t recent_signals = 64;

PathKind loss_kind(const models::Timing& timing) {
  if (timing.bank_conflicts != 0) return PathKind::bank_conflict;
  return timing.hbm_wait >= timing.l2_wait ? PathKind::hbm : PathKind::l2;
}

}  // namespace

/// A moment that an instruction brought about, and that a later one may name as its cause.
struct CriticalPath::Reached {
  isa::InstructionId id = isa::no_instruction;
  Cycle time = 0;
  Node node = PathTree::origin;
};

/// It is done at `worked`, has lost time until `delayed`, and only waits out its latency after that.
struct CriticalPath::Work {
  Cycle start = 0;
  Cycle worked = 0;
  Cycle delayed = 0;
  Node start_node = PathTree::origin;
  isa::SiteId site = isa::no_site;
  PathKind loss = PathKind::latency;
};

struct CriticalPath::Pipe {
  /// `node` is when the instruction was issued; and once it has its times, when it left the queue.
  struct Queued {
    uint32_t low_id;
    Node node;
  };

  Queued& queued(uint64_t number) { return queue[number % queue.size()]; }
  /// No earlier instruction can make room for a later one any more.
  uint64_t oldest() const { return std::min(timed, std::max(passed, issued - std::min(issued, reach))); }

  static constexpr uint64_t reach = models::max_queue_depth + 2;
  // Counts of instructions.
  uint64_t issued = 0;
  uint64_t timed = 0;
  uint64_t passed = 0;
  /// The last instruction with times, if it is work.
  bool ends_with_work = false;
  Work last_work;
  /// When the last sync let the pipe go on.
  Node after_sync = PathTree::origin;
  /// The end of the work that ends last.
  Reached done;
  std::array<Queued, std::bit_ceil(reach)> queue;
};

struct CriticalPath::Core {
  /// Scalar's latest moment.
  Node scalar = PathTree::origin;
  /// What left its queue by then cannot hold Scalar any more.
  Cycle last_stall_end = 0;
  /// The sets that no wait has taken yet.
  size_t open_sets = 0;
  std::array<models::Fifo<Reached>, isa::flag_count> sets;
  std::array<Pipe, isa::pipe_count> pipes;
  models::Fifo<Reached> signals;

  Pipe& pipe(isa::Pipe which) { return pipes[isa::index_of(which)]; }

  void reset() {
    scalar = PathTree::origin;
    last_stall_end = 0;
    for (Pipe& pipe : pipes) {
      pipe.issued = pipe.timed = pipe.passed = 0;
      pipe.ends_with_work = false;
      pipe.last_work = {};
      pipe.after_sync = PathTree::origin;
      pipe.done = {};
    }
    signals.clear();
  }

  void list_nodes(const PathTree& tree, std::vector<Node*>& nodes) {
    const auto list = [&nodes](models::Fifo<Reached>& moments) {
      for (size_t index = 0; index < moments.size(); ++index) nodes.push_back(&moments[index].node);
    };
    nodes.push_back(&scalar);
    for (Pipe& pipe : pipes) {
      pipe.passed = pipe.oldest();
      while (pipe.passed < pipe.timed && tree.time_of(pipe.queued(pipe.passed).node) <= last_stall_end) ++pipe.passed;
      for (uint64_t number = pipe.passed; number < pipe.issued; ++number) nodes.push_back(&pipe.queued(number).node);
      nodes.insert(nodes.end(), {&pipe.last_work.start_node, &pipe.after_sync, &pipe.done.node});
    }
    for (auto& flag : sets) list(flag);
    list(signals);
  }
};

CriticalPath::CriticalPath(std::function<Span()> detailed, size_t least_fold_size)
    : detailed_(std::move(detailed)), tree_(least_fold_size) {}
CriticalPath::~CriticalPath() = default;

void CriticalPath::on_launch_begin(const models::LaunchInfo&) {
  tree_.clear();
  cores_used_ = 0;
}

[[gnu::noinline]] void CriticalPath::on_block_begin(models::Place place, Cycle now) {
  for (; cores_used_ <= place.core; ++cores_used_) {
    if (cores_used_ == cores_.size()) cores_.push_back(std::make_unique<Core>());
    cores_[cores_used_]->reset();
  }
  Core& core = *cores_[place.core];
  if (std::exchange(core.open_sets, 0) != 0) {
    for (auto& flag : core.sets) flag.clear();
  }
  core.scalar = tree_.add(core.scalar, now, place.core, {isa::no_site, isa::Pipe::scalar, PathKind::latency});
}

void CriticalPath::on_issue(models::Place place, const isa::Instruction& instruction) {
  if (tree_.wants_folding()) fold();
  Core& core = *cores_[place.core];
  core.scalar = tree_.add(core.scalar, PathTree::unknown_time, place.core, {instruction.site});
  Pipe& pipe = core.pipe(instruction.pipe);
  pipe.queued(pipe.issued++) = {static_cast<uint32_t>(instruction.id), core.scalar};
}

/// The moment `time`, reached through `work`.
CriticalPath::Node CriticalPath::leave(const Work& work, Cycle time, uint32_t core, isa::Pipe pipe) {
  Node node = work.start_node;
  Cycle reached = work.start;
  const auto go_on = [&](Cycle until, PathKind kind) {
    if (until <= reached) return;
    node = tree_.add(node, until, core, {work.site, pipe, kind});
    reached = until;
  };
  go_on(std::min(time, work.worked), PathKind::work);
  go_on(std::min(time, work.delayed), work.loss);
  go_on(time, PathKind::latency);
  return node;
}

/// The moment `time`, at which the last instruction with times let its pipe go on.
CriticalPath::Node CriticalPath::free_at(Cycle time, uint32_t core, isa::Pipe which) {
  const Pipe& pipe = cores_[core]->pipe(which);
  return pipe.ends_with_work ? leave(pipe.last_work, time, core, which) : pipe.after_sync;
}

void CriticalPath::fire(uint32_t core, const isa::Instruction& instruction, const Reached& fired) {
  Core& own = *cores_[core];
  if (instruction.form == isa::Form::set_flag) {
    own.sets[instruction.flag].push(fired);
    ++own.open_sets;
    return;
  }
  if (own.signals.size() == recent_signals) own.signals.pop();
  own.signals.push(fired);
}

void CriticalPath::on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  Core& core = *cores_[place.core];
  Pipe& pipe = core.pipe(instruction.pipe);
  Node& node = pipe.queued(pipe.timed++).node;
  // Scalar reaches the end of its own work before it goes on.
  const bool is_scalars_work = instruction.pipe == isa::Pipe::scalar && !instruction.is_sync();
  tree_.set_time(node, is_scalars_work ? timing.end : timing.issued);
  if (timing.behind != isa::no_instruction) node = free_at(timing.start, place.core, instruction.pipe);
  pipe.ends_with_work = !instruction.is_sync();

  const auto after = [&](const Reached& cause) { return cause.time > timing.start ? cause.node : node; };
  if (instruction.form == isa::Form::wait_flag) {
    pipe.after_sync = node = after(core.sets[instruction.flag].pop());
    --core.open_sets;
  } else if (instruction.form == isa::Form::set_flag || instruction.form == isa::Form::signal_cores) {
    pipe.after_sync = node;
    const PathCause cause{instruction.site, instruction.pipe, PathKind::sync};
    fire(place.core, instruction,
         {instruction.id, timing.end, tree_.add(after(pipe.done), timing.end, place.core, cause)});
  } else if (instruction.form == isa::Form::barrier) {
    pipe.after_sync = node = after(pipe.done);
  } else if (instruction.pipe != isa::Pipe::scalar) {
    // Scalar's own waits and accesses are told by its stalls.
    const Cycle worked = timing.start + timing.occupancy - std::min(timing.occupancy, timing.bank_conflicts);
    const Cycle delayed = worked + timing.bank_conflicts + timing.hbm_wait + timing.l2_wait;
    pipe.last_work = {timing.start, worked, delayed, node, instruction.site, loss_kind(timing)};
    if (timing.end < pipe.done.time) return;
    pipe.done = {instruction.id, timing.end, leave(pipe.last_work, timing.end, place.core, instruction.pipe)};
  }
}

/// What let Scalar go on; it has no id if no instruction did, or if that one is forgotten.
CriticalPath::Reached CriticalPath::end_of_stall(uint32_t core, const isa::Instruction& instruction,
                                                 const models::Stall& stall) {
  const isa::InstructionId wanted = stall.released_by.id;
  if (wanted == isa::no_instruction) return {};
  Core& own = *cores_[core];
  if (instruction.pipe != isa::Pipe::scalar) {
    Pipe& full = own.pipe(instruction.pipe);
    full.passed = full.oldest();
    while (full.passed < full.timed && full.queued(full.passed).low_id != static_cast<uint32_t>(wanted)) ++full.passed;
    // A long copy leaves the queue before it has its times.
    const bool has_times = full.passed < full.timed;
    return {wanted, stall.to, has_times ? full.queued(full.passed).node : free_at(stall.to, core, instruction.pipe)};
  }
  if (instruction.form == isa::Form::wait_flag) return own.sets[instruction.flag].front();
  if (instruction.form == isa::Form::wait_cores) {
    const models::Fifo<Reached>& signals = cores_[stall.released_by.core]->signals;
    for (size_t index = signals.size(); index-- > 0;) {
      if (signals[index].id == wanted) return signals[index];
    }
    return {};
  }
  for (Pipe& drained : own.pipes) {
    if (drained.done.id == wanted) return drained.done;
    if (drained.timed != 0 && drained.queued(drained.timed - 1).low_id == static_cast<uint32_t>(wanted)) {
      return {wanted, stall.to, drained.after_sync};
    }
  }
  return {};
}

void CriticalPath::on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  if (stall.pipe != isa::Pipe::scalar) return;
  Core& core = *cores_[place.core];
  const Reached cause = end_of_stall(place.core, instruction, stall);
  core.scalar =
      cause.time > stall.from ? cause.node : tree_.add(core.scalar, stall.from, place.core, {instruction.site});
  const PathKind miss = instruction.id == isa::no_instruction ? PathKind::fetch : PathKind::cache_miss;
  const PathKind kind = stall.cause == StallCause::cache_miss ? miss : PathKind::sync;
  core.scalar = tree_.add(core.scalar, stall.to, place.core, {instruction.site, isa::Pipe::scalar, kind});
  core.last_stall_end = stall.to;

  // An instruction that found its queue full is handed over only now.
  if (instruction.pipe == isa::Pipe::scalar) return;
  Pipe& full = core.pipe(instruction.pipe);
  Node& node = full.queued(full.issued - 1).node;
  tree_.set_time(node, stall.from);
  node = core.scalar = tree_.add(core.scalar, PathTree::unknown_time, place.core, {instruction.site});
}

void CriticalPath::on_block_end(models::Place place, Cycle now, bool) {
  Node& scalar = cores_[place.core]->scalar;
  scalar = tree_.add(scalar, now, place.core, {});
}

[[gnu::noinline]] void CriticalPath::fold() {
  live_.clear();
  for (uint32_t core = 0; core < cores_used_; ++core) cores_[core]->list_nodes(tree_, live_);
  tree_.fold(live_, detailed());
}

std::vector<PathTotal> CriticalPath::totals(uint32_t core) { return tree_.totals(cores_[core]->scalar); }

std::vector<PathStep> CriticalPath::steps(uint32_t core) const { return tree_.steps(cores_[core]->scalar, detailed()); }

}  // namespace aivsim::report
