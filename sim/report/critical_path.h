// Follows what decided each instruction's times, to find the chain of causes that decided the launch's.
#pragma once

#include <functional>
#include <memory>

#include "sim/report/path_tree.h"

namespace aivsim::report {

class CriticalPath final : public models::Observer {
 public:
  /// `detailed` tells for which cycles of the running launch `steps` will be wanted; they may shrink as it runs.
  explicit CriticalPath(std::function<Span()> detailed = {}, size_t least_fold_size = 16384);
  ~CriticalPath() override;

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(models::Place place, Cycle now) override;
  void on_issue(models::Place place, const isa::Instruction& instruction) override;
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_block_end(models::Place place, Cycle now, bool completed) override;

  // The path to the end of `core`'s last block, in the launch that ended last.
  std::vector<PathTotal> totals(uint32_t core);
  std::vector<PathStep> steps(uint32_t core) const;

  size_t nodes_held() const { return tree_.size(); }

 private:
  using Node = PathTree::Node;
  struct Reached;
  struct Work;
  struct Pipe;
  struct Core;

  Node leave(const Work& work, Cycle time, uint32_t core, isa::Pipe pipe);
  Node free_at(Cycle time, uint32_t core, isa::Pipe pipe);
  Reached end_of_stall(uint32_t core, const isa::Instruction& instruction, const models::Stall& stall);
  void fire(uint32_t core, const isa::Instruction& instruction, const Reached& fired);
  void fold();
  Span detailed() const { return detailed_ ? detailed_() : Span{}; }

  std::function<Span()> detailed_;
  PathTree tree_;
  std::vector<std::unique_ptr<Core>> cores_;
  uint32_t cores_used_ = 0;
  std::vector<Node*> live_;
};

}  // namespace aivsim::report
