#include "models/faults.h"

#include <fmt/core.h>

namespace aivsim::models {
namespace {

constexpr const char* limit_help =
    "check that the loop can end; if the kernel really runs this long, raise --max-cycles";

constexpr const char* wrap_help = "the offset is probably negative, and has wrapped around as an unsigned number";

std::string_view verb_of(const isa::Access& access) { return access.writes() ? "writes" : "reads"; }

/// The allocation that an access from `address` most likely meant.
const GmAllocation* nearest_allocation(uint64_t address, const GmSpace& gm) {
  constexpr uint64_t just_before = 16 << 10;
  return gm.find(address) != nullptr ? gm.find(address) : gm.nearest_below(address + just_before);
}

std::string place_in_gm(uint64_t address, uint64_t end, const GmSpace& gm) {
  const void* pointer = gm.pointer_to(address);
  if (reinterpret_cast<uintptr_t>(pointer) < (1 << 24)) return "through a null pointer";
  if (!gm.contains(pointer)) return "memory that is not GM, such as the host's";
  const GmAllocation* allocation = nearest_allocation(address, gm);
  if (allocation == nullptr) return "GM that was freed or never allocated";
  return fmt::format(
      "bytes [{}..{}) of {}, which has {} bytes", static_cast<int64_t>(address - allocation->users_start()),
      static_cast<int64_t>(end - allocation->users_start()), allocation->title(), allocation->users_bytes());
}

std::string cause_of(const Crash& crash, const GmSpace& gm) {
  if (crash.signal == 0) return "the kernel threw an exception: " + crash.exception;
  if (crash.signal == SIGFPE) return "integer division by zero, or of the lowest integer by -1";
  if (crash.signal == SIGABRT) return "the kernel called abort, or failed an assertion";
  if (crash.signal == SIGILL || crash.signal == SIGTRAP)
    return "the kernel reached a trap, or code with undefined behaviour";
  if (crash.stack_overflow) return "stack overflow: the kernel recurses too deeply, or its local arrays are too large";
  const uint64_t address = gm.address_of(crash.address);
  return "a raw pointer reaches " + (gm.contains(crash.address) ? place_in_gm(address, address + 1, gm)
                                     : reinterpret_cast<uintptr_t>(crash.address) < (1 << 24)
                                         ? "address 0 or near it: it is null"
                                         : "memory that does not exist");
}

}  // namespace

isa::Diagnostic outside_ub(const isa::Access& access) {
  if (const auto start = static_cast<int32_t>(access.bytes.address); start < 0) {
    return {isa::Code::out_of_bounds,
            fmt::format("this {} {} bytes before the start of UB", verb_of(access), -int64_t{start}), wrap_help};
  }
  return {isa::Code::out_of_bounds,
          fmt::format("this {} UB bytes [{}..{}), but UB ends at {}", verb_of(access), access.bytes.address,
                      access.bytes.end(), isa::ub_capacity),
          "check the tensor's offset, and the call's count and strides"};
}

isa::Diagnostic outside_gm(const isa::Access& access, const GmSpace& gm) {
  // An offset of -n in a uint32_t lands n elements short of 2^32.
  const uint64_t unwrapped = access.bytes.address - (uint64_t{isa::bytes_of(access.type)} << 32);
  const GmAllocation* meant = gm.contains(gm.pointer_to(unwrapped)) ? nearest_allocation(unwrapped, gm) : nullptr;
  if (meant != nullptr && unwrapped < meant->end()) {
    return {isa::Code::out_of_bounds,
            fmt::format("this {} about 2^32 elements past {}", verb_of(access), meant->title()), wrap_help};
  }
  const bool in_gm = gm.contains(gm.pointer_to(access.bytes.address));
  return {isa::Code::out_of_bounds,
          fmt::format("this {} {}", verb_of(access), place_in_gm(access.bytes.address, access.bytes.end(), gm)),
          in_gm ? "check this core's offset and the length of its last tile, and that the host has not freed the memory"
                : "give SetGlobalBuffer a pointer that came from aclrtMalloc"};
}

std::optional<isa::Diagnostic> watched(const isa::UbWatch& watch, const isa::Instruction& instruction) {
  for (const isa::Access& access : instruction.accesses) {
    const bool of_its_kind = (access.writes() ? watch.writes : watch.reads)[isa::index_of(instruction.pipe)];
    if (!of_its_kind || access.space != isa::Space::ub || !isa::overlap(access.bytes, watch.bytes)) continue;
    return isa::Diagnostic{
        .code = isa::Code::crash,
        .message = fmt::format("this {} inside UB bytes [{}..{}), which CheckLocalMemoryIA at line {} watches",
                               verb_of(access), watch.bytes.address, watch.bytes.end(), isa::site_of(watch.site).line),
        .pipe = instruction.pipe};
  }
  return std::nullopt;
}

isa::Diagnostic crashed(const Crash& crash, const GmSpace& gm) {
  return {isa::Code::crash, cause_of(crash, gm),
          crash.signal == SIGFPE
              ? "check the divisor: a tiling value is often 0 for a small shape, or on an idle core"
              : "to look at the kernel's variables there, build it with `aivsim cc` and run it in gdb"};
}

isa::Diagnostic out_of_cycles(Cycle limit) {
  return {isa::Code::limit, fmt::format("the kernel is still running after {} cycles", limit), limit_help};
}

}  // namespace aivsim::models
