#include "models/spin_watch.h"

#include <algorithm>
#include <utility>

namespace aivsim::models {
namespace {

/// More flags than this in one round of a loop prove nothing that the first ones do not.
constexpr size_t most_watched = 64;

void add_once(std::vector<isa::SiteId>& sites, isa::SiteId site) {
  if (std::ranges::find(sites, site) == sites.end()) sites.push_back(site);
}

}  // namespace

void SpinWatch::clear() {
  by_site_.clear();
  withheld_.clear();
  spins_.clear();
  moved_on_ = last_change_ = isa::no_instruction;
}

bool SpinWatch::read(const Read& read, News news) {
  if (read.site >= by_site_.size()) by_site_.resize(read.site + 1);
  const Read last_at_site = by_site_[read.site];
  const bool in_spin = !spins_.empty() && continue_spins(read, last_at_site);
  const auto repeats = [&](const Read& earlier) { return earlier.id > moved_on_ && earlier.bytes == read.bytes; };

  bool withholds = false;
  if (const auto owed = std::ranges::find_if(withheld_, repeats); owed != withheld_.end()) {
    if (!in_spin) begin_spin(*owed, read);
    withheld_.erase(owed);
    last_change_ = read.id;
  } else if (news != News::none) {
    if (!in_spin && repeats(last_at_site)) begin_spin(last_at_site, read);
    withholds = news == News::can_be_withheld && !is_spinning_at(read.site) && withheld_.size() < most_watched;
    if (withholds) withheld_.push_back(read);
    if (!withholds) last_change_ = read.id;
  }
  by_site_[read.site] = read;
  return withholds;
}

bool SpinWatch::continue_spins(const Read& read, const Read& last_at_site) {
  bool in_spin = false;
  std::erase_if(spins_, [&](Spin& spin) {
    // The code after a wait may read the flag once more, for its value.
    const auto is_this_line = [&](isa::SiteId site) { return isa::site_of(site).line == isa::site_of(read.site).line; };
    if (spin.bytes == read.bytes && (last_at_site.id >= spin.first || std::ranges::any_of(spin.sites, is_this_line))) {
      spin.previous = std::exchange(spin.last, read.id);
      add_once(spin.sites, read.site);
      in_spin = true;
      return false;
    }
    const bool has_left = last_at_site.id < spin.first;
    if (has_left) judge(spin);
    return has_left;
  });
  return in_spin;
}

// A compiler may give a loop's first round a call of its own, so a wait can have several sites.
void SpinWatch::begin_spin(const Read& earlier, const Read& read) {
  if (spins_.size() == most_watched) return;
  Spin& spin = spins_.emplace_back(Spin{read.bytes, earlier.id, earlier.id, read.id, {earlier.site}});
  add_once(spin.sites, read.site);
  for (const Read& other : by_site_) {
    if (other.id > moved_on_ && other.bytes == read.bytes) add_once(spin.sites, other.site);
  }
}

bool SpinWatch::is_spinning_at(isa::SiteId site) const {
  return std::ranges::any_of(spins_, [&](const Spin& spin) { return std::ranges::count(spin.sites, site) != 0; });
}

void SpinWatch::judge(const Spin& spin) {
  if (last_change_ > spin.previous) proven.insert(proven.end(), spin.sites.begin(), spin.sites.end());
}

void SpinWatch::end_spins() {
  for (const Spin& spin : spins_) judge(spin);
  spins_.clear();
  withheld_.clear();
}

}  // namespace aivsim::models
