// Sorting and merging of records that hold a score in their first word and an index in their second.
#include <cmath>

#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

/// Descending, with NaN first.
bool ranks_before(float a, float b) { return a > b || (std::isnan(a) && !std::isnan(b)); }

bool add_sort_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const auto add = [&](const VectorOperand& operand, uint8_t place, uint64_t bytes) {
    accesses.push_back(access_to(
        operand, place, Footprint::of(operand.tensor.address, bytes * records_per_repeat * instruction.repeats)));
  };
  add(instruction.dst, 0, record_bytes);
  add(instruction.src0, 1, bytes_of(instruction.src0.type));
  add(instruction.src1, 2, sizeof(uint32_t));
  return true;
}

void run_sort(const VectorInstruction& instruction, VectorState& state) {
  const DType type = instruction.src0.type;
  const uint32_t size = bytes_of(type);
  const auto dense = [](const VectorOperand& operand, uint32_t bytes, uint32_t lanes) {
    return Walk::packed(operand.tensor.address, bytes * 8, lanes, uint64_t{lanes} * bytes);
  };
  const Walk score_list = dense(instruction.src0, size, records_per_repeat);
  const Walk index_list = dense(instruction.src1, 4, records_per_repeat);
  const Walk words = dense(instruction.dst, 4, 2 * records_per_repeat);
  Row scores, indices, records{};
  for (uint32_t repeat = 0; repeat < instruction.repeats; ++repeat) {
    const LaneMask bad_scores = score_list.read(state.ub, repeat, first_lanes(records_per_repeat), scores);
    const LaneMask bad_indices = index_list.read(state.ub, repeat, first_lanes(records_per_repeat), indices);
    std::array<std::pair<float, uint32_t>, records_per_repeat> order;
    for (uint32_t lane = 0; lane < records_per_repeat; ++lane)
      order[lane] = {float_at(scores.bytes + lane * size, type), lane};
    std::ranges::sort(order, [](const auto& a, const auto& b) {
      return a.second < b.second ? !ranks_before(b.first, a.first) : ranks_before(a.first, b.first);
    });
    LaneMask undefined = 0;
    for (uint32_t rank = 0; rank < records_per_repeat; ++rank) {
      const uint32_t lane = order[rank].second;
      std::memcpy(records.bytes + rank * record_bytes, scores.bytes + lane * size, size);
      std::memcpy(records.bytes + rank * record_bytes + 4, indices.bytes + lane * 4, 4);
      undefined |= ((bad_scores >> lane & 1) * 3 | (bad_indices >> lane & 1) * 2) << 2 * rank;
    }
    words.write(state.ub, repeat, first_lanes(2 * records_per_repeat), records, undefined);
  }
}

// A merge runs `rows` times, each further on by the lists' total length. A `mode` of 1 stops it when a list runs out.

uint64_t total_bytes(const MergeLists& lists) {
  return uint64_t{lists[0].bytes} + lists[1].bytes + lists[2].bytes + lists[3].bytes;
}

void add_list_accesses(const VectorInstruction& instruction, const MergeLists& read, std::vector<Access>& accesses) {
  const uint64_t pitch = total_bytes(std::get<MergeLists>(instruction.more));
  for (const UbRef& list : read) {
    if (list.bytes == 0) continue;
    accesses.push_back(
        access_to(list, instruction.dst.type, 1, Footprint::of(list.address, list.bytes, instruction.rows, pitch)));
  }
}

bool bound_merge(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const auto& lists = std::get<MergeLists>(instruction.more);
  const uint64_t most = total_bytes(lists) * instruction.rows;
  if (instruction.mode != 0) {
    add_dst_bound(instruction.dst, most, accesses);
  } else {
    accesses.push_back(access_to(instruction.dst, 0, Footprint::of(instruction.dst.tensor.address, most)));
  }
  add_list_accesses(instruction, lists, accesses);
  return instruction.mode == 0;
}

/// Returns the bytes that it took from each list. Ties go to the earlier list.
std::array<uint32_t, 4> merge_once(const VectorInstruction& instruction, uint64_t skipped, VectorState& state) {
  const auto& lists = std::get<MergeLists>(instruction.more);
  std::array<uint32_t, 4> taken{};
  const auto head_of = [&](size_t list) { return lists[list].address + skipped + taken[list]; };
  for (uint64_t to = instruction.dst.tensor.address + skipped;; to += record_bytes) {
    size_t best = lists.size();
    float best_score = 0;
    for (size_t list = 0; list < lists.size(); ++list) {
      if (taken[list] == lists[list].bytes) continue;
      const float score = float_at(state.ub.at(head_of(list)), instruction.dst.type);
      if (best != lists.size() && !ranks_before(score, best_score)) continue;
      best = list;
      best_score = score;
    }
    if (best == lists.size()) return taken;
    if (to + record_bytes > ub_capacity) {
      state.fault = results_leave_ub(instruction.dst);
      return taken;
    }
    move_bytes(state.ub, to, head_of(best), record_bytes);
    taken[best] += record_bytes;
    if (instruction.mode != 0 && taken[best] == lists[best].bytes) return taken;
  }
}

void run_merge(const VectorInstruction& instruction, VectorState& state) {
  MergeLists lists = std::get<MergeLists>(instruction.more);
  std::array<uint32_t, 4> taken{};
  for (uint32_t row = 0; row < instruction.rows; ++row)
    taken = merge_once(instruction, row * total_bytes(lists), state);
  for (size_t list = 0; list < lists.size(); ++list) state.results.merged[list] = taken[list] / record_bytes;
  if (instruction.mode == 0 || instruction.repeats == 0) return;

  // To choose a record it has also looked at the head of each other list.
  const uint64_t written = uint64_t{taken[0]} + taken[1] + taken[2] + taken[3];
  for (size_t list = 0; list < lists.size(); ++list)
    lists[list].bytes = std::min(lists[list].bytes, taken[list] + record_bytes);
  state.accesses.clear();
  if (written != 0)
    state.accesses.push_back(access_to(instruction.dst, 0, Footprint::of(instruction.dst.tensor.address, written)));
  add_list_accesses(instruction, lists, state.accesses);
}

}  // namespace

constinit const Behaviour sorting{add_sort_accesses, run_sort};
constinit const Behaviour merging{bound_merge, run_merge};

}  // namespace aivsim::isa
