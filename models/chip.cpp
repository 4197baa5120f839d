#include "models/chip.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include "models/core.h"
#include "models/global_memory.h"
#include "models/host/systemc_run.h"

namespace aivsim::models {
namespace {

/// Never freed, like the chip. Cores take turns so often that on small pages their state would overflow the host's TLB.
uint8_t* huge_pages(size_t bytes) {
  bytes = isa::round_up<size_t>(bytes, host_huge_page);
  void* memory = operator new (bytes, std::align_val_t{host_huge_page});
  madvise(memory, bytes, MADV_HUGEPAGE);
  return static_cast<uint8_t*>(memory);
}

/// Enough for seconds of one core's time; the cores share it, so that an endless loop on all of them ends as soon.
Cycle default_budget(uint32_t cores) { return std::max<Cycle>(4'000'000'000 / cores, 200'000'000); }

double task_us(const ChipParameters& chip, const LaunchResult& result, uint32_t block_dim) {
  const auto dispatch_us = [&](size_t blocks) {
    return std::max(chip.launch.least_us, chip.launch.base_us + chip.launch.per_block_us * static_cast<double>(blocks));
  };
  const Cycle slowest = *std::max_element(result.core_cycles.begin(), result.core_cycles.end());
  // Later rounds of blocks are dispatched while the earlier ones run.
  const double us = dispatch_us(result.core_cycles.size()) +
                    std::max(chip.launch.least_block_us, chip.microseconds(static_cast<double>(slowest)));
  return result.completed ? std::max(us, dispatch_us(block_dim)) : us;
}

}  // namespace

struct Chip::Parts : sc_core::sc_module {
  Parts(const sc_core::sc_module_name& name, Elaboration order) : sc_module(name) {
    gm.clock(clock);
    launch.gm = &gm.space();
    uint8_t* const ubs = huge_pages(size_t{max_cores} * isa::ub_capacity);
    uint8_t* const places = huge_pages(max_cores * sizeof(Core));
    for (size_t made = 0; made < max_cores; ++made) {
      const size_t id = order == Elaboration::forwards ? made : max_cores - 1 - made;
      Core& core = *new (places + id * sizeof(Core))
                       Core(fmt::format("core_{}", id).c_str(), id, ubs + id * isa::ub_capacity, launch, log, slots);
      core.clock(clock);
      core.other_cores(cross_core);
      for (auto* socket : {&core.gm_for_scalar, &core.gm_loads, &core.gm_stores}) socket->bind(gm.cores);
      core.gm_contents(gm);
      cores[id] = &core;
    }
  }

  Launch launch;
  EventLog log;
  SlotPool slots;
  std::vector<L2Cache::Held> l2_before_launch;

  CycleClock clock{"clock"};
  GlobalMemory gm{"gm", launch};
  CrossCore cross_core{"cross_core"};
  std::array<Core*, max_cores> cores{};
};

Chip::Chip(const char* name, Elaboration order) : parts_(std::make_unique<Parts>(name, order)) {}
Chip::~Chip() = default;

Chip& Chip::instance() {
  static Chip* const chip = new Chip("chip");
  return *chip;
}

void Chip::configure(const ChipParameters& parameters, const RunOptions& options) {
  run_for(sc_core::SC_ZERO_TIME);
  parts_->launch.chip = parameters;
  parts_->launch.options = options;
  parts_->launch.is_interrupted = false;
  parts_->launch.jitter.seed(options.jitter_seed);
  parts_->launch.start_us = 0;
  parts_->gm.power_on();
  for (Core* core : parts_->cores) core->power_on();
}

const ChipParameters& Chip::parameters() const { return parts_->launch.chip; }
const RunOptions& Chip::options() const { return parts_->launch.options; }
GmSpace& Chip::gm() { return parts_->gm.space(); }
double Chip::elapsed_us() const { return parts_->launch.start_us; }

void Chip::interrupt() {
  parts_->launch.is_interrupted = true;
  parts_->launch.max_cycles = 0;
}

void Chip::note_host_write(const void* pointer, uint64_t bytes) {
  parts_->gm.note_host_write(gm().address_of(pointer), bytes);
}

LaunchResult Chip::launch(const LaunchInfo& info, const std::function<void()>& kernel,
                          std::span<Observer* const> observers) {
  Launch& launch = parts_->launch;
  launch.info = &info;
  launch.kernel = &kernel;
  launch.value_watchers.clear();
  for (Observer* observer : observers) {
    if (auto* watcher = dynamic_cast<ValueWatcher*>(observer)) launch.value_watchers.push_back(watcher);
  }
  launch.auto_sync = launch.options.auto_sync && info.settings.auto_sync;
  launch.active_cores = std::clamp(info.settings.block_dim, 1U, launch.chip.cores);
  launch.max_cycles = launch.options.max_cycles.value_or(default_budget(launch.active_cores));
  if (launch.is_interrupted) launch.max_cycles = 0;
  launch.interruption.reset();
  launch.ending = false;
  launch.refusal.reset();
  parts_->clock.begin_launch(launch.chip.clock_mhz);
  parts_->slots.give_back_all();
  const std::span cores(parts_->cores.data(), launch.active_cores);

  parts_->log.begin_launch(info, observers);
  parts_->gm.begin_launch();
  parts_->cross_core.clear();
  for (Core* core : cores) core->begin_launch();
  run_until_quiet();

  LaunchResult result;
  for (Core* core : cores) {
    if (core->is_unfinished() && !launch.ending) core->list_blocked(result.blocked);
    result.core_cycles.push_back(core->cycles());
  }
  result.completed = !launch.ending && result.blocked.empty();
  if (!result.completed) {
    launch.ending = true;
    // A deadlocked core goes on waiting for as long as any other runs.
    const Cycle last = std::ranges::max(result.core_cycles);
    for (const BlockedPipe& blocked : result.blocked) result.core_cycles[blocked.place.core] = last;
    for (size_t id = 0; id < cores.size(); ++id) {
      if (cores[id]->is_unfinished()) cores[id]->cut_off(result.core_cycles[id]);
    }
    run_until_quiet();
  }
  result.interruption = launch.interruption;
  result.refusal = launch.refusal;
  result.task_us = task_us(launch.chip, result, info.settings.block_dim);
  run_for(parts_->clock.rest_of(result.task_us));
  parts_->gm.add_totals(result);
  parts_->launch.start_us += result.task_us;
  parts_->log.end_launch(result);
  return result;
}

void Chip::prepare_replays() {
  if (options().warm_l2) parts_->l2_before_launch = parts_->gm.l2().contents();
}

LaunchResult Chip::replay(const LaunchInfo& info, const std::function<void(uint32_t, const Issue&)>& play) {
  L2Cache& l2 = parts_->gm.l2();
  const auto l2_after_launch = options().warm_l2 ? l2.contents() : std::vector<L2Cache::Held>();
  if (options().warm_l2) l2.restore(parts_->l2_before_launch);
  const Jitter jitter = std::exchange(parts_->launch.jitter, {});
  const double start_us = parts_->launch.start_us;

  // A kernel may be left by longjmp, so it must own nothing.
  const Issue issue = [](Cycle lead, const isa::Instruction& instruction) {
    static_cast<ScalarUnit&>(isa::port()).issue_again(lead, instruction);
  };
  LaunchResult result = launch(info, [&] { play(isa::port().block_index, issue); }, {});

  parts_->launch.start_us = start_us;
  parts_->launch.jitter = jitter;
  if (options().warm_l2) l2.restore(l2_after_launch);
  return result;
}

}  // namespace aivsim::models
