#include "sim/report/waveform.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/report/wording.h"
#include "sim/source/source.h"

namespace aivsim::report {
namespace {

/// As the modules are named.
constexpr std::array<const char*, isa::pipe_count> module_names{"scalar", "mte2", "vector", "mte3"};

std::string flag_signal_name(isa::Flag flag) {
  std::string name = isa::event_name(flag.from, flag.to);
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return flag.id == isa::private_event_id ? name + "_hidden" : fmt::format("{}_{}", name, flag.id);
}

/// One core's signals, and the stretches that hold on it now.
class CoreSignals {
 public:
  CoreSignals(Vcd& vcd, uint32_t core) : vcd_(vcd), scope_(fmt::format("core_{}", core)) {
    block_ = vcd.declare({"chip", scope_, "block"}, Vcd::Type::text);
    for (size_t pipe = 0; pipe < isa::pipe_count; ++pipe) {
      const auto declare = [&](const char* name, Vcd::Type type) {
        return vcd.declare({"chip", scope_, module_names[pipe], name}, type);
      };
      pipes_[pipe] = {declare("state", Vcd::Type::text), declare("file", Vcd::Type::text),
                      declare("line", Vcd::Type::number)};
      if (pipe != 0) pipes_[pipe].queued = declare("queued", Vcd::Type::number);
    }
  }

  void toggle(const Stretch& stretch, bool begins) {
    const int step = begins ? 1 : -1;
    PipeSignals& pipe = pipes_[isa::index_of(stretch.pipe)];
    if (stretch.kind == Stretch::Kind::flag) {
      flags_[stretch.subject] += step;
    } else if (stretch.kind == Stretch::Kind::queued) {
      pipe.depth += step;
    } else if (begins) {
      pipe.holding.push_back(&stretch);
    } else {
      std::erase(pipe.holding, &stretch);
    }
  }

  void show() {
    for (const PipeSignals& pipe : pipes_) show(pipe);
    const Stretch* block = latest(pipes_[0], Stretch::Kind::block);
    vcd_.set(block_, block != nullptr ? std::to_string(block->subject) : "");
    for (const auto& [flag, sets] : flags_) {
      const auto [signal, is_new] = flag_signals_.try_emplace(flag);
      if (is_new)
        signal->second =
            vcd_.declare({"chip", scope_, "flags", flag_signal_name(isa::Flag::from_index(flag))}, Vcd::Type::bit);
      vcd_.set(signal->second, sets);
    }
  }

 private:
  struct PipeSignals {
    Vcd::Signal state = 0, file = 0, line = 0;
    std::optional<Vcd::Signal> queued;
    int depth = 0;
    std::vector<const Stretch*> holding;
  };

  static const Stretch* latest(const PipeSignals& pipe, Stretch::Kind kind) {
    const auto found =
        std::find_if(pipe.holding.rbegin(), pipe.holding.rend(), [&](const Stretch* one) { return one->kind == kind; });
    return found != pipe.holding.rend() ? *found : nullptr;
  }

  void show(const PipeSignals& pipe) {
    const Stretch* work = latest(pipe, Stretch::Kind::work);
    const Stretch* stall = work == nullptr ? latest(pipe, Stretch::Kind::stall) : nullptr;
    const bool is_busy = work != nullptr || latest(pipe, Stretch::Kind::block) != nullptr;
    vcd_.set(pipe.state, stall != nullptr ? name_of(stall->cause) : is_busy ? "busy" : "idle");
    const Stretch* cause = work != nullptr ? work : stall != nullptr ? stall : latest(pipe, Stretch::Kind::issue);
    // Between its instructions Scalar keeps the line of the last.
    if (cause == nullptr && is_busy) return;
    const SourceLine& line = line_at(cause != nullptr ? cause->subject : isa::no_site);
    vcd_.set(pipe.file, line.file);
    vcd_.set(pipe.line, line.line);
    if (pipe.queued) vcd_.set(*pipe.queued, pipe.depth);
  }

  const SourceLine& line_at(isa::SiteId site) {
    const auto [known, is_new] = lines_.try_emplace(site);
    if (is_new && site != isa::no_site) {
      known->second = line_of(site);
      known->second.file = std::filesystem::path(known->second.file).filename();
    }
    return known->second;
  }

  Vcd& vcd_;
  std::string scope_;
  Vcd::Signal block_ = 0;
  std::array<PipeSignals, isa::pipe_count> pipes_;
  std::map<uint32_t, int> flags_;
  std::map<uint32_t, Vcd::Signal> flag_signals_;
  std::map<isa::SiteId, SourceLine> lines_;
};

}  // namespace

void LaunchWaves::fit(size_t most) {
  if (stretches.size() <= most) return;
  const auto start = [](const Stretch& one) { return one.span.from; };
  std::ranges::nth_element(stretches, stretches.begin() + most, {}, start);
  kept.to = std::min(kept.to, start(stretches[most]));
  stretches.resize(most);
  full = true;
}

void WaveRecorder::on_launch_begin(const models::LaunchInfo&) {
  current_.reset();
  if (window_.launches.contains(++launch_)) current_.emplace().kept = {window_.cycles.first, window_.cycles.last};
}

void WaveRecorder::add(Stretch stretch) {
  if (!current_) return;
  stretch.span = {std::max(stretch.span.from, current_->kept.from), std::min(stretch.span.to, current_->kept.to)};
  if (stretch.span.from >= stretch.span.to) return;
  current_->stretches.push_back(stretch);
  // Cores report out of order, so the end is chosen from a surplus.
  if (current_->stretches.size() > most_waveform_stretches / 8 * 9) current_->fit(most_waveform_stretches);
}

void WaveRecorder::on_block_begin(models::Place place, Cycle now) { cores_[place.core] = {.block_start = now}; }

void WaveRecorder::on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  if (!watches(place)) return;
  using Kind = Stretch::Kind;
  const auto core = static_cast<uint8_t>(place.core);
  const bool holds_pipe = instruction.form == isa::Form::wait_flag || instruction.form == isa::Form::barrier;
  if (instruction.pipe != isa::Pipe::scalar) {
    add({{timing.issued, holds_pipe ? timing.end : timing.start}, 0, Kind::queued, core, instruction.pipe});
    add({{timing.issued, timing.issued + 1}, instruction.site, Kind::issue, core});
  }
  if (!instruction.is_sync()) add({{timing.start, timing.end}, instruction.site, Kind::work, core, instruction.pipe});
  if (!instruction.is_flag()) return;
  std::deque<Cycle>& raised = cores_[core].raised[instruction.flag];
  if (instruction.form == isa::Form::set_flag) return raised.push_back(timing.end);
  // A flag that a pipe is waiting for shows for one cycle.
  add({{raised.front(), std::max(timing.end, raised.front() + 1)}, instruction.flag, Kind::flag, core});
  raised.pop_front();
}

void WaveRecorder::on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  if (!watches(place)) return;
  add({{stall.from, stall.to},
       instruction.site,
       Stretch::Kind::stall,
       static_cast<uint8_t>(place.core),
       stall.pipe,
       stall.cause});
}

void WaveRecorder::on_block_end(models::Place place, Cycle now, bool) {
  if (!watches(place)) return;
  const auto core = static_cast<uint8_t>(place.core);
  add({{cores_[core].block_start, now}, place.block, Stretch::Kind::block, core});
  for (const auto& [flag, sets] : cores_[core].raised) {
    if (!sets.empty()) add({{sets.front(), std::max(now, sets.front() + 1)}, flag, Stretch::Kind::flag, core});
  }
}

void WaveRecorder::on_launch_end(const models::LaunchResult& result) {
  if (current_) current_->kept.to = std::min(current_->kept.to, std::ranges::max(result.core_cycles));
}

void Waveform::add(LaunchWaves waves, const LaunchSummary& launch, const Conditions& conditions, double start_us) {
  if (!note_.empty()) return;
  waves.fit(room_);
  const auto& [kept, is_full, stretches] = waves;
  room_ -= stretches.size();
  if (is_full) {
    note_ = fmt::format(
        "The waveform is full, so it ends at cycle {0} of launch {1}. To see what follows, add --window "
        "launch={1},cycles={0}..",
        kept.to, launch.number);
  }
  if (kept.from >= kept.to) return;

  struct Edge {
    Cycle cycle;
    uint32_t stretch;
    bool begins;
  };
  std::vector<Edge> edges;
  std::map<uint32_t, CoreSignals> cores;
  for (uint32_t index = 0; index < waves.stretches.size(); ++index) {
    const Stretch& stretch = waves.stretches[index];
    cores.try_emplace(stretch.core, vcd_, stretch.core);
    if (stretch.span.from >= waves.kept.to) continue;
    edges.push_back({stretch.span.from, index, true});
    edges.push_back({std::min(stretch.span.to, waves.kept.to), index, false});
  }
  std::ranges::stable_sort(edges, {}, &Edge::cycle);

  const auto advance_to = [&](Cycle cycle) {
    vcd_.advance_to(std::llround(1e6 * (start_us + conditions.microseconds(cycle))));
  };
  advance_to(waves.kept.from);
  vcd_.set(vcd_.declare({"chip", "launch"}, Vcd::Type::number), launch.number);
  vcd_.set(vcd_.declare({"chip", "kernel"}, Vcd::Type::text), launch.info.kernel);
  std::set<uint32_t> changed;
  for (const auto& [id, core] : cores) changed.insert(id);
  const auto show_changed = [&] {
    for (const uint32_t id : std::exchange(changed, {})) cores.at(id).show();
  };
  if (edges.empty() || edges.front().cycle != waves.kept.from) show_changed();
  for (auto edge = edges.begin(); edge != edges.end();) {
    advance_to(edge->cycle);
    for (const Cycle cycle = edge->cycle; edge != edges.end() && edge->cycle == cycle; ++edge) {
      const Stretch& stretch = waves.stretches[edge->stretch];
      cores.at(stretch.core).toggle(stretch, edge->begins);
      changed.insert(stretch.core);
    }
    show_changed();
  }
  advance_to(waves.kept.to);
}

}  // namespace aivsim::report
