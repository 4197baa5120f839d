// --trace-nan: each NaN and infinity in UB carries the number of its origin, which is reported if it reaches GM.
#pragma once

#include <map>

#include "models/events/value_watcher.h"
#include "sim/checker/wording.h"

namespace aivsim::checker {

class NonFiniteTracer final : public models::ValueWatcher {
 public:
  explicit NonFiniteTracer(Context& context) : context_(context) {}

  void on_launch_begin(const models::LaunchInfo&) override;
  void before_values_move(Place place, const isa::Instruction& instruction, models::Memories memories) override;
  void after_values_move(Place place, const isa::Instruction& instruction, models::Memories memories) override;
  void on_scalar_value(Place place, const isa::Instruction& instruction, const void* value) override;
  void on_launch_end(const models::LaunchResult&) override;

 private:
  /// An index into `origins_`.
  using Mark = uint32_t;
  /// The value came from GM or from unwritten UB, so this launch did not make it.
  static constexpr Mark given = 0;
  static constexpr uint32_t bytes_per_mark = 2;

  struct Event {
    Occurrence at;
    double value = 0;
    /// Of the instruction's destination.
    uint64_t element = 0;
    /// The sources of that element, as far as they are known.
    std::vector<std::string> from;
    bool from_scalar = false;
  };
  struct Origin {
    Event made;
    /// Where an infinity went on as NaN.
    std::optional<Event> became_nan;
  };
  struct Arrival {
    Mark origin;
    Occurrence store;
    isa::Access element;
    double value;
    uint64_t count = 0;
  };
  /// One operand as it was before the instruction, its pieces joined.
  struct Source {
    isa::DType type = isa::DType::other;
    std::vector<uint8_t> bytes;
    std::vector<Mark> marks;
    /// The indices of its NaNs and infinities, once an instruction has needed them.
    std::vector<size_t> non_finite;

    size_t size() const { return bytes.size() / isa::bytes_of(type); }
    const uint8_t* at(size_t index) const { return &bytes[index * isa::bytes_of(type)]; }
    Mark mark_at(size_t index) const { return marks[index * isa::bytes_of(type) / bytes_per_mark]; }
  };
  struct Core {
    std::vector<Mark> marks;
    /// That of the last such value that Scalar has loaded.
    std::optional<Mark> in_scalar;
  };

  static void fill_marks(std::vector<Mark>& marks, const isa::Footprint& bytes, Mark mark);
  Core& core_at(Place place);
  void list_non_finite_sources();
  void follow_vector(Place place, const isa::Instruction& instruction, const isa::UbMemory& ub);
  /// `made` is one of the instruction's `results` elements.
  Mark explain(const isa::VectorInstruction& vector, Event made, uint64_t results);
  Mark add_origin(Origin origin);
  void follow_store(Place place, const isa::Instruction& instruction, const isa::UbMemory& ub);
  void arrive(Mark origin, const Occurrence& store, isa::Access element, double value);

  Context& context_;
  std::vector<Core> cores_;
  std::vector<Source> sources_;
  std::vector<Origin> origins_;
  std::map<std::pair<SiteId, SiteId>, Mark> latest_origins_;
  /// By the site of the origin.
  std::map<SiteId, Arrival> arrivals_;
};

}  // namespace aivsim::checker
