// TQue and TQueBind, built from the same flags that users write.
#include <algorithm>

#include "isa/frame/buffers.h"
#include "isa/frame/events.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

using isa::BufferChange;
using isa::Flag;

/// From the pipe that fills a buffer to the pipe that empties it. Only the positions decide, never who really does.
Flag ready_event(Route route) {
  if (route.src == TPosition::GM) return {isa::Pipe::mte2, isa::Pipe::vector};
  if (route.dst == TPosition::GM) return {isa::Pipe::vector, isa::Pipe::mte3};
  return {isa::Pipe::mte2, isa::Pipe::mte3};
}

Flag free_event(Route route) {
  const Flag ready = ready_event(route);
  return {ready.to, ready.from};
}

bool same_event(Flag a, Flag b) { return a.from == b.from && a.to == b.to; }

[[gnu::cold]] void misuse(std::string message, std::string help) {
  port().report({Code::queue_misuse, std::move(message), std::move(help)});
}

[[gnu::cold, gnu::noinline, noreturn]] void stop_without_buffers() {
  stop({Code::queue_misuse, fmt::format("{} is called on a queue that has no buffers", api_name()),
        "call InitBuffer for the queue first"});
}

inline QueueRecord& queue_in_use(BlockState& state, QueueId id) {
  if (QueueRecord* queue = state.find(id)) return *queue;
  stop_without_buffers();
}

/// The buffer of a tensor that is handed to a queue; null after a finding.
inline BufferRecord* handed_buffer(BlockState& state, BufferId id) {
  BufferRecord* record = state.find(id);
  if (record == nullptr) {
    rarely([] {
      misuse(fmt::format("{} is given a LocalTensor that has no buffer", api_name()),
             "pass the tensor that AllocTensor or DeQue returned");
    });
  }
  return record;
}

void change_state(BufferRecord& record, TBufState state, BufferChange change) {
  record.state = state;
  isa::Port& scalar = port();
  record.changed_at = scalar.site();
  if (record.queue != QueueId::none) scalar.note(change, record.buffer.id);
}

void await_free(BlockState& state, const QueueRecord& queue, BufferRecord& record) {
  if (!record.pending_free) return;
  await_pooled(*record.pending_free, isa::Origin::queue);
  if (queue.type.depth != 0) release_flag(state, *record.pending_free);
  record.pending_free.reset();
}

[[gnu::cold]] isa::Diagnostic dry_queue(BlockState& state, const QueueRecord& queue) {
  std::string holders;
  for (const BufferId id : queue.buffers) {
    const BufferRecord& record = *state.find(id);
    holders += fmt::format("{} buffer {} since the {} at {}", holders.empty() ? ":" : ",", record.buffer.slot,
                           isa::site_of(record.changed_at).api, line_of(record.changed_at));
  }
  return {Code::queue_misuse,
          fmt::format("AllocTensor would wait for ever, as all of the queue's buffers are in use{}", holders),
          "call FreeTensor after each tensor's last use, or give the queue more buffers in InitBuffer"};
}

void check_enqueue(const QueueRecord& queue, const BufferRecord& record) {
  if (record.queue != QueueId::none && record.state == TBufState::FREE) {
    misuse(fmt::format("EnQue is given a tensor that was freed at {}", line_of(record.changed_at)),
           "call FreeTensor only after DeQue and the tensor's last use");
  } else if (record.state == TBufState::ENQUE) {
    misuse(fmt::format("EnQue is given a tensor that has been in a queue since {}", line_of(record.changed_at)),
           "call DeQue before you enqueue it again");
  } else if (queue.type.depth != 0 && queue.waiting.size() >= static_cast<size_t>(queue.type.depth)) {
    misuse(fmt::format("EnQue finds its queue of depth {} full, and on the device overwrites the oldest entry",
                       queue.type.depth),
           "call DeQue first, or raise the depth, which is the queue's second template argument");
  }
}

}  // namespace

QueueId open_queue(QueueType type, uint8_t buffers, Loc loc) {
  const ApiCall call("InitBuffer", loc, CallKind::free);
  for (const TPosition pos : {type.route.src, type.route.dst}) {
    if (pos != TPosition::GM) position_name(pos);
  }
  BlockState& state = block_state();
  state.queues.push_back({.type = type, .slots = buffers});
  return static_cast<QueueId>(state.queues.size());
}

BufferRecord& add_to_queue(BlockState& state, QueueId id, uint32_t address, uint32_t bytes) {
  QueueRecord& queue = queue_in_use(state, id);
  BufferRecord& record = create_buffer(state, {.kind = isa::BufferKind::queue,
                                               .address = address,
                                               .bytes = bytes,
                                               .slot = static_cast<uint8_t>(queue.buffers.size()),
                                               .slots = queue.slots,
                                               .filler = ready_event(queue.type.route).from,
                                               .position = position_name(queue.type.route.home())});
  record.queue = id;
  queue.buffers.push_back(record.buffer.id);
  if (queue.type.depth == 0) {
    record.own_ready = take_flag(state, ready_event(queue.type.route));
    record.pending_free = record.own_free = take_flag(state, free_event(queue.type.route));
    set_pooled(record.own_free, isa::Origin::queue);
  }
  return record;
}

UbRef alloc_tensor(QueueId id, Loc loc) {
  const ApiCall call("AllocTensor", loc, CallKind::queue);
  BlockState& state = block_state();
  QueueRecord& queue = queue_in_use(state, id);
  for (size_t tried = 0; tried < queue.buffers.size(); ++tried) {
    BufferRecord& record = *state.find(queue.buffers[queue.cursor]);
    if (++queue.cursor == queue.buffers.size()) queue.cursor = 0;
    if (record.state != TBufState::FREE) continue;
    await_free(state, queue, record);
    change_state(record, TBufState::OCCUPIED, BufferChange::allocated);
    return record.ref();
  }
  stop(dry_queue(state, queue));
}

void enqueue(QueueId id, Route route, BufferId buffer, Loc loc) {
  const ApiCall call("EnQue", loc, CallKind::queue);
  BlockState& state = block_state();
  QueueRecord& queue = queue_in_use(state, id);
  BufferRecord* record = handed_buffer(state, buffer);
  if (record == nullptr) return;
  if (queue.type.depth == 0 && record->queue != id) {
    return misuse("EnQue on a queue of depth 0 is given a tensor from elsewhere", "pass a tensor of this queue");
  }
  check_enqueue(queue, *record);
  const Flag ready = queue.type.depth == 0 ? record->own_ready : take_flag(state, ready_event(route));
  set_pooled(ready, isa::Origin::queue);
  queue.waiting.push_back({buffer, ready});
  change_state(*record, TBufState::ENQUE, BufferChange::enqueued);
}

UbRef dequeue(QueueId id, Route route, Loc loc) {
  const ApiCall call("DeQue", loc, CallKind::queue);
  BlockState& state = block_state();
  QueueRecord& queue = queue_in_use(state, id);
  if (queue.waiting.empty()) {
    stop({Code::queue_misuse, "DeQue finds its queue empty", "each DeQue needs an earlier EnQue on the same queue"});
  }
  const auto [buffer, ready] = queue.waiting.front();
  queue.waiting.erase(queue.waiting.begin());
  if (const Flag awaited = ready_event(route); !same_event(awaited, ready)) {
    misuse(fmt::format("DeQue waits for {}, and the EnQue set {}", isa::event_name(awaited.from, awaited.to),
                       isa::event_name(ready.from, ready.to)),
           "give EnQue and DeQue the same two positions");
  }
  await_pooled(ready, isa::Origin::queue);
  release_flag(state, ready);
  BufferRecord& record = *state.find(buffer);
  change_state(record, TBufState::DEQUE, BufferChange::dequeued);
  return record.ref();
}

void dequeue_in_place(QueueId id, BufferId buffer, Loc loc) {
  const ApiCall call("DeQue", loc, CallKind::queue);
  BlockState& state = block_state();
  auto& waiting = queue_in_use(state, id).waiting;
  const auto entry = std::ranges::find(waiting, buffer, &QueueRecord::Entry::buffer);
  if (entry == waiting.end()) {
    stop({Code::queue_misuse, "DeQue is given a tensor that is not in the queue", "call EnQue for this tensor first"});
  }
  await_pooled(entry->ready, isa::Origin::queue);
  waiting.erase(entry);
  change_state(*state.find(buffer), TBufState::DEQUE, BufferChange::dequeued);
}

void free_tensor(QueueId id, BufferId buffer, Loc loc) {
  const ApiCall call("FreeTensor", loc, CallKind::queue);
  BlockState& state = block_state();
  const QueueRecord& queue = queue_in_use(state, id);
  BufferRecord* record = handed_buffer(state, buffer);
  if (record == nullptr) return;
  const QueueRecord* owner = state.find(record->queue);
  if (owner == nullptr) {
    return misuse(fmt::format("FreeTensor is given a tensor from the buffer at {}, which belongs to no queue",
                              line_of(record->buffer.site)),
                  "remove the call: only tensors from AllocTensor are freed");
  }
  if (record->state == TBufState::FREE) {
    return misuse(fmt::format("FreeTensor is given a tensor that was already freed at {}", line_of(record->changed_at)),
                  "free each tensor once");
  }
  // Another queue with the same events does the same as the owner, so the device never notices that mix-up.
  const Flag event = free_event(owner->type.route);
  if (!same_event(event, free_event(queue.type.route))) {
    misuse(fmt::format("FreeTensor is given a tensor of the {} queue from {}, whose next AllocTensor waits for an "
                       "event that this queue does not set",
                       record->buffer.position, line_of(record->buffer.site)),
           "free a tensor through the queue that allocated it");
  }
  if (!record->pending_free) {
    record->pending_free = owner->type.depth == 0 ? record->own_free : take_flag(state, event);
    set_pooled(*record->pending_free, isa::Origin::queue);
  }
  change_state(*record, TBufState::FREE, BufferChange::freed);
}

void free_all_events(QueueId id, Loc loc) {
  const ApiCall call("FreeAllEvent", loc, CallKind::queue);
  BlockState& state = block_state();
  const QueueRecord* queue = state.find(id);
  if (queue == nullptr) return;
  for (const BufferId buffer : queue->buffers) await_free(state, *queue, *state.find(buffer));
}

int32_t tensors_in(QueueId id) {
  const QueueRecord* queue = block_state().find(id);
  return queue != nullptr ? static_cast<int32_t>(queue->waiting.size()) : 0;
}

bool has_idle_buffer(QueueId id) {
  const QueueRecord* queue = block_state().find(id);
  return queue != nullptr &&
         std::ranges::any_of(queue->buffers, [](BufferId buffer) { return state_of(buffer) == TBufState::FREE; });
}

TBufState state_of(BufferId buffer) {
  const BufferRecord* record = block_state().find(buffer);
  return record != nullptr ? record->state : TBufState::FREE;
}

}  // namespace aivsim::frame
