#include "models/scalar.h"

namespace aivsim::models {
namespace {

/// Fewer cycles than these count to the next line, since an instruction for each loop's `++i` would slow every run.
constexpr Cycle least_shown_cycles = 8;

}  // namespace

void ScalarUnit::run_code() {
  charge_code(nullptr);
  lead_in_ = 0;
  if (cycle_ > launch_.max_cycles) stop_at_limit();
  // It may be waiting for a variable that another block sets.
  catch_up();
}

// The steps before an access, on its own line, are part of it.
[[gnu::noinline]] void ScalarUnit::charge_code(const isa::Loc* access) {
  const std::span<isa::CodeStep* const> steps = code.take_steps();
  lead_in_ = 0;
  for (isa::CodeStep* step : steps) {
    const StepCost& cost = StepCosts::of(*step);
    lead_in_ += cost.cycles;
    if (cost.load && access != nullptr) costs_.expect_load(*cost.load);
  }
  cycle_ += lead_in_;
  if (lead_in_ < least_shown_cycles) return;

  code_lines_.clear();
  for (isa::CodeStep* step : steps) {
    for (const LineCycles& line : StepCosts::of(*step).lines) {
      const auto known = std::ranges::find(code_lines_, line.site, &LineCycles::site);
      (known != code_lines_.end() ? *known : code_lines_.emplace_back(LineCycles{line.site})).cycles += line.cycles;
    }
  }
  Cycle start = cycle_ - lead_in_, end = start;
  for (const auto& [site, cycles] : code_lines_) {
    const isa::Site& place = isa::site_of(site);
    if (access != nullptr && place.line == access->line) continue;
    end += cycles;
    if (cycles >= least_shown_cycles && site != isa::no_site) show_code(site, std::exchange(start, end), end);
  }
  lead_in_ = cycle_ - start;
}

void ScalarUnit::show_code(isa::SiteId site, Cycle start, Cycle end) {
  static constexpr isa::ScalarCode body;
  site_ = site;
  const isa::Instruction instruction{{.id = ++last_id_, .site = site, .form = isa::Form::scalar_code}, &body};
  probe_.log.issue(probe_.place, instruction, body);
  probe_.tell_timing(instruction, {.issued = start, .start = start, .end = end, .occupancy = end - start});
}

}  // namespace aivsim::models
