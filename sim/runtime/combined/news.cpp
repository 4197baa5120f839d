// A new member of any of these structs needs its name here. tests/exec compares a combined report with a program's own.
#include "sim/runtime/combined/news.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <set>
#include <sstream>

#include "sim/source/debug_info.h"

namespace aivsim::runtime {
namespace {

using Out = cereal::BinaryOutputArchive;
using In = cereal::BinaryInputArchive;

/// Differs between builds whose structs differ, as far as sizes tell.
constexpr uint64_t layout = sizeof(News) * 1'000'003 + sizeof(Finding) * 1009 + sizeof(report::CoreSummary);

struct Site {
  isa::SiteId& id;
};
/// A pointer to a string that is never freed.
template <typename Pointer>
struct Literal {
  Pointer& text;
};
template <typename Pointer>
Literal(Pointer&) -> Literal<Pointer>;

/// Of the message at hand: the sites that it has spelt out, by the sender's ids.
thread_local std::map<isa::SiteId, isa::SiteId>* known_sites = nullptr;

const std::string& kept(std::string text) {
  static std::set<std::string> texts;
  return *texts.insert(std::move(text)).first;
}

std::string for_any_folder(const std::string& file) {
  std::error_code ignored;
  const bool is_relative = !file.starts_with('/') && std::filesystem::is_regular_file(file, ignored);
  return is_relative ? std::filesystem::absolute(file, ignored).lexically_normal().string() : file;
}

void shorten(std::string& file) {
  static const std::string here = std::filesystem::current_path() / "";
  if (file.starts_with(here)) file.erase(0, here.size());
}

}  // namespace
}  // namespace aivsim::runtime

namespace cereal {

using namespace aivsim;
using namespace aivsim::report;
using runtime::In;
using runtime::Literal;
using runtime::Out;
using runtime::Site;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define AIVSIM_MEMBERS(Type, ...)             \
  template <typename Archive>                 \
  void serialize(Archive& archive, Type& x) { \
    archive(__VA_ARGS__);                     \
  }
/// For a struct of numbers that names no site.
#define AIVSIM_BYTES(Type)                             \
  template <typename Archive>                          \
  void serialize(Archive& archive, Type& x) {          \
    static_assert(std::is_trivially_copyable_v<Type>); \
    archive(binary_data(&x, sizeof x));                \
  }
// NOLINTEND(bugprone-macro-parentheses)

template <typename Archive>
void serialize(Archive& archive, SourceLine& source) {
  if constexpr (Archive::is_saving::value) {
    archive(runtime::for_any_folder(source.file), source.line);
  } else {
    archive(source.file, source.line);
    runtime::shorten(source.file);
  }
}

AIVSIM_MEMBERS(SourcePoint, x.source, x.column)
AIVSIM_MEMBERS(ResolvedSite, x.source, x.api, x.kind, x.frames)

template <typename Archive>
void serialize(Archive& archive, Site& site) {
  archive(site.id);
  if (site.id == isa::no_site) return;
  const auto [known, is_new] = runtime::known_sites->try_emplace(site.id);
  if constexpr (Archive::is_saving::value) {
    if (is_new) archive(resolve_site(site.id));
  } else {
    if (is_new) {
      ResolvedSite resolved;
      archive(resolved);
      known->second = adopt_site(std::move(resolved));
    }
    site.id = known->second;
  }
}

template <typename Archive, typename Pointer>
void serialize(Archive& archive, Literal<Pointer>& literal) {
  std::string text(literal.text);
  archive(text);
  if constexpr (Archive::is_loading::value) literal.text = runtime::kept(std::move(text)).c_str();
}

AIVSIM_MEMBERS(std::string_view, Literal{x})

AIVSIM_MEMBERS(FindingPlace, x.source, x.callers, x.block, x.core, x.pipe, x.instruction, x.label, x.access, x.api)
AIVSIM_MEMBERS(RelatedLine, x.source, x.label)
AIVSIM_BYTES(Saving)
AIVSIM_MEMBERS(Finding, x.code, x.message, x.count, x.at, x.other, x.related, x.notes, x.help, x.suggested_lines,
               x.fix_sync, x.flag, x.follows, x.saving, x.allowed)
AIVSIM_BYTES(FindingTimes)
AIVSIM_MEMBERS(TimedFinding, x.finding, x.times)

AIVSIM_BYTES(Span)
AIVSIM_BYTES(CoreSummary)
AIVSIM_BYTES(StallReason)
AIVSIM_BYTES(ActivityColumn)
AIVSIM_BYTES(isa::LaunchSettings)
AIVSIM_MEMBERS(models::LaunchInfo, x.kernel, Site{x.entry}, x.settings)
AIVSIM_MEMBERS(models::LaunchResult, x.completed, x.refusal, x.core_cycles, x.task_us, x.hbm_read_bytes,
               x.hbm_written_bytes, x.l2_bytes, x.hbm_busy, x.l2_busy)
AIVSIM_MEMBERS(isa::Buffer, x.id, x.kind, x.address, x.bytes, x.slot, x.slots, x.filler, Literal{x.position},
               Site{x.site})
AIVSIM_MEMBERS(StallTotal, Site{x.site}, x.reason, x.count, x.cycles)
AIVSIM_MEMBERS(PathCause, Site{x.site}, x.pipe, x.kind)
AIVSIM_MEMBERS(PathTotal, x.cause, x.cycles)
AIVSIM_MEMBERS(LaunchSummary, x.info, x.result, x.cores, x.composite_apis, x.slowest, x.stalls, x.buffers, x.activity,
               x.path, x.findings)
AIVSIM_MEMBERS(Conditions, x.chip, x.clock_mhz, x.warm_l2, x.auto_sync, x.jitter_seed, x.cores)

AIVSIM_BYTES(models::Place)
AIVSIM_BYTES(models::Timing)
AIVSIM_BYTES(models::InstructionRef)
AIVSIM_BYTES(Operand)
AIVSIM_BYTES(TimelineBlock)
AIVSIM_BYTES(BufferEvent)
AIVSIM_MEMBERS(Shape, Site{x.site}, x.pipe, x.origin, x.role, x.mnemonic, x.flag, x.count, x.burst_bytes,
               x.channel_flag)
AIVSIM_MEMBERS(TimelineInstruction, x.place, x.id, x.shape, x.blocked, x.timing, x.operands)
AIVSIM_MEMBERS(TimelineStall, x.core, x.id, Site{x.site}, x.reason, x.span, x.released_by)
AIVSIM_MEMBERS(PathStep, x.core, x.cause, x.span)
AIVSIM_MEMBERS(LineStall, x.source, x.reason, Site{x.site}, x.count, x.cycles)
AIVSIM_MEMBERS(CoreOverview, x.activity, x.longest_stalls)
AIVSIM_MEMBERS(LaunchTimeline, x.kept, x.full, x.shapes, x.buffers, x.allocations, x.instructions, x.stalls, x.blocks,
               x.buffer_events, x.path, x.overview)

template <typename Archive>
void serialize(Archive& archive, Stretch& x) {
  archive(binary_data(&x, sizeof x));
  if (x.has_site()) archive(Site{x.subject});
}

AIVSIM_MEMBERS(LaunchWaves, x.kept, x.full, x.stretches)
AIVSIM_MEMBERS(runtime::LaunchRecord, x.summary, x.conditions, x.extra_json, x.timeline, x.waves, x.tables)
AIVSIM_MEMBERS(runtime::News, x.launch, x.host_findings, x.note, x.refusal)

}  // namespace cereal

namespace aivsim::runtime {

std::string pack_news(const News& news) {
  std::map<isa::SiteId, isa::SiteId> sites;
  known_sites = &sites;
  std::ostringstream bytes;
  Out archive(bytes);
  archive(layout, news);
  known_sites = nullptr;
  return std::move(bytes).str();
}

std::optional<News> unpack_news(const std::string& bytes) {
  std::map<isa::SiteId, isa::SiteId> sites;
  known_sites = &sites;
  std::istringstream stream(bytes);
  std::optional<News> news;
  try {
    In archive(stream);
    uint64_t senders_layout = 0;
    archive(senders_layout);
    if (senders_layout == layout) archive(news.emplace());
  } catch (const std::exception&) {
    news.reset();
  }
  known_sites = nullptr;
  return news;
}

}  // namespace aivsim::runtime
