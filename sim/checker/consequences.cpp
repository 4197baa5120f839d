#include "sim/checker/consequences.h"

#include <algorithm>

namespace aivsim::checker {
namespace {

using isa::Code;

bool is_stray_access(Code code) { return code == Code::out_of_bounds || code == Code::queue_misuse; }

bool involves(const Finding& finding, const SourceLine& line) {
  return finding.at.source == line || (finding.other && finding.other->source == line);
}

bool is_void(const Finding& effect, const Finding& cause) {
  if (effect.code == Code::uninitialized) {
    // Bytes that arrive late, or in the wrong place, leave others unwritten.
    const bool is_late =
        cause.code == Code::read_after_write || cause.code == Code::cross_core_race || cause.code == Code::stale_cache;
    return is_late || is_stray_access(cause.code) || cause.code == Code::bad_argument;
  }
  if (effect.code == Code::cache_line_conflict || effect.code == Code::stale_cache) {
    return is_race(cause.code) && cause.other && involves(effect, cause.at.source) &&
           involves(effect, cause.other->source);
  }
  if (effect.code == Code::cross_core_race) return cause.code == Code::deadlock;
  // Which syncs are needed cannot be told while the kernel is wrong.
  return effect.code == Code::needless_sync && cause.severity() == isa::Severity::error;
}

bool is_shown(const Finding& finding, const SourceLine& line) {
  return involves(finding, line) ||
         std::ranges::find(finding.related, line, &RelatedLine::source) != finding.related.end();
}

bool results_from(const Finding& effect, const Finding& cause) {
  if (is_race(effect.code)) return is_stray_access(cause.code) && involves(effect, cause.at.source);
  if (effect.code == Code::uninitialized)
    return cause.code == Code::truncated_copy && cause.at.source < effect.at.source;
  // Several accesses overrun one buffer, or come after one FreeTensor.
  if (is_stray_access(effect.code) && cause.code == effect.code && !effect.related.empty() && !cause.related.empty()) {
    const bool same_free = !effect.other || (cause.other && cause.other->source == effect.other->source);
    return &cause < &effect && same_free && cause.related.front().source == effect.related.front().source &&
           cause.related.front().label == effect.related.front().label;
  }
  if (effect.code != Code::queue_leftover && effect.code != Code::queue_misuse) return false;
  // An EnQue without its DeQue, which a race points at or which has filled its queue.
  if (cause.code == Code::read_after_write)
    return !involves(cause, effect.at.source) && is_shown(cause, effect.at.source) && !effect.other;
  return effect.code == Code::queue_leftover && cause.code == Code::queue_misuse && effect.at.source == cause.at.source;
}

std::string folded_label(const Finding& effect) {
  if (is_race(effect.code)) return "races too; the same fix mends that";
  return effect.code == Code::uninitialized ? "uses what is left unwritten" : "likewise: " + effect.at.label;
}

/// The finding that is drawn in place of `effect`.
Finding* root_of(const Finding& effect, std::vector<Finding>& findings) {
  const Finding* link = &effect;
  for (size_t steps = 0; link->follows && steps < findings.size(); ++steps) {
    const auto at_line = [&](const Finding& each) {
      return &each != link && each.at.source == *link->follows && each.severity() <= effect.severity();
    };
    const auto root = std::ranges::find_if(findings, [&](auto& each) { return at_line(each) && !each.follows; });
    if (root != findings.end()) return &*root;
    const auto next = std::ranges::find_if(findings, at_line);
    if (next == findings.end()) break;
    link = &*next;
  }
  return nullptr;
}

}  // namespace

void fold_consequences(std::vector<Finding>& findings) {
  constexpr size_t most_lines = 6;
  if (findings.empty()) return;
  std::vector<Finding> kept;
  for (const Finding& finding : findings) {
    if (std::ranges::any_of(findings, [&](const Finding& cause) { return is_void(finding, cause); })) continue;
    kept.push_back(finding);
    const auto cause = std::ranges::find_if(findings, [&](const Finding& each) { return results_from(finding, each); });
    if (cause != findings.end()) kept.back().follows = cause->at.source;
  }
  findings = std::move(kept);

  for (Finding& effect : findings) {
    Finding* root = root_of(effect, findings);
    effect.follows = root != nullptr ? std::optional(root->at.source) : std::nullopt;
    if (root == nullptr || is_shown(*root, effect.at.source) || root->related.size() >= most_lines) continue;
    root->related.push_back({effect.at.source, folded_label(effect)});
  }
}

}  // namespace aivsim::checker
