#include "sim/runtime/host_access.h"

#include <fmt/core.h>

#include <utility>

#include "sim/runtime/host_call.h"
#include "sim/runtime/streams/stream_findings.h"

namespace aivsim::runtime {
namespace {

void report_at(Finding finding, const void* instruction) {
  const isa::SiteId site = calling_site(instruction);
  finding.at.source = line_of(site);
  finding.at.callers = callers_of(site);
  if (finding.at.source.line == 0) finding.notes.emplace_back("to see the line, compile the host code with -g");
  Simulation::instance().add_host_finding(std::move(finding));
}

Finding device_memory_finding(uint64_t address, const models::GmSpace& gm) {
  const models::GmAllocation* allocation = gm.find(address);
  return {.code = isa::Code::host_access,
          .message = fmt::format("host code follows a pointer into {}",
                                 allocation != nullptr ? allocation->title() + ", which is device memory"
                                                       : "device memory that was freed or never allocated"),
          .at = {.label = allocation != nullptr ? fmt::format("the host touches byte {}", address - allocation->address)
                                                : ""},
          .notes = {"with a real device the host has nothing at this address, and crashes"},
          .help = "move the bytes with aclrtMemcpy, or fill them with aclrtMemset"};
}

bool admit_to_pinned(const void* pointer, size_t bytes, bool writes, const void* instruction) {
  Handles& handles = HostCall::handles();
  const HostMemory::Range* range = handles.host_memory.find(pointer);
  if (range == nullptr || range->freed) return false;
  // Another thread may have opened the page since it faulted.
  if (!handles.host_memory.reopen(pointer, bytes)) return instruction != nullptr;
  Task task{.name = "host code"};
  const uint64_t begin = reinterpret_cast<uintptr_t>(pointer) | pinned_bit;
  const auto races = [&](models::ByteSet& use) {
    use.add({begin, begin + bytes});
    return stream_races(task, handles.order.unordered_with(nullptr), Simulation::instance().chip().gm());
  };
  std::vector<Finding> findings = races(task.footprint.reads);
  if (findings.empty() && writes) findings = races(task.footprint.writes);
  for (Finding& finding : findings) report_at(std::move(finding), instruction);
  return true;
}

}  // namespace

std::atomic<bool> kernel_is_running;

bool admit_host_access(const void* pointer, size_t bytes, bool writes, const void* instruction) {
  if (!Simulation::has_started() || instruction == pointer) return false;
  models::GmSpace& gm = Simulation::instance().chip().gm();
  const auto range = isa::Footprint::of(gm.address_of(pointer), bytes);
  if (gm.contains(pointer) && kernel_is_running) return gm.open(range) || gm.is_open(range.address);
  if (isa::running_port != nullptr) return false;
  // A crash on a thread of the launch must not wait for the launch's lock.
  if (kernel_is_running && !HostCall::handles().host_memory.has_closed_pages()) return false;

  const auto held = Simulation::instance().lock();
  if (!gm.contains(pointer)) return admit_to_pinned(pointer, bytes, writes, instruction);
  const models::GmAllocation* allocation = gm.find(range.address);
  gm.open(range);
  if (allocation == nullptr || allocation->traits.device_only)
    report_at(device_memory_finding(range.address, gm), instruction);
  return gm.is_open(range.address);
}

bool admit_fault(const void* address, const void* instruction) {
  const int programs_errno = errno;
  const bool admitted = admit_host_access(address, 1, true, instruction);
  errno = programs_errno;
  return admitted;
}

}  // namespace aivsim::runtime
