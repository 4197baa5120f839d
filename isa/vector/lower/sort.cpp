// Sort32 and MrgSort.
#include "isa/vector/lower/issue.h"
#include "isa/vector/lower/overlap.h"

namespace aivsim::vec {
namespace {

constexpr uint32_t longest_list = 4095;

bool can_repeat(const isa::MergeLists& lists, const AscendC::MrgSort4Info& params) {
  for (size_t index = 1; index < lists.size(); ++index) {
    const UbRef& before = lists[index - 1];
    if (lists[index].bytes != before.bytes || lists[index].address != before.address + before.bytes) return false;
  }
  return !params.ifExhaustedSuspension;
}

}  // namespace

void sort32(UbRef dst, UbRef scores, UbRef indices, DType type, int64_t repeats) {
  if (repeats != 0) {
    require_alignment(dst, type, "destination");
    require_alignment(scores, type, "source");
    require_alignment(indices, DType::u32, "list of indices");
  }
  const uint32_t steps = checked_repeats(repeats);
  const auto sweep = [](UbRef tensor, uint64_t size) {
    return Sweep{tensor.address, size * isa::records_per_repeat, size * isa::records_per_repeat};
  };
  check_not_overtaken(sweep(dst, isa::record_bytes), sweep(scores, isa::bytes_of(type)), steps);
  check_not_overtaken(sweep(dst, isa::record_bytes), sweep(indices, sizeof(uint32_t)), steps);
  issue_unmasked({.op = &isa::operation(Opcode::vbitsort),
                  .dst = unstrided(dst, type),
                  .src0 = unstrided(scores, type),
                  .src1 = unstrided(indices, DType::u32)},
                 steps);
}

void merge_sorted(UbRef dst, const UbRef (&lists)[4], DType type, const AscendC::MrgSort4Info& params) {
  if (params.validBit != 3 && params.validBit != 7 && params.validBit != 15) {
    port().report({Code::bad_argument,
                   fmt::format("validBit is {}, and {} takes 3, 7 or 15", params.validBit, api_name()),
                   "it has a bit for each of the first two, three or four lists; copy a single list instead"});
  }
  isa::MergeLists used{};
  uint64_t records = 0;
  for (size_t index = 0; index < used.size(); ++index) {
    const uint32_t length = params.elementLengths[index];
    if ((params.validBit >> index & 1) == 0 || length == 0) continue;
    frame::check_at_most("a list's length", length, longest_list,
                         "merge longer lists in parts, with ifExhaustedSuspension");
    require_alignment(lists[index], type, "source", isa::record_bytes);
    used[index] = {lists[index].address, length * isa::record_bytes, lists[index].buffer};
    records += length;
  }
  VectorInstruction instruction{.op = &isa::operation(Opcode::vmrgsort4),
                                .dst = unstrided(dst, type),
                                .mode = params.ifExhaustedSuspension,
                                .rows = params.repeatTimes,
                                .more = used};
  if (instruction.rows > 1 && !can_repeat(used, params)) {
    port().report(
        {Code::bad_argument,
         fmt::format("{} repeats only over four adjacent lists of one length, without suspension", api_name()),
         "call it once for each group of lists"});
    instruction.rows = 1;
  }
  instruction.repeats = static_cast<uint32_t>(divide_up(records * instruction.rows, isa::records_per_repeat));
  if (instruction.repeats != 0) require_alignment(dst, type, "destination");
  check_apart(instruction);
  issue_unmasked(instruction, instruction.repeats);
}

uint64_t merged_register() { return std::bit_cast<uint64_t>(port().vector_results().merged); }

}  // namespace aivsim::vec
