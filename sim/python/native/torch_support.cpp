// The simulator's side of the stand-in for torch_npu.
#include <algorithm>
#include <array>

#include "sim/driver/cache.h"
#include "sim/python/native/interface.h"
#include "sim/python/native/python_line.h"
#include "sim/python/native/session.h"
#include "sim/report/text_report.h"
#include "sim/runtime/host_call.h"
#include "simulator.h"

namespace aivsim::python {
namespace {

struct Dimension {
  uint64_t stride;
  uint64_t size;
  auto operator<=>(const Dimension&) const = default;
};

/// Where there would be too many, a run also holds the gaps of the inner dimensions, and `is_exact` is cleared.
std::vector<models::ByteRange> runs_of(const AivsimRegion& region, uint64_t address, bool& is_exact) {
  constexpr uint64_t most_runs = 1 << 16;
  std::vector<Dimension> outer;
  uint64_t runs = 1;
  for (int64_t axis = 0; axis < region.rank; ++axis) {
    if (region.sizes[axis] == 0) return {};
    if (region.sizes[axis] == 1 || region.strides[axis] == 0) continue;
    outer.push_back({static_cast<uint64_t>(region.strides[axis] * region.element_bytes),
                     static_cast<uint64_t>(region.sizes[axis])});
    runs *= outer.back().size;
  }
  std::ranges::sort(outer, std::greater());
  uint64_t length = region.element_bytes;
  for (; !outer.empty() && (outer.back().stride <= length || runs > most_runs); outer.pop_back()) {
    is_exact = is_exact && outer.back().stride <= length;
    length += (outer.back().size - 1) * outer.back().stride;
    runs /= outer.back().size;
  }
  std::vector<models::ByteRange> bytes;
  for (uint64_t run = 0; run < runs; ++run) {
    uint64_t begin = address;
    uint64_t rest = run;
    for (auto dimension = outer.rbegin(); dimension != outer.rend(); ++dimension) {
      begin += rest % dimension->size * dimension->stride;
      rest /= dimension->size;
    }
    bytes.push_back({begin, begin + length});
  }
  return bytes;
}

}  // namespace

AIVSIM_EXPORT void aivsim_run_built_in(const char* name, void* stream, const AivsimRegion* regions, size_t count,
                                       void (*work)(void*), void* context) {
  const runtime::HostCall call(name, python_line());
  models::GmSpace& gm = call.chip().gm();
  TaskFootprint footprint;
  std::vector<models::ByteRange> written;
  for (const AivsimRegion& region : std::span(regions, count)) {
    if (!gm.contains(region.data)) continue;
    bool is_exact = !region.is_sparse;
    for (const models::ByteRange run : runs_of(region, gm.address_of(region.data), is_exact)) {
      gm.open(isa::Footprint::of(run.begin, run.size()));
      if (is_exact) (region.is_written ? footprint.writes : footprint.reads).add(run);
      if (region.is_written) written.push_back(run);
    }
  }
  work(context);
  for (const models::ByteRange run : written) {
    gm.mark_written(run);
    call.chip().note_host_write(gm.pointer_to(run.begin), run.size());
  }
  call.submit(stream, std::move(footprint));
}

AIVSIM_EXPORT void* aivsim_allocate_tensor(size_t bytes) {
  const runtime::HostCall call("torch's allocator");
  const size_t slack = isa::round_up<size_t>(bytes + 32, 512) - isa::round_up<size_t>(bytes, 32);
  return call.allocate_gm(bytes, {.device_only = true, .slack = static_cast<uint32_t>(slack)});
}

AIVSIM_EXPORT void aivsim_release_tensor(void* data) {
  const auto held = lock_simulation();
  Simulation::instance().chip().gm().release(data);
}

AIVSIM_EXPORT const char* aivsim_why_cut_off() {
  const auto held = lock_simulation();
  std::string text;
  if (const RecordHandle& record = Session::instance().last_cut_off()) {
    for (const report::TimedFinding& timed : record->launch.findings) {
      if (timed.finding.severity() != isa::Severity::error || timed.finding.follows) continue;
      text += "\n" + report::finding_text(timed, "", {});
    }
  }
  return hand_over(text);
}

/// The folder in aivsim's cache for this key. If it is missing, `make` creates it at the path that it is given.
AIVSIM_EXPORT const char* aivsim_cache_entry(const char* key, bool (*make)(const char* path)) {
  return guarded([&] {
    const std::array<std::string_view, 1> parts{key};
    return hand_over(Cache().get(digest_of(parts) + ".torch_npu", [&](const std::filesystem::path& path) {
      if (!make(path.c_str())) throw InputError("the entry could not be made");
    }));
  });
}

}  // namespace aivsim::python
