#include "sim/report/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/report/json_writer.h"
#include "sim/report/quote.h"
#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

/// A track is a process and a group of threads in it. Slices that overlap go to further threads of the group.
struct TraceTrack {
  uint32_t process;
  uint32_t group;
  std::string name;
};

constexpr uint32_t launch_process = 1;
constexpr uint32_t threads_per_group = 1000;

TraceTrack pipe_track(uint32_t core, isa::Pipe pipe, bool syncs) {
  return {launch_process + 1 + core, static_cast<uint32_t>(2 * isa::index_of(pipe) + (syncs ? 2 : 1)),
          fmt::format("{}{}", title_of(pipe), syncs ? " syncs" : "")};
}

/// In whole nanoseconds, as Perfetto counts: it would otherwise round neighbours into each other.
struct TraceSlice {
  uint32_t process = 0;
  uint32_t thread = 0;
  Span nanoseconds;
};

/// Perfetto cuts off what is less than a nanosecond, so the nearest double must not fall short.
double trace_time(Cycle nanoseconds) { return static_cast<double>(nanoseconds) / 1e3 + 1e-6; }

class TraceWriter {
 public:
  TraceWriter(JsonWriter& json, const Conditions& conditions) : json_(json), conditions_(conditions) {}

  void write(const LaunchTimeline& launch) {
    launch_ = &launch;
    const LaunchSummary& summary = launch.summary;
    slice(place({launch_process, 1, "launches"}, {0, summary.cycles()}), summary.info.kernel, "launch", [&] {
      json_.member("launch", summary.number);
      json_.member("block_dim", summary.info.settings.block_dim);
      json_.member("task_us", summary.result.task_us);
    });
    for (const PathStep& step : launch.path) {
      const std::string name = describe(step.cause.pipe, step.cause.kind);
      slice(place({launch_process, 2, "critical path"}, step.span), name, "critical-path", [&] {
        json_.member("core", step.core);
        json_.member("code", code_of(step.cause.site));
      });
    }
    for (const TimelineBlock& block : launch.blocks) {
      const TraceTrack track{launch_process + 1 + block.place.core, 0, "blocks"};
      slice(place(track, block.span), fmt::format("block {}", block.place.block), "block", [] {});
    }
    write_instructions();
  }

 private:
  void write_instructions() {
    const std::vector<TimelineInstruction>& instructions = launch_->instructions;
    std::vector<TraceSlice> slices(instructions.size());
    std::vector<size_t> order;
    for (size_t i = 0; i < instructions.size(); ++i) {
      if (has_started(&instructions[i])) order.push_back(i);
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t a, size_t b) { return drawn(instructions[a]).from < drawn(instructions[b]).from; });
    for (const size_t i : order) slices[i] = write_instruction(instructions[i]);

    for (size_t i = 0; i < instructions.size(); ++i) {
      const Shape& shape = launch_->shapes[instructions[i].shape];
      const TimelineInstruction* set = launch_->find(instructions[i].timing.released_by);
      const bool waits = shape.role == Role::wait || shape.role == Role::meet;
      if (!waits || !has_started(set) || !has_started(&instructions[i])) continue;
      ++flows_;
      flow_end("s", slices[set - instructions.data()], shape);
      flow_end("f", slices[i], shape);
    }
    write_other_stalls();
    for (const TimedFinding& timed : launch_->summary.findings) {
      mark(timed.finding, timed.finding.at, slices);
      if (timed.finding.other) mark(timed.finding, *timed.finding.other, slices);
    }
  }

  /// The timeline also holds those that are still queued where it ends.
  bool has_started(const TimelineInstruction* instruction) const {
    return instruction != nullptr && instruction->timing.start < launch_->kept.to;
  }

  /// A set is drawn in the cycle before it fires.
  Span drawn(const TimelineInstruction& instruction) const {
    const Role role = launch_->shapes[instruction.shape].role;
    const models::Timing& timing = instruction.timing;
    const bool fires = role == Role::set || role == Role::signal;
    return {fires ? timing.end - std::min<Cycle>(timing.end, 2) : timing.start, timing.end};
  }

  TraceSlice write_instruction(const TimelineInstruction& instruction) {
    const Shape& shape = launch_->shapes[instruction.shape];
    const bool is_sync = shape.role != Role::work && shape.role != Role::access;
    const TraceSlice placed = place(pipe_track(instruction.place.core, shape.pipe, is_sync), drawn(instruction));
    std::string detail = shape.detail().english;
    const std::string name = is_sync ? fmt::format("{} {}", shape.mnemonic, detail) : std::string(shape.mnemonic);
    slice(placed, name, is_sync ? "sync" : "work", [&] {
      json_.member("api", isa::site_of(shape.site).api);
      json_.member("code", code_of(shape.site));
      json_.member("cycles", instruction.timing.end - instruction.timing.start);
      if (is_sync) return json_.member("origin", name_of(shape.origin));
      for (const Operand& operand : instruction.operands) {
        detail += fmt::format("{}{} {}", detail.empty() ? "" : ", ",
                              operand.kind == isa::AccessKind::read ? "reads" : "writes", launch_->describe(operand));
      }
      json_.member("detail", detail);
    });
    return placed;
  }

  /// The stalls that no sync's slice shows.
  void write_other_stalls() {
    for (const TimelineStall& stall : launch_->stalls) {
      if (stall.reason.cause != StallCause::queue_full && stall.reason.cause != StallCause::cache_miss) continue;
      TraceTrack track = pipe_track(stall.core, stall.reason.pipe, true);
      track.name = fmt::format("{} stalls", title_of(stall.reason.pipe));
      track.group = 2 * isa::pipe_count + 1 + isa::index_of(stall.reason.pipe);
      slice(place(track, stall.span), describe(stall.reason), "stall",
            [&] { json_.member("code", code_of(stall.site)); });
    }
  }

  void mark(const Finding& finding, const FindingPlace& side, const std::vector<TraceSlice>& slices) {
    const TimelineInstruction* instruction = launch_->find({side.core, side.instruction});
    if (!has_started(instruction)) return;
    const TraceSlice& at = slices[instruction - launch_->instructions.data()];
    event("i", isa::name_of(finding.code), at.process, at.thread, [&] {
      json_.member("cat", "finding");
      json_.member("ts", trace_time(at.nanoseconds.from));
      json_.member("s", "t");
      json_.key("args").object([&] { json_.member("message", finding.message); });
    });
  }

  TraceSlice place(const TraceTrack& track, Span cycles) {
    const auto nanoseconds = [&](Cycle cycle) {
      return static_cast<Cycle>(
          std::llround((launch_->start_us + launch_->summary.conditions(conditions_).microseconds(cycle)) * 1e3));
    };
    const Span span{nanoseconds(cycles.from), std::max(nanoseconds(cycles.to), nanoseconds(cycles.from) + 1)};
    std::vector<Cycle>& ends = thread_ends_[{track.process, track.group}];
    const size_t lane =
        std::find_if(ends.begin(), ends.end(), [&](Cycle end) { return end <= span.from; }) - ends.begin();
    const auto thread = static_cast<uint32_t>((track.process * 16 + track.group) * threads_per_group + lane);
    if (lane == ends.size()) {
      ends.emplace_back();
      introduce(track, thread, lane);
    }
    ends[lane] = span.to;
    return {track.process, thread, span};
  }

  void introduce(const TraceTrack& track, uint32_t thread, size_t lane) {
    const auto metadata = [&](std::string_view name, std::string_view key, const auto& value) {
      event("M", name, track.process, thread, [&] { json_.key("args").object([&] { json_.member(key, value); }); });
    };
    if (processes_.insert(track.process).second) {
      const bool is_core = track.process != launch_process;
      metadata("process_name", "name", is_core ? fmt::format("core {}", track.process - launch_process - 1) : "aivsim");
      metadata("process_sort_index", "sort_index", track.process);
    }
    metadata("thread_name", "name", lane == 0 ? track.name : fmt::format("{} +{}", track.name, lane));
    metadata("thread_sort_index", "sort_index", thread);
  }

  template <typename WriteRest>
  void event(std::string_view phase, std::string_view name, uint32_t process, uint32_t thread, WriteRest write_rest) {
    json_.break_line();
    json_.object([&] {
      json_.member("ph", phase);
      json_.member("name", name);
      json_.member("pid", process);
      json_.member("tid", thread);
      write_rest();
    });
  }

  template <typename WriteArguments>
  void slice(const TraceSlice& at, std::string_view name, std::string_view category, WriteArguments write_arguments) {
    event("X", name, at.process, at.thread, [&] {
      json_.member("cat", category);
      json_.member("ts", trace_time(at.nanoseconds.from));
      json_.member("dur", trace_time(at.nanoseconds.to - at.nanoseconds.from));
      json_.key("args").object(write_arguments);
    });
  }

  /// In the slice's last nanosecond, which no neighbour shares.
  void flow_end(std::string_view phase, const TraceSlice& at, const Shape& wait) {
    event(phase, wait.role == Role::meet ? "cross-core" : wait.event(), at.process, at.thread, [&] {
      json_.member("cat", name_of(wait.origin));
      json_.member("ts", trace_time(at.nanoseconds.to - 1));
      json_.member("id", flows_);
      json_.member("bp", "e");
    });
  }

  const std::string& code_of(isa::SiteId site) {
    if (site == isa::no_site) site = launch_->summary.info.entry;
    const auto [known, is_new] = places_.try_emplace(site);
    if (is_new) known->second = full_place(line_of(site));
    return known->second;
  }

  JsonWriter& json_;
  const Conditions& conditions_;
  const LaunchTimeline* launch_ = nullptr;
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Cycle>> thread_ends_;
  std::set<uint32_t> processes_;
  std::map<isa::SiteId, std::string> places_;
  uint64_t flows_ = 0;
};

}  // namespace

std::string trace_text(const std::vector<LaunchTimeline>& launches, const Conditions& conditions,
                       const std::vector<std::string>& notes) {
  JsonWriter json;
  json.object([&] {
    json.member("displayTimeUnit", "ns");
    json.key("otherData").object([&] {
      json.member("chip", describe(conditions));
      json.key("notes").values(notes);
    });
    json.key("traceEvents").array([&] {
      TraceWriter writer(json, conditions);
      for (const LaunchTimeline& launch : launches) writer.write(launch);
    });
  });
  return json.take_text() + "\n";
}

}  // namespace aivsim::report
