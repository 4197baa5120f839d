#include "models/code_schedule.h"

#include <algorithm>
#include <map>
#include <span>

namespace aivsim::models {
namespace {

using isa::CodeOp;
using isa::OpKind;

struct OpTiming {
  /// Cycles in which nothing else issues, and cycles until its result is there.
  uint64_t issue = 1;
  uint64_t latency = 1;
};

OpTiming timing_of(OpKind kind, const ChipParameters::Scalar::Code& cycles) {
  switch (kind) {
    case OpKind::simple:
      return {};
    case OpKind::multiply:
      return {1, cycles.multiply};
    case OpKind::divide:
      return {1, cycles.divide};
    case OpKind::float_arithmetic:
      return {1, cycles.float_arithmetic};
    case OpKind::float_divide:
      return {1, cycles.float_divide};
    case OpKind::square_root:
      return {1, cycles.square_root};
    case OpKind::convert:
      return {1, cycles.convert};
    case OpKind::branch:
      return {cycles.branch, cycles.branch};
    case OpKind::stack_load:
      return {1, cycles.stack_latency};
    case OpKind::stack_store:
      return {};
    case OpKind::load:
      return {cycles.load_issue, std::max(cycles.load_issue, cycles.load_latency)};
    case OpKind::store:
      return {cycles.store_issue, cycles.store_issue};
    case OpKind::call:
      break;
  }
  return {0, 0};
}

class BlockScheduler {
 public:
  BlockScheduler(std::span<const CodeOp> ops, const ChipParameters::Scalar::Code& cycles)
      : ops_(ops), cycles_(cycles), ready_(ops.size()), charges_(ops.size()) {}

  /// The cycles that count to each op.
  std::vector<uint64_t> run() {
    for (size_t index = 0; index < ops_.size(); ++index) {
      ops_[index].kind == OpKind::call ? wait_for_all(index) : issue(index);
    }
    for (size_t index = 0; index < ops_.size(); ++index) {
      if (ops_[index].outlives_block) charge_until(ready_[index], index);
    }
    return std::move(charges_);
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

    uint64_t earliest = op.kind == OpKind::branch ? end_ : floor_;
    if (memory != nullptr) earliest = std::max(earliest, stores ? memory->after_all : memory->after_stores);
    if (divides) earliest = std::max(earliest, divider_free_);
    size_t awaited = index;
    for (const uint16_t distance : op.needs) {
      if (distance == 0 || distance > index || ready_[index - distance] <= earliest) continue;
      earliest = ready_[awaited = index - distance];
    }
    const uint64_t length = timing.issue * op.repeats;
    const uint64_t start = take_cycles(earliest, length);
    ready_[index] = start + length - timing.issue + timing.latency;
    if (memory != nullptr) memory->after_all = std::max(memory->after_all, start + length);
    if (stores) memory->after_stores = start + length;
    if (divides) divider_free_ = ready_[index];

    charge_until(earliest, awaited);
    const uint64_t charged_at_run = is_access ? access_cycles * op.repeats : 0;
    charge_until(start + length - charged_at_run, index);
    charged_ += charged_at_run;
  }

  /// An API needs its arguments, and the compiler moves nothing across it.
  void wait_for_all(size_t call) {
    for (; waited_for_ < call; ++waited_for_) charge_until(ready_[waited_for_], waited_for_);
    floor_ = end_ = charged_;
    taken_.clear();
  }

  /// The first free run of cycles from `start` on.
  uint64_t take_cycles(uint64_t start, uint64_t length) {
    auto next = taken_.upper_bound(start);
    if (next != taken_.begin()) start = std::max(start, std::prev(next)->second);
    for (; next != taken_.end() && next->first < start + length; ++next) start = next->second;
    const bool extends = next != taken_.begin() && std::prev(next)->second == start;
    (extends ? std::prev(next)->second : taken_[start]) = start + length;
    end_ = std::max(end_, start + length);
    return start;
  }

  void charge_until(uint64_t cycle, size_t index) {
    if (cycle <= charged_) return;
    charges_[index] += cycle - charged_;
    charged_ = cycle;
  }

  std::span<const CodeOp> ops_;
  const ChipParameters::Scalar::Code& cycles_;
  std::vector<uint64_t> ready_;
  std::vector<uint64_t> charges_;
  /// From each start to its end.
  std::map<uint64_t, uint64_t> taken_;
  MemoryOrder far_, stack_;
  uint64_t floor_ = 0;
  uint64_t end_ = 0;
  uint64_t charged_ = 0;
  uint64_t divider_free_ = 0;
  size_t waited_for_ = 0;
};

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
  const std::span<const CodeOp> ops(function.ops, function.op_count);
  for (auto first = ops.begin(); first != ops.end();) {
    const auto end = std::find_if(first + 1, ops.end(), [](const CodeOp& op) { return op.starts_block; });
    for (const uint64_t charge : BlockScheduler({first, end}, cycles).run()) {
      const CodeOp& op = *first++;
      if (charge == 0) continue;
      const isa::Loc place = function.places[op.place];
      const isa::SiteId site = place.line != 0 ? isa::intern({place.file, place.line, "C++"}) : isa::no_site;
      StepCost& step = steps[op.step];
      step.cycles += charge;
      if (step.lines.empty() || step.lines.back().site != site) step.lines.push_back({site});
      step.lines.back().cycles += charge;
    }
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
