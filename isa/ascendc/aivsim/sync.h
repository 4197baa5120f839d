// Flags and barriers within one core.
#pragma once

#include "aivsim/element.h"
#include "aivsim/tensor_types.h"

enum pipe_t : int { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_FIX = 10 };
enum event_t : int { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };
enum mem_dsb_t : int { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

// clang-format off
#define AIVSIM_HARD_EVENTS(each)                                                                                      \
  each(MTE2, MTE1) each(MTE1, MTE2) each(MTE1, M) each(M, MTE1) each(MTE2, V) each(V, MTE2) each(MTE3, V)             \
  each(V, MTE3) each(M, V) each(V, M) each(V, V) each(MTE3, MTE1) each(MTE1, MTE3) each(MTE1, V) each(MTE2, M)        \
  each(M, MTE2) each(V, MTE1) each(M, FIX) each(FIX, M) each(MTE3, MTE2) each(MTE2, MTE3) each(S, V) each(V, S)       \
  each(S, MTE2) each(MTE2, S) each(S, MTE3) each(MTE3, S) each(MTE2, FIX) each(FIX, MTE2) each(FIX, S) each(M, S)     \
  each(FIX, MTE3) each(MTE1, FIX) each(FIX, MTE1) each(FIX, FIX)
// clang-format on

namespace AscendC {

#define AIVSIM_EVENT_NAME(from, to) from##_##to,
enum class HardEvent : uint8_t { AIVSIM_HARD_EVENTS(AIVSIM_EVENT_NAME) MAX };
#undef AIVSIM_EVENT_NAME

enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

}  // namespace AscendC

namespace aivsim::frame {

struct PipePair {
  pipe_t from;
  pipe_t to;
};

constexpr PipePair pipes_of(AscendC::HardEvent event) {
#define AIVSIM_EVENT_PIPES(from, to) {PIPE_##from, PIPE_##to},
  constexpr PipePair pairs[] = {AIVSIM_HARD_EVENTS(AIVSIM_EVENT_PIPES){PIPE_ALL, PIPE_ALL}};
#undef AIVSIM_EVENT_PIPES
#undef AIVSIM_HARD_EVENTS
  return pairs[static_cast<int>(event)];
}

void raise_flag(const char* api, PipePair pipes, int32_t id, Loc loc);
void await_flag(const char* api, PipePair pipes, int32_t id, Loc loc);
void drain_pipe(const char* api, pipe_t pipe, Loc loc);
/// For calls whose effect the model has anyway, or which steer hardware that it lacks. They cost one scalar step.
void scalar_step(const char* api, Loc loc);

}  // namespace aivsim::frame

namespace AscendC {

template <HardEvent event>
void SetFlag(int32_t eventID, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  constexpr auto pipes = aivsim::frame::pipes_of(event);
  aivsim::frame::raise_flag("SetFlag", pipes, eventID, loc);
}

template <HardEvent event>
void WaitFlag(int32_t eventID, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  constexpr auto pipes = aivsim::frame::pipes_of(event);
  aivsim::frame::await_flag("WaitFlag", pipes, eventID, loc);
}

template <pipe_t pipe>
void PipeBarrier(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::drain_pipe("PipeBarrier", pipe, loc);
}

/// Orders scalar accesses, which the model never reorders.
template <MemDsbT memory>
void DataSyncBarrier(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::scalar_step("DataSyncBarrier", loc);
}

template <pipe_t src, pipe_t dst>
class TQueSync {
  static_assert(src != dst, "aivsim: TQueSync needs two different pipes");
  using Loc = aivsim::isa::Loc;

 public:
  void SetFlag(TEventID id, Loc loc = Loc::here()) { aivsim::frame::raise_flag("SetFlag", {src, dst}, id, loc); }
  void WaitFlag(TEventID id, Loc loc = Loc::here()) { aivsim::frame::await_flag("WaitFlag", {src, dst}, id, loc); }
};

}  // namespace AscendC
