#include "sim/checker/advice/profile.h"

#include "sim/checker/check.h"

namespace aivsim::checker {
namespace {

std::vector<ProfileAdvice::Function>& profile_advice() {
  static std::vector<ProfileAdvice::Function> functions;
  return functions;
}

class Profiler final : public Check {
 public:
  using Check::Check;

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_timing(Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_launch_end(const models::LaunchResult& result) override;

 private:
  void count_copy(Place place, const isa::Dma& copy, SiteProfile& site) const;

  Profile profile_;
};

void Profiler::on_launch_begin(const models::LaunchInfo& info) {
  profile_ = {info.entry, std::vector<CoreProfile>(models::max_cores)};
}

void Profiler::on_timing(Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  if (instruction.is_sync()) return;
  CoreProfile& core = profile_.cores[place.core];
  const size_t pipe = isa::index_of(instruction.pipe);
  const Cycle busy = timing.end - std::min(timing.end, std::max(timing.start, core.busy_until[pipe]));
  core.busy[pipe] += busy;
  core.busy_until[pipe] = std::max(core.busy_until[pipe], timing.end);
  core.load += timing.occupancy;
  core.first_start = std::min(core.first_start, timing.start);
  if (instruction.pipe == Pipe::scalar) return;

  SiteProfile& site = core.sites[{instruction.site, instruction.pipe}];
  if (site.instructions == 0 || timing.bank_conflicts > site.sample_conflicts) {
    site.place = place;
    site.sample = instruction;
    site.sample_conflicts = timing.bank_conflicts;
  }
  if (const auto* copy = instruction.as<isa::Dma>()) count_copy(place, *copy, site);
  ++site.instructions;
  site.busy += busy;
  site.memory_wait += std::min(busy, timing.hbm_wait + timing.l2_wait);
  site.bank_conflicts += timing.bank_conflicts;
}

void Profiler::count_copy(Place place, const isa::Dma& copy, SiteProfile& site) const {
  if (copy.polling) return;
  if (site.instructions == 0) {
    if (const BufferState* state = context_.buffers.find(place.core, copy.ub.buffer)) site.buffer = state->buffer;
  } else if (site.last_block == place.block && site.last_address == copy.ub.address) {
    ++site.reuses;
  }
  site.bytes += copy.bytes();
  site.last_block = place.block;
  site.last_address = copy.ub.address;
}

void Profiler::on_launch_end(const models::LaunchResult& result) {
  if (!result.completed || result.core_cycles.empty()) return;
  profile_.cores.resize(result.core_cycles.size());
  for (size_t core = 0; core < profile_.cores.size(); ++core) profile_.cores[core].cycles = result.core_cycles[core];
  for (const ProfileAdvice::Function advise : profile_advice()) advise(profile_, context_);
}

const Registration<Profiler> profiler_registration(Runs::with_advise);

}  // namespace

ProfileAdvice::ProfileAdvice(Function advise) { profile_advice().push_back(advise); }

}  // namespace aivsim::checker
