#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>

#include "sim/source/debug_info.h"
#include "sim/source/source.h"

namespace aivsim {
namespace {

bool is_users(const SourceLine& source) {
  const auto has = [&](const char* part) { return ("/" + source.file).find(part) != std::string::npos; };
  return source.line > 0 &&
         std::ranges::none_of(std::array{"/include/aivsim/", "/isa/ascendc/", "/include/c++/", "/usr/include/"}, has);
}

/// By name, since the sources may be gone. Debug information drops the compiler's folder from a name.
bool is_same_file(const std::string& in_debug_info, const char* as_spelt) {
  const std::string spelt = "/" + std::filesystem::path(as_spelt).lexically_normal().relative_path().string();
  return spelt.ends_with(in_debug_info.starts_with('/') ? in_debug_info : "/" + in_debug_info);
}

std::vector<SourcePoint> find_user_frames(const isa::Site& site) {
  std::vector<SourcePoint> frames;
  for (const uintptr_t address : site.stack) {
    if (address == 0) break;
    // A return address lies just after its call.
    for (SourcePoint& point : points_at(address - 1)) {
      // An entry's body runs inside this header's `enter`, and whatever called that is no line of the kernel.
      if (!frames.empty() && point.source.file.ends_with("aivsim/launch.h")) return frames;
      if (!is_users(point.source)) continue;
      if (is_same_file(point.source.file, site.file)) point.source.file = site.file;
      if (frames.empty() || frames.back().source != point.source) frames.push_back(std::move(point));
    }
  }
  return frames;
}

/// Innermost first, so the first is the site's own call.
const std::vector<SourcePoint>& user_frames(isa::SiteId site, const std::vector<SourcePoint>* given = nullptr) {
  static auto* const known = new std::map<isa::SiteId, std::vector<SourcePoint>>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const auto [entry, added] = known->try_emplace(site);
  if (added) entry->second = given != nullptr ? *given : find_user_frames(isa::site_of(site));
  return entry->second;
}

}  // namespace

SourceLine line_of(isa::SiteId site) {
  const isa::Site& call = isa::site_of(site);
  if (call.line > 0) return {call.file, call.line};
  const auto& frames = user_frames(site);
  return frames.empty() ? SourceLine{} : frames.front().source;
}

std::vector<SourceLine> callers_of(isa::SiteId site) {
  const auto& frames = user_frames(site);
  std::vector<SourceLine> callers;
  for (size_t index = 1; index < frames.size(); ++index) callers.push_back(frames[index].source);
  return callers;
}

ResolvedSite resolve_site(isa::SiteId site) {
  return {line_of(site), isa::site_of(site).api, isa::site_of(site).kind, user_frames(site)};
}

isa::SiteId adopt_site(ResolvedSite site) {
  static auto* const adopted = new std::map<ResolvedSite, isa::SiteId>;
  const auto [entry, added] = adopted->try_emplace(std::move(site));
  if (added) {
    // Sites are told apart by the addresses of their strings, so each entry makes a new one.
    const ResolvedSite& kept = entry->first;
    entry->second = isa::intern({kept.source.file.c_str(), kept.source.line, kept.api.c_str(), kept.kind});
    user_frames(entry->second, &kept.frames);
  }
  return entry->second;
}

int column_of(isa::SiteId site) {
  const auto& frames = user_frames(site);
  return !frames.empty() && frames.front().source == line_of(site) ? frames.front().column : 0;
}

}  // namespace aivsim
