// The UB buffers of each core's running block, and the state of each.
#pragma once

#include <array>
#include <vector>

#include "models/chip_parameters.h"
#include "sim/checker/finding_log.h"

namespace aivsim::checker {

struct BufferState {
  isa::Buffer buffer;
  isa::BufferChange last_change = isa::BufferChange::created;
  isa::SiteId changed_at = isa::no_site;
  /// The EnQue that no DeQue has followed yet.
  isa::SiteId enqueued_at = isa::no_site;

  uint32_t end() const { return buffer.address + buffer.bytes; }
  /// Whether it holds a user's data now.
  bool is_live() const {
    return buffer.id != isa::no_buffer && last_change != isa::BufferChange::retired &&
           buffer.kind != isa::BufferKind::pool && buffer.kind != isa::BufferKind::scratch;
  }
};

class BufferTable final : public models::Observer {
 public:
  void on_block_begin(models::Place place, models::Cycle) override { cores_[place.core].clear(); }
  void on_buffer_made(models::Place place, const isa::Buffer& buffer, models::Cycle) override {
    auto& buffers = cores_[place.core];
    if (buffer.id >= buffers.size()) buffers.resize(buffer.id + 1);
    buffers[buffer.id] = {buffer, isa::BufferChange::created, buffer.site};
  }
  void on_buffer(models::Place place, const models::BufferEvent& event) override {
    using enum isa::BufferChange;
    BufferState& state = cores_[place.core][event.buffer];
    state.last_change = event.change;
    state.changed_at = event.site;
    if (event.change == enqueued) state.enqueued_at = event.site;
    if (event.change == dequeued || event.change == retired) state.enqueued_at = isa::no_site;
  }

  const BufferState* find(uint32_t core, isa::BufferId id) const {
    return id != isa::no_buffer && id < cores_[core].size() ? &cores_[core][id] : nullptr;
  }
  /// By id, which leaves some unused.
  const std::vector<BufferState>& of(uint32_t core) const { return cores_[core]; }

 private:
  std::array<std::vector<BufferState>, models::max_cores> cores_;
};

}  // namespace aivsim::checker
