#include "models/code_schedule.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace aivsim::models {
namespace {

using isa::CodeOp;
using isa::OpKind;

/// In issue slots, of which a cycle has `issue_width`.
struct OpTiming {
  /// How many it takes, and how many pass until its result is there.
  uint64_t issue = 1;
  uint64_t latency = 1;
};

OpTiming timing_of(OpKind kind, const ChipParameters::Scalar::Code& cycles) {
  const uint64_t width = cycles.issue_width;
  switch (kind) {
    case OpKind::simple:
    case OpKind::loop_branch:
    case OpKind::stack_store:
      return {1, width};
    case OpKind::multiply:
      return {1, width * cycles.multiply};
    case OpKind::divide:
      return {1, width * cycles.divide};
    case OpKind::float_arithmetic:
      return {1, width * cycles.float_arithmetic};
    case OpKind::float_divide:
      return {1, width * cycles.float_divide};
    case OpKind::square_root:
      return {1, width * cycles.square_root};
    case OpKind::convert:
      return {1, width * cycles.convert};
    case OpKind::branch:
      return {width * cycles.branch, width * cycles.branch};
    case OpKind::stack_load:
      return {1, width * cycles.cache_latency};
    case OpKind::load:
      return {width * cycles.load_issue, width * std::max(cycles.load_issue, cycles.cache_latency)};
    case OpKind::store:
      return {width * cycles.load_issue, width * cycles.load_issue};
    case OpKind::call:
      break;
  }
  return {0, 0};
}

/// An op's times, in slots from the start of its block.
struct Placed {
  uint64_t start = 0;
  uint64_t ready = 0;
  uint64_t first_use = UINT64_MAX;
  /// Its share of the block's length.
  uint64_t charge = 0;
};

class BlockScheduler {
 public:
  BlockScheduler(std::span<const CodeOp> ops, const ChipParameters::Scalar::Code& cycles)
      : ops_(ops), cycles_(cycles), placed_(ops.size()) {
    for (size_t index = 0; index < ops_.size(); ++index) {
      ops_[index].kind == OpKind::call ? wait_for_all(index) : issue(index);
    }
    for (size_t index = 0; index < ops_.size(); ++index) {
      const CodeOp& op = ops_[index];
      const uint64_t ready = placed_[index].ready;
      if (op.outlives_block) charge_until(ready, index);
      if (op.feeds_back != 0) charge_until(ready - std::min(ready, placed_[index + 1 - op.feeds_back].start), index);
    }
    for (Placed& each : placed_) each.first_use = std::min(each.first_use, charged_);
  }

  uint64_t slots_of(size_t index) const { return placed_[index].charge; }

  LoadOverlap overlap_of(size_t index) const {
    const Placed& load = placed_[index];
    LoadOverlap overlap{
        static_cast<uint32_t>((std::max(load.first_use, load.ready) - load.ready) / cycles_.issue_width)};
    while (index-- > 0 && ops_[index].kind != OpKind::call) {
      if (ops_[index].kind != OpKind::load) continue;
      if (placed_[index].first_use <= load.start) break;
      ++overlap.unused_loads;
    }
    return overlap;
  }

 private:
  /// Loads and stores may not pass a store to the same memory, nor a store a load.
  struct MemoryOrder {
    uint64_t after_stores = 0;
    uint64_t after_all = 0;
  };

  void issue(size_t index) {
    const CodeOp& op = ops_[index];
    const OpTiming timing = timing_of(op.kind, cycles_);
    const bool stores = op.kind == OpKind::store || op.kind == OpKind::stack_store;
    const bool is_access = op.kind == OpKind::load || op.kind == OpKind::store;
    const bool divides = op.kind == OpKind::divide || op.kind == OpKind::float_divide || op.kind == OpKind::square_root;
    MemoryOrder* memory = is_access ? &far_ : stores || op.kind == OpKind::stack_load ? &stack_ : nullptr;

    // A compiler has only so many registers to load into early.
    if (op.kind == OpKind::load) {
      before_loads_.push_back(end_);
      if (before_loads_.size() > cycles_.loads_ahead)
        floor_ = std::max(floor_, before_loads_.rbegin()[cycles_.loads_ahead]);
    }
    uint64_t earliest = op.kind == OpKind::branch || op.kind == OpKind::loop_branch ? end_ : floor_;
    if (memory != nullptr) earliest = std::max(earliest, stores ? memory->after_all : memory->after_stores);
    if (divides) earliest = std::max(earliest, divider_free_);
    size_t awaited = index;
    for (const uint16_t distance : op.needs) {
      if (distance == 0 || distance > index || placed_[index - distance].ready <= earliest) continue;
      earliest = placed_[awaited = index - distance].ready;
    }
    const uint64_t length = timing.issue * op.repeats;
    // An access and the sum that makes its address need not be neighbours.
    const bool is_split = is_access && length == cycles_.issue_width;
    const uint64_t start = take_slots(earliest, is_split ? 1 : length);
    for (uint64_t taken = 1; is_split && taken < length; ++taken) take_slots(start, 1);
    placed_[index] = {start, start + length - timing.issue + timing.latency};
    for (const uint16_t distance : op.needs) {
      if (distance != 0 && distance <= index) use(index - distance, start);
    }
    if (memory != nullptr) memory->after_all = std::max(memory->after_all, start + length);
    if (stores) memory->after_stores = start + length;
    if (divides) divider_free_ = placed_[index].ready;

    charge_until(earliest, awaited);
    charge_until(end_, index);
  }

  /// An API needs its arguments, and the compiler moves nothing across it.
  void wait_for_all(size_t call) {
    for (size_t index = waited_for_; index < call; ++index) charge_until(placed_[index].ready, index);
    for (; waited_for_ < call; ++waited_for_) use(waited_for_, charged_);
    floor_ = end_ = placed_[call].start = charged_;
    taken_.clear();
  }

  void use(size_t index, uint64_t slot) { placed_[index].first_use = std::min(placed_[index].first_use, slot); }

  /// The first free run of slots from `start` on.
  uint64_t take_slots(uint64_t start, uint64_t length) {
    auto next = taken_.upper_bound(start);
    if (next != taken_.begin()) start = std::max(start, std::prev(next)->second);
    for (; next != taken_.end() && next->first < start + length; ++next) start = next->second;
    const bool extends = next != taken_.begin() && std::prev(next)->second == start;
    (extends ? std::prev(next)->second : taken_[start]) = start + length;
    end_ = std::max(end_, start + length);
    return start;
  }

  void charge_until(uint64_t slot, size_t index) {
    if (slot <= charged_) return;
    placed_[index].charge += slot - charged_;
    charged_ = slot;
  }

  std::span<const CodeOp> ops_;
  const ChipParameters::Scalar::Code& cycles_;
  std::vector<Placed> placed_;
  /// From each start to its end.
  std::map<uint64_t, uint64_t> taken_;
  /// For each load, when all ops before it had issued.
  std::vector<uint64_t> before_loads_;
  MemoryOrder far_, stack_;
  uint64_t floor_ = 0;
  uint64_t end_ = 0;
  uint64_t charged_ = 0;
  uint64_t divider_free_ = 0;
  size_t waited_for_ = 0;
};

/// What one source line costs in one step, for all the step's copies together.
struct Share {
  uint32_t step;
  uint32_t place;
  uint32_t copies;
  bool starts_block;
  double cycles = 0;
};

/// In the order of the code.
std::vector<Share> shares_of(const isa::CodeFunction& function, const ChipParameters::Scalar::Code& cycles,
                             std::vector<StepCost>& steps) {
  std::vector<Share> shares;
  std::map<std::pair<uint32_t, uint32_t>, size_t> known;
  const std::span<const CodeOp> all(function.ops, function.op_count);
  for (auto first = all.begin(); first != all.end();) {
    const std::span ops(first, std::find_if(first + 1, all.end(), [](const CodeOp& op) { return op.starts_block; }));
    const BlockScheduler block(ops, cycles);
    for (size_t index = 0; index < ops.size(); ++index) {
      const CodeOp& op = ops[index];
      const auto [share, added] = known.try_emplace({op.step, op.place}, shares.size());
      if (added) shares.push_back({op.step, op.place, op.step_copies, op.starts_block});
      const bool is_access = op.kind == OpKind::load || op.kind == OpKind::store;
      shares[share->second].cycles += static_cast<double>(block.slots_of(index)) / cycles.issue_width -
                                      (is_access ? access_cycles * op.repeats : 0);
      if (op.kind == OpKind::load) steps[op.step].load = block.overlap_of(index);
    }
    first += std::ssize(ops);
  }
  return shares;
}

/// Leaves whole cycles for one copy. A remainder goes to the code before, whose waits a load may have filled.
void round_shares(std::vector<Share>& shares) {
  double remainder = 0;
  for (auto share = shares.rbegin(); share != shares.rend(); ++share) {
    remainder += share->cycles;
    share->cycles = std::max(0.0, std::round(remainder / share->copies));
    remainder = share->starts_block && share->copies == 1 ? 0 : remainder - share->cycles * share->copies;
  }
}

struct Schedules {
  ChipParameters::Scalar::Code cycles{};
  std::map<const isa::CodeFunction*, std::vector<StepCost>> by_function;
};

Schedules& known_schedules() {
  static auto* const schedules = new Schedules;
  return *schedules;
}

}  // namespace

std::vector<StepCost> schedule(const isa::CodeFunction& function, const ChipParameters::Scalar::Code& cycles) {
  std::vector<StepCost> steps(function.step_count);
  std::vector<Share> shares = shares_of(function, cycles, steps);
  round_shares(shares);
  for (const Share& share : shares) {
    const auto charge = static_cast<uint64_t>(share.cycles);
    if (charge == 0) continue;
    const isa::Loc place = function.places[share.place];
    steps[share.step].cycles += charge;
    steps[share.step].lines.push_back(
        {place.line != 0 ? isa::intern({place.file, place.line, "C++"}) : isa::no_site, charge});
  }
  return steps;
}

void StepCosts::use(const ChipParameters::Scalar::Code& cycles) {
  Schedules& known = known_schedules();
  if (known.cycles == cycles) return;
  for (const auto& [function, costs] : known.by_function) {
    for (isa::CodeStep& step : std::span(function->steps, function->step_count)) step.cost = nullptr;
  }
  known = {cycles};
}

void StepCosts::add(const isa::CodeFunction& function) {
  Schedules& known = known_schedules();
  const std::vector<StepCost>& costs = known.by_function[&function] = schedule(function, known.cycles);
  for (size_t index = 0; index < costs.size(); ++index) function.steps[index].cost = &costs[index];
}

}  // namespace aivsim::models
