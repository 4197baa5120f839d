#include "sim/runtime/event_batch.h"

namespace aivsim::runtime {

/// Takes parts in the order in which `put` wrote them.
class EventBatch::Reader {
 public:
  explicit Reader(const std::byte* at) : at_(at) {}
  const std::byte* position() const { return at_; }

  template <typename Part>
  const Part& next() {
    at_ += padded<Part>;
    return *reinterpret_cast<const Part*>(at_ - padded<Part>);
  }

  /// Valid until the next one.
  [[gnu::always_inline]] const isa::Instruction& next_instruction() {
    const auto& head = next<InstructionHead>();
    instruction_.id = head.id;
    instruction_.site = head.site;
    instruction_.turn = head.turn;
    instruction_.pipe = head.pipe;
    instruction_.origin = head.origin;
    instruction_.exact = head.exact;
    read_body(head.body);
    instruction_.accesses.clear();
    for (uint32_t index = 0; index < head.accesses; ++index) instruction_.accesses.push_back(next<isa::Access>());
    return instruction_;
  }

 private:
  template <size_t candidate = 0>
  [[gnu::always_inline]] void read_body(size_t index) {
    if (index == candidate) {
      instruction_.body.emplace<candidate>(next<std::variant_alternative_t<candidate, decltype(instruction_.body)>>());
      return;
    }
    if constexpr (candidate + 1 < std::variant_size_v<decltype(instruction_.body)>) read_body<candidate + 1>(index);
  }

  const std::byte* at_;
  isa::Instruction instruction_;
};

void EventBatch::replay(std::span<models::Observer* const> observers) const {
  using models::Observer;
  const std::byte* const end = bytes_.data() + size_;
  for (Reader in(bytes_.data()); in.position() != end;) {
    __builtin_prefetch(in.position() + prefetch_bytes);
    __builtin_prefetch(in.position() + prefetch_bytes + 64);
    const auto& head = in.next<EventHead>();
    const auto tell = [&](auto event, const auto&... arguments) {
      for (Observer* observer : observers) (observer->*event)(head.place, arguments...);
    };
    switch (head.kind) {
      case EventKind::block_begin:
        tell(&Observer::on_block_begin, in.next<models::Cycle>());
        break;
      case EventKind::issue:
        tell(&Observer::on_issue, in.next_instruction());
        break;
      case EventKind::buffer: {
        const auto change = in.next<isa::BufferChange>();
        const auto& buffer = in.next<isa::Buffer>();
        const auto site = in.next<isa::SiteId>();
        tell(&Observer::on_buffer, change, buffer, site, in.next<models::Cycle>());
        break;
      }
      case EventKind::cache:
        tell(&Observer::on_cache, in.next<models::CacheEvent>());
        break;
      case EventKind::resolve:
        tell(&Observer::on_resolve, in.next_instruction());
        break;
      case EventKind::timing: {
        const isa::Instruction& instruction = in.next_instruction();
        tell(&Observer::on_timing, instruction, in.next<models::Timing>());
        break;
      }
      case EventKind::stall: {
        const isa::Instruction& instruction = in.next_instruction();
        tell(&Observer::on_stall, instruction, in.next<models::Stall>());
        break;
      }
      case EventKind::diagnostic:
        tell(&Observer::on_diagnostic, diagnostics_[in.next<size_t>()]);
        break;
      case EventKind::block_end: {
        const auto cycle = in.next<models::Cycle>();
        tell(&Observer::on_block_end, cycle, in.next<bool>());
        break;
      }
    }
  }
}

}  // namespace aivsim::runtime
