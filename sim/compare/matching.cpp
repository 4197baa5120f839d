#include "sim/compare/matching.h"

#include <algorithm>
#include <deque>
#include <map>

#include "sim/runtime/accept/baseline.h"

namespace aivsim::compare {
namespace {

/// Items with the same key pair up in the order of `rank`. The new report's come first, in that order.
template <typename Item, typename Key, typename Rank>
std::vector<Match<Item>> match_by(const std::vector<Item>& before, const std::vector<Item>& after, const Key& key,
                                  const Rank& rank) {
  const auto ranked = [&](const std::vector<Item>& items) {
    std::vector<const Item*> order;
    order.reserve(items.size());
    for (const Item& item : items) order.push_back(&item);
    std::ranges::stable_sort(order, {}, [&](const Item* item) { return rank(*item); });
    return order;
  };
  std::map<std::string, std::deque<const Item*>> waiting;
  for (const Item* item : ranked(before)) waiting[key(*item)].push_back(item);
  std::vector<Match<Item>> matches;
  for (const Item* item : ranked(after)) {
    std::deque<const Item*>& alike = waiting[key(*item)];
    matches.push_back({alike.empty() ? nullptr : alike.front(), item});
    if (!alike.empty()) alike.pop_front();
  }
  for (const Item* item : ranked(before)) {
    std::deque<const Item*>& left = waiting[key(*item)];
    if (left.empty() || left.front() != item) continue;
    matches.push_back({item});
    left.pop_front();
  }
  return matches;
}

std::string key_of(const StoredLine& line, bool by_text) {
  return by_text && !line.text.empty() ? statement_of(line.text) : line.file + ":" + std::to_string(line.line);
}

}  // namespace

std::vector<Match<StoredLaunch>> match_launches(const StoredReport& before, const StoredReport& after) {
  auto matches = match_by(
      before.launches, after.launches, [](auto& launch) { return launch.kernel; }, [](auto&) { return 0; });
  if (before.launches.size() != after.launches.size()) return matches;
  auto gone = matches.begin() + std::ssize(after.launches);
  for (Match<StoredLaunch>& match : matches) {
    if (match.before == nullptr) match.before = gone++->before;
  }
  matches.resize(after.launches.size());
  return matches;
}

std::vector<Match<PathLine>> match_lines(const StoredLaunch& before, const StoredLaunch& after, bool by_text) {
  return match_by(
      before.path, after.path, [&](auto& line) { return key_of(line, by_text); }, [](auto& line) { return line.line; });
}

std::vector<Match<StoredFinding>> match_findings(const StoredReport& before, const StoredReport& after, bool by_text) {
  const auto key = [&](const StoredFinding& finding) {
    return finding.code + " " + (by_text ? key_of(finding.at, true) : finding.at.file);
  };
  return match_by(before.findings, after.findings, key, [](auto& finding) { return finding.at.line; });
}

}  // namespace aivsim::compare
