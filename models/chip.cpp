#include "models/chip.h"

#include <pthread.h>
#include <sys/mman.h>

#include "models/core.h"

// libsystemc refers to this, although a program with a main of its own never calls it.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

// AddressSanitizer's, if it is linked.
extern "C" [[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, size_t size);
extern "C" [[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** bottom, size_t* size);

namespace aivsim::models {
namespace {

/// SystemC comes back from its threads without telling AddressSanitizer which stack it is on.
void restore_sanitizer_stack() {
  if (__sanitizer_start_switch_fiber == nullptr) return;
  thread_local const auto stack = [] {
    std::pair<void*, size_t> bounds;
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bounds.first, &bounds.second);
    pthread_attr_destroy(&attributes);
    return bounds;
  }();
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&fake_stack, stack.first, stack.second);
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

void run_until_quiet(Agenda& agenda) {
  const CrashHandlers handlers;
  agenda.run();
  restore_sanitizer_stack();
}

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
  explicit Parts(const sc_core::sc_module_name& name) : sc_module(name) {
    uint8_t* const ubs = huge_pages(size_t{max_cores} * isa::ub_capacity);
    uint8_t* const places = huge_pages(max_cores * sizeof(Core));
    for (size_t id = 0; id < max_cores; ++id) {
      cores[id] = new (places + id * sizeof(Core))
          Core(sc_core::sc_gen_unique_name("core"), id, ubs + id * isa::ub_capacity, context, gm, cross_core);
    }
  }

  LaunchContext context;
  GlobalMemory gm{"gm", context};
  CrossCore cross_core{"cross_core"};
  std::array<Core*, max_cores> cores{};
  double elapsed_us = 0;
};

Chip::Chip() : parts_(std::make_unique<Parts>("chip")) {}
Chip::~Chip() = default;

Chip& Chip::instance() {
  static Chip* const chip = new Chip;
  return *chip;
}

void Chip::configure(const ChipParameters& parameters, const RunOptions& options) {
  parts_->context.chip = parameters;
  parts_->context.options = options;
  parts_->context.jitter.seed(options.jitter_seed);
  parts_->elapsed_us = 0;
  parts_->gm.power_on();
  for (Core* core : parts_->cores) core->power_on();
}

const ChipParameters& Chip::parameters() const { return parts_->context.chip; }
const RunOptions& Chip::options() const { return parts_->context.options; }
GmSpace& Chip::gm() { return parts_->gm.space(); }
double Chip::elapsed_us() const { return parts_->elapsed_us; }

void Chip::note_host_write(const void* pointer, uint64_t bytes) {
  parts_->gm.note_host_write(gm().address_of(pointer), bytes);
}

LaunchResult Chip::launch(const LaunchInfo& info, const std::function<void()>& kernel,
                          std::span<Observer* const> observers) {
  LaunchContext& context = parts_->context;
  context.info = &info;
  context.kernel = &kernel;
  context.active_cores = std::clamp(info.settings.block_dim, 1U, context.chip.cores);
  context.max_cycles = context.options.max_cycles.value_or(default_budget(context.active_cores));
  context.ending = false;
  context.refusal.reset();
  context.agenda.begin_launch(context.active_cores);
  context.slots.give_back_all();
  const std::span cores(parts_->cores.data(), context.active_cores);

  context.log.begin_launch(info, observers);
  parts_->gm.begin_launch();
  parts_->cross_core.clear();
  for (Core* core : cores) core->begin_launch();
  run_until_quiet(context.agenda);

  LaunchResult result;
  for (Core* core : cores) {
    if (core->is_unfinished() && !context.ending) core->list_blocked(result.blocked);
    result.core_cycles.push_back(core->cycles());
  }
  result.completed = !context.ending && result.blocked.empty();
  if (!result.completed) {
    context.ending = true;
    for (Core* core : cores) {
      if (core->is_unfinished()) core->cut_off();
    }
    run_until_quiet(context.agenda);
  }
  result.refusal = context.refusal;
  result.task_us = task_us(context.chip, result, info.settings.block_dim);
  parts_->gm.add_totals(result);
  parts_->elapsed_us += result.task_us;
  context.log.end_launch(result);
  return result;
}

}  // namespace aivsim::models
