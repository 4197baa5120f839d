// The model's events as bytes, to be replayed to observers later and in the same order.
#pragma once

#include <new>
#include <span>
#include <vector>

#include "models/observer.h"

namespace aivsim::runtime {

enum class EventKind : uint8_t { block_begin, issue, buffer, cache, resolve, timing, stall, diagnostic, block_end };

class alignas(64) EventBatch {
 public:
  bool is_full() const { return size_ >= full_bytes; }

  /// An event counts only once it is whole, since a kernel can crash at any point.
  template <typename... Parts>
  void add(EventKind kind, models::Place place, const Parts&... parts) {
    const size_t most = size_ + padded<EventHead> + (most_bytes(parts) + ...);
    if (most > bytes_.size()) bytes_.resize(most + full_bytes);
    std::byte* end = &bytes_[size_];
    __builtin_prefetch(end + prefetch_bytes, 1);
    __builtin_prefetch(end + prefetch_bytes + 64, 1);
    new (end) EventHead{place, kind};
    end += padded<EventHead>;
    ((end = put(end, parts)), ...);
    size_ = end - bytes_.data();
  }
  void add_diagnostic(models::Place place, const isa::Diagnostic& diagnostic) {
    diagnostics_.push_back(diagnostic);
    add(EventKind::diagnostic, place, diagnostics_.size() - 1);
  }

  void replay(std::span<models::Observer* const> observers) const;
  void clear() {
    size_ = 0;
    diagnostics_.clear();
  }

 private:
  static constexpr size_t full_bytes = 256 << 10;
  static constexpr size_t prefetch_bytes = 1024;
  class Reader;

  struct EventHead {
    models::Place place;
    EventKind kind;
  };
  /// The instruction's body and its accesses follow.
  struct InstructionHead {
    isa::InstructionId id;
    isa::SiteId site;
    uint32_t turn;
    uint32_t accesses;
    isa::Pipe pipe;
    isa::Origin origin;
    bool exact;
    uint8_t body;
  };
  /// Every part is aligned, so that observers can read it in place.
  template <typename Part>
  static constexpr size_t padded = (sizeof(Part) + 7) / 8 * 8;

  template <typename Part>
  static size_t most_bytes(const Part& /*part*/) {
    return padded<Part>;
  }
  static size_t most_bytes(const isa::Instruction& instruction) {
    return padded<InstructionHead> + sizeof instruction.body + instruction.accesses.size() * padded<isa::Access>;
  }

  template <typename Part>
  static std::byte* put(std::byte* at, const Part& part) {
    static_assert(std::is_trivially_copyable_v<Part> && alignof(Part) <= 8);
    new (at) Part(part);
    return at + padded<Part>;
  }
  static std::byte* put(std::byte* at, const isa::Instruction& instruction) {
    new (at) InstructionHead{
        instruction.id,   instruction.site,   instruction.turn,  static_cast<uint32_t>(instruction.accesses.size()),
        instruction.pipe, instruction.origin, instruction.exact, static_cast<uint8_t>(instruction.body.index())};
    at = std::visit([at](const auto& body) { return put(at + padded<InstructionHead>, body); }, instruction.body);
    for (const isa::Access& access : instruction.accesses) at = put(at, access);
    return at;
  }

  std::vector<std::byte> bytes_;
  size_t size_ = 0;
  std::vector<isa::Diagnostic> diagnostics_;
};

}  // namespace aivsim::runtime
