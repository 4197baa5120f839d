// Barriers and signals between cores.
#pragma once

#include "aivsim/sync.h"
#include "aivsim/tensor.h"

namespace aivsim::frame {

/// The two buffers through which a software sync polls.
struct Workspaces {
  GmRef gm;
  UbRef ub;
};

void sync_all(bool vector_cores_only, Loc loc);
void sync_all(Workspaces workspaces, int32_t cores, Loc loc);
void raise_cross_core_flag(const char* api, uint32_t mode, pipe_t pipe, uint32_t id, Loc loc);
void await_cross_core_flag(const char* api, uint32_t id, Loc loc);
void set_mailbox(Workspaces workspaces, int32_t block, int32_t event, Loc loc);
void await_mailbox(Workspaces workspaces, int32_t block, int32_t event, Loc loc);
void start_turns(Workspaces workspaces, Loc loc);
void await_turn(Workspaces workspaces, Loc loc);
void pass_turn(Workspaces workspaces, Loc loc);

struct Group {
  uint8_t* workspace;
  uint32_t arriving;
  uint32_t waiting;

  uint64_t workspace_bytes() const { return uint64_t{512} * (arriving > waiting ? arriving : waiting); }
};
void arrive_at(const Group& group, uint32_t index, Loc loc);
void await_group(const Group& group, uint32_t index, Loc loc);

}  // namespace aivsim::frame

namespace AscendC {

template <bool isAIVOnly = true>
void SyncAll(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::sync_all(isAIVOnly, loc);
}

template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t usedCores = 0,
             aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::sync_all({gmWorkspace.Ref(), ubWorkspace.Ref()}, usedCores, loc);
}

template <uint8_t modeId, pipe_t pipe>
void CrossCoreSetFlag(uint16_t flagId, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::raise_cross_core_flag("CrossCoreSetFlag", modeId, pipe, flagId, loc);
}

template <uint8_t modeId = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t flagId, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::await_cross_core_flag("CrossCoreWaitFlag", flagId, loc);
}

template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx,
           int32_t eventID, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_mailbox({gmWorkspace.Ref(), ubWorkspace.Ref()}, blockIdx, eventID, loc);
}

template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx,
            int32_t eventID, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::await_mailbox({gmWorkspace.Ref(), ubWorkspace.Ref()}, blockIdx, eventID, loc);
}

inline void InitDetermineComputeWorkspace(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& ubWorkspace,
                                          aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::start_turns({gmWorkspace.Ref(), ubWorkspace.Ref()}, loc);
}

inline void WaitPreBlock(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& ubWorkspace,
                         aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::await_turn({gmWorkspace.Ref(), ubWorkspace.Ref()}, loc);
}

inline void NotifyNextBlock(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& ubWorkspace,
                            aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::pass_turn({gmWorkspace.Ref(), ubWorkspace.Ref()}, loc);
}

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

template <PipeMode pipeMode>
class GroupBarrier {
  static_assert(pipeMode == PipeMode::MTE3_MODE, "aivsim: on A2, GroupBarrier takes only PipeMode::MTE3_MODE");
  using Loc = aivsim::isa::Loc;

 public:
  GroupBarrier(uint8_t* groupWorkspace, uint32_t arriveSize, uint32_t waitSize)
      : group_{groupWorkspace, arriveSize, waitSize} {}

  void Arrive(uint32_t arriveIndex, Loc loc = Loc::here()) { aivsim::frame::arrive_at(group_, arriveIndex, loc); }
  void Wait(uint32_t waitIndex, Loc loc = Loc::here()) { aivsim::frame::await_group(group_, waitIndex, loc); }
  uint64_t GetWorkspaceLen() const { return group_.workspace_bytes(); }

 private:
  aivsim::frame::Group group_;
};

}  // namespace AscendC
