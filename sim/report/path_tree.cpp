#include "sim/report/path_tree.h"

#include <algorithm>

namespace aivsim::report {

void PathTree::clear() {
  nodes_[origin] = {};
  size_ = 1;
  fold_size_ = least_fold_size_;
}

[[gnu::noinline]] void PathTree::reserve(size_t capacity) {
  capacity_ = std::max(capacity_, capacity);
  nodes_.resize(capacity_);
}

[[gnu::always_inline]] inline void PathTree::tally(PathCause cause, Cycle cycles) {
  if (cycles == 0) return;
  const uint32_t tag = static_cast<uint32_t>(cause.pipe) << 8 | static_cast<uint32_t>(cause.kind);
  PathTotal& total = tallies_.at(cause.site, tag);
  total = {cause, total.cycles + cycles};
}

// A parent comes before its children, so one sweep backwards finds the chains and where they branch.
void PathTree::mark(std::span<Node* const> live, Span detailed) {
  marks_.assign(size_, Mark::dead);
  marks_[origin] = Mark::kept;
  for (const Node* node : live) marks_[*node] = Mark::kept;
  const std::span marks = marks_;
  const std::span nodes = nodes_;
  for (Node node = size_ - 1; node != origin; --node) {
    if (marks[node] == Mark::dead) continue;
    const Moment& moment = nodes[node];
    if (nodes[moment.parent].time < detailed.to && moment.time > detailed.from) marks[node] = Mark::kept;
    marks[moment.parent] = marks[moment.parent] == Mark::dead ? Mark::passed : Mark::kept;
  }
}

PathTree::Node PathTree::copy(Node node, Node parent) {
  folded_.push_back(nodes_[node]);
  folded_.back().parent = parent;
  return folded_.size() - 1;
}

/// The chain's first and last nodes stay as they are, since the times beside them may be unknown.
PathTree::Node PathTree::copy_chain(Node last) {
  Node first = nodes_[last].parent;
  if (marks_[first] == Mark::kept) return copy(last, renumbered_[first]);

  tallies_.clear();
  Cycle time = nodes_[first].time;
  while (marks_[nodes_[first].parent] != Mark::kept) {
    const Moment& moment = nodes_[first];
    const Cycle earlier = std::min(time, nodes_[moment.parent].time);
    tally(moment.cause, time - earlier);
    time = earlier;
    first = moment.parent;
  }
  Node parent = copy(first, renumbered_[nodes_[first].parent]);
  folded_.back().time = time;
  for (const auto& entry : tallies_.entries()) {
    time += entry.value.cycles;
    folded_.push_back({time, parent, entry.value.cause, nodes_[last].core});
    parent = folded_.size() - 1;
  }
  return copy(last, parent);
}

void PathTree::fold(std::span<Node* const> live, Span detailed) {
  mark(live, detailed);
  folded_.assign(1, Moment{});
  renumbered_.resize(size_);
  renumbered_[origin] = origin;
  for (auto kept = marks_.begin(); (kept = std::find(kept + 1, marks_.end(), Mark::kept)) != marks_.end();) {
    const auto node = static_cast<Node>(kept - marks_.begin());
    renumbered_[node] = copy_chain(node);
  }
  for (Node* node : live) *node = renumbered_[*node];
  size_ = folded_.size();
  reserve(size_);
  std::copy(folded_.begin(), folded_.end(), nodes_.begin());
  fold_size_ = least_fold_size_ + 4 * size_;
}

std::vector<PathTotal> PathTree::totals(Node end) {
  tallies_.clear();
  Cycle time = nodes_[end].time;
  for (Node node = end; node != origin; node = nodes_[node].parent) {
    const Cycle earlier = std::min(time, nodes_[nodes_[node].parent].time);
    tally(nodes_[node].cause, time - earlier);
    time = earlier;
  }
  std::vector<PathTotal> totals;
  totals.reserve(tallies_.entries().size());
  for (const auto& entry : tallies_.entries()) totals.push_back(entry.value);
  return totals;
}

std::vector<PathStep> PathTree::steps(Node end, Span detailed) const {
  std::vector<PathStep> steps;
  Cycle time = nodes_[end].time;
  for (Node node = end; node != origin; node = nodes_[node].parent) {
    const Moment& moment = nodes_[node];
    const Cycle earlier = std::min(time, nodes_[moment.parent].time);
    if (earlier < time && time > detailed.from && earlier < detailed.to) {
      steps.push_back({moment.core, moment.cause, {earlier, time}});
    }
    time = earlier;
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

}  // namespace aivsim::report
