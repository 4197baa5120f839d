#include "tests/checker/order_graph.h"

#include <algorithm>
#include <map>

namespace aivsim::test {
namespace {

constexpr size_t most_nodes = 1024;

class OrderGraph {
 public:
  explicit OrderGraph(const Program& program) {
    for (size_t block = 0; block < program.size(); ++block) {
      const size_t first = steps_.size();
      for (const Call& call : program[block]) steps_.push_back({call, block, touched_by(call)});
      before_.resize(3 * steps_.size());
      for (size_t step = first; step < steps_.size(); ++step) link_in_block(first, step);
    }
    link_waits();
    reach_.resize(before_.size());
    for (bool grown = true; grown;) grown = spread();
  }

  Verdict verdict() const {
    Verdict verdict;
    for (size_t node = 0; node < reach_.size(); ++node) verdict.hangs = verdict.hangs || reach_[node].test(node);
    for (size_t later = 0; later < steps_.size(); ++later) {
      for (size_t earlier = 0; earlier < later; ++earlier) {
        if (!reach_[start(later)].test(end(earlier)) && !reach_[start(earlier)].test(end(later))) {
          add_races(steps_[earlier], steps_[later], verdict.races);
        }
      }
    }
    return verdict;
  }

 private:
  using Kind = Call::Kind;
  struct Step {
    Call call;
    size_t block;
    Touched touched;
  };

  static size_t issue(size_t step) { return 3 * step; }
  static size_t start(size_t step) { return 3 * step + 1; }
  static size_t end(size_t step) { return 3 * step + 2; }
  void edge(size_t from, size_t to) { before_[to].push_back(from); }

  void link_in_block(size_t first, size_t step) {
    const Call& call = steps_[step].call;
    edge(issue(step), start(step));
    edge(start(step), end(step));
    const bool drains = call.kind == Kind::set_flag || call.kind == Kind::barrier || call.kind == Kind::signal_cores;
    const bool drains_all = call.kind == Kind::barrier && call.pipe == isa::Pipe::scalar;
    for (size_t earlier = first; earlier < step; ++earlier) {
      const Call& old = steps_[earlier].call;
      const bool holds = old.kind == Kind::wait_flag || old.kind == Kind::barrier || old.kind == Kind::wait_cores ||
                         old.kind == Kind::get_ub;
      edge(issue(earlier), issue(step));
      if (holds && old.pipe == isa::Pipe::scalar) edge(end(earlier), issue(step));
      if (old.pipe == call.pipe) edge(holds ? end(earlier) : start(earlier), start(step));
      if (drains_all || (drains && old.pipe == call.pipe)) edge(end(earlier), end(step));
    }
  }

  /// The k-th wait takes the k-th set of its block, or the k-th signal of every block.
  void link_waits() {
    std::map<std::tuple<size_t, Kind, size_t>, size_t> counts;
    std::vector<size_t> rounds;
    for (const Step& step : steps_) rounds.push_back(counts[{step.block, step.call.kind, step.call.flag.index()}]++);
    for (size_t wait = 0; wait < steps_.size(); ++wait) {
      for (size_t set = 0; set < steps_.size(); ++set) {
        const Step& from = steps_[set];
        const Step& to = steps_[wait];
        const bool flag = from.call.kind == Kind::set_flag && to.call.kind == Kind::wait_flag &&
                          from.block == to.block && from.call.flag == to.call.flag;
        const bool cores = from.call.kind == Kind::signal_cores && to.call.kind == Kind::wait_cores;
        if ((flag || cores) && rounds[set] == rounds[wait]) edge(end(set), end(wait));
      }
    }
  }

  bool spread() {
    bool grown = false;
    for (size_t node = 0; node < before_.size(); ++node) {
      const auto known = reach_[node];
      for (const size_t from : before_[node]) (reach_[node] |= reach_[from]).set(from);
      grown = grown || known != reach_[node];
    }
    return grown;
  }

  static void add_races(const Step& earlier, const Step& later, std::set<Race>& races) {
    const Touched& a = earlier.touched;
    const Touched& b = later.touched;
    const bool one_block = earlier.block == later.block;
    if (one_block && earlier.call.pipe == isa::Pipe::scalar && later.call.pipe == isa::Pipe::scalar) return;
    const auto add = [&](isa::Code code, const Words& in_ub, const Words& in_gm) {
      if (one_block && (in_ub | in_gm).any()) races.insert({later.call.line, earlier.call.line, code});
      if (one_block || in_gm.none()) return;
      races.insert({later.call.line, earlier.call.line, isa::Code::cross_core_race});
      races.insert({earlier.call.line, later.call.line, isa::Code::cross_core_race});
    };
    add(isa::Code::read_after_write, a.ub_written & b.ub_read, (a.gm_written | a.gm_added) & b.gm_read);
    add(isa::Code::write_after_read, a.ub_read & b.ub_written, a.gm_read & (b.gm_written | b.gm_added));
    add(isa::Code::write_after_write, a.ub_written & b.ub_written,
        (a.gm_written & (b.gm_written | b.gm_added)) | (a.gm_added & b.gm_written));
  }

  std::vector<Step> steps_;
  /// For each node, its direct predecessors, and all of them.
  std::vector<std::vector<size_t>> before_;
  std::vector<std::bitset<most_nodes>> reach_;
};

}  // namespace

Verdict judge_by_graph(const Program& program) { return OrderGraph(program).verdict(); }

}  // namespace aivsim::test
