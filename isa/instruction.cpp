#include "isa/instruction.h"

namespace aivsim::isa {

KeptInstruction::KeptInstruction(const Instruction& shown) : Instruction(shown) {
  shown.visit_body([&]<typename Body>(const Body& shown_body) {
    const auto kept = std::make_shared<std::pair<Body, std::vector<Access>>>(
        shown_body, std::vector(shown.accesses.begin(), shown.accesses.end()));
    body = &kept->first;
    accesses = kept->second;
    storage_ = kept;
  });
}

std::string event_name(Pipe from, Pipe to) { return std::string(name_of(from)).append("_").append(name_of(to)); }

std::string_view mnemonic_of(const Instruction& instruction) {
  if (const auto* vector = instruction.as<VectorInstruction>()) return name_of(*vector);
  if (instruction.as<Dma>()) return instruction.pipe == Pipe::mte2 ? "copy_gm_to_ubuf" : "copy_ubuf_to_gm";
  if (instruction.as<ScalarAccess>() && instruction.accesses.empty()) return "fetch";
  if (instruction.as<ScalarAccess>()) return instruction.accesses.front().writes() ? "store" : "load";
  if (instruction.as<ScalarCode>()) return "compute";
  if (instruction.as<SetFlag>()) return "set_flag";
  if (instruction.as<WaitFlag>()) return "wait_flag";
  if (instruction.as<SignalCores>()) return "set_cross_core";
  if (instruction.as<WaitCores>()) return "wait_cross_core";
  return "pipe_barrier";
}

}  // namespace aivsim::isa
