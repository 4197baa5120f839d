// Points at the sync that a race's author most likely relied on, and says why it does not help.
#include <fmt/core.h>

#include "sim/checker/race_check.h"

namespace aivsim::checker {
namespace {

class HintSearch {
 public:
  HintSearch(const Context& context, const Hazard& hazard)
      : hazard_(hazard),
        earlier_(hazard.other.touch),
        from_(earlier_.pipe),
        to_(hazard.at.touch.pipe),
        syncs_(context.syncs.before(hazard.at.place, hazard.at.touch.id)) {}

  std::optional<SyncHint> find() const {
    if (from_ == to_) return std::nullopt;
    if (const WrittenSync* own = between([&](const WrittenSync& sync) { return is_event(sync, from_, to_); })) {
      return misplaced(*own);
    }
    if (const WrittenSync* barrier =
            between([&](auto& sync) { return is_event(sync, from_, from_) || is_event(sync, to_, to_); })) {
      return hint(*barrier, fmt::format("orders {} only with itself", actor(barrier->flag.from)));
    }
    // Between the rounds of a loop lie many flags that were never meant for this.
    if (hazard_.code != isa::Code::read_after_write) return std::nullopt;
    const WrittenSync* wait = between([&](const WrittenSync& sync) {
      return sync.kind == Record::Kind::wait && (sync.flag.to == to_ || is_event(sync, to_, from_));
    });
    if (wait == nullptr) return std::nullopt;
    if (wait->flag.to != to_) {
      return hint(*wait, fmt::format("makes {} wait for {}: the wrong way round", actor(from_), actor(to_)),
                  "change that event to " + isa::event_name(from_, to_));
    }
    return hint(*wait,
                fmt::format("makes {} wait for {}, not for {}", actor(to_), actor(wait->flag.from), actor(from_)));
  }

 private:
  static bool is_event(const WrittenSync& sync, Pipe from, Pipe to) {
    return sync.kind != Record::Kind::signal_cores && sync.flag.from == from && sync.flag.to == to;
  }
  static SyncHint hint(const WrittenSync& sync, std::string label, std::string remedy = {}) {
    return {related_call(sync.site, std::move(label)), std::move(remedy)};
  }

  /// The newest between the two accesses.
  template <typename Accept>
  const WrittenSync* between(const Accept& accept) const {
    const auto found = std::ranges::find_if(syncs_, accept);
    return found != syncs_.end() && found->id > earlier_.id ? &*found : nullptr;
  }

  /// `newest` has the right event.
  SyncHint misplaced(const WrittenSync& newest) const {
    if (newest.kind == Record::Kind::set) {
      return hint(newest, fmt::format("sets {}, but {} has not waited for it", flag_name(newest.flag), actor(to_)),
                  "move that flag's WaitFlag up");
    }
    const auto set = std::ranges::find_if(syncs_, [&](const WrittenSync& sync) {
      return sync.kind == Record::Kind::set && sync.flag == newest.flag && sync.id < newest.id;
    });
    const std::string_view access = earlier_.writes() ? "write" : "read";
    if (set != syncs_.end() && set->id < earlier_.id) {
      return hint(*set, fmt::format("this set comes before the {}, so it does not cover it", access),
                  fmt::format("move that SetFlag after the {}", access));
    }
    return hint(newest, fmt::format("this wait takes a set from before the {}", access));
  }

  const Hazard& hazard_;
  const Touch& earlier_;
  Pipe from_;
  Pipe to_;
  std::vector<WrittenSync> syncs_;
};

std::optional<SyncHint> signal_on_other_pipe(const Context& context, const Hazard::Side& writer) {
  const auto syncs = context.syncs.before(writer.place, ~InstructionId{0});
  const auto signal = std::find_if(syncs.rbegin(), syncs.rend(), [&](const WrittenSync& sync) {
    return sync.kind == Record::Kind::signal_cores && sync.id > writer.touch.id;
  });
  const Pipe pipe = writer.touch.pipe;
  if (signal == syncs.rend() || signal->flag.from == pipe || pipe == Pipe::scalar) return std::nullopt;
  return SyncHint{related_call(signal->site, fmt::format("fires when {} has finished, not {}", actor(signal->flag.from),
                                                         actor(pipe))),
                  fmt::format("queue that signal on PIPE_{}", actor(pipe))};
}

}  // namespace

std::optional<SyncHint> sync_that_falls_short(const Context& context, const Hazard& hazard) {
  if (!hazard.is_race_within_block()) return signal_on_other_pipe(context, hazard.other);
  return HintSearch(context, hazard).find();
}

}  // namespace aivsim::checker
