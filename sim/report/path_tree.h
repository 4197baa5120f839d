// The chains of causes that lead to a launch's recent events. One of them will turn out to be its critical path.
#pragma once

#include <limits>
#include <span>

#include "sim/report/site_table.h"
#include "sim/report/summary.h"

namespace aivsim::report {

/// A stretch of the critical path.
struct PathStep {
  uint32_t core = 0;
  PathCause cause;
  Span span;
};

/// Each node is a moment, joined to the earlier moment that decided it. `fold` bounds the memory and loses no total:
/// it drops the nodes that lead nowhere, and sums up the stretches without branches by cause.
class PathTree {
 public:
  using Node = uint32_t;
  /// The start of the launch.
  static constexpr Node origin = 0;
  static constexpr Cycle unknown_time = std::numeric_limits<Cycle>::max();

  explicit PathTree(size_t least_fold_size) : least_fold_size_(least_fold_size) { clear(); }
  void clear();

  /// The cycles from `parent` until `time` went to `cause`.
  [[gnu::always_inline]] Node add(Node parent, Cycle time, uint32_t core, PathCause cause) {
    // Field by field: copying a whole Moment that was just built on the stack stalls the host's pipeline.
    if (size_ == capacity_) reserve(2 * size_);
    Moment& moment = nodes_[size_];
    moment.time = time;
    moment.parent = parent;
    moment.cause.site = cause.site;
    moment.cause.pipe = cause.pipe;
    moment.cause.kind = cause.kind;
    moment.core = static_cast<uint8_t>(core);
    return size_++;
  }
  Cycle time_of(Node node) const { return nodes_[node].time; }
  void set_time(Node node, Cycle time) { nodes_[node].time = time; }

  bool wants_folding() const { return size_ >= fold_size_; }
  /// Keeps and renumbers `live`, which must hold every node of unknown time. Steps within `detailed` stay apart.
  void fold(std::span<Node* const> live, Span detailed);

  /// From the origin to `end`.
  std::vector<PathTotal> totals(Node end);
  /// In order of time; only those that touch `detailed`.
  std::vector<PathStep> steps(Node end, Span detailed) const;

  size_t size() const { return size_; }

 private:
  struct Moment {
    Cycle time;
    Node parent;
    PathCause cause;
    uint8_t core;
  };
  enum class Mark : uint8_t { dead, passed, kept };

  void reserve(size_t capacity);
  void mark(std::span<Node* const> live, Span detailed);
  Node copy_chain(Node last);
  Node copy(Node node, Node parent);
  void tally(PathCause cause, Cycle cycles);

  size_t least_fold_size_;
  size_t fold_size_ = 0;
  /// The first `size_` are in use.
  std::vector<Moment> nodes_ = std::vector<Moment>(1);
  size_t size_ = 1;
  size_t capacity_ = 1;

  // Scratch, kept so that folding does not allocate.
  std::vector<Moment> folded_;
  std::vector<Mark> marks_;
  std::vector<Node> renumbered_;
  SiteTable<PathTotal> tallies_;
};

}  // namespace aivsim::report
