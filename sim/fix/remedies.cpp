#include "sim/fix/remedies.h"

#include <algorithm>
#include <span>

#include "sim/checker/wording.h"
#include "sim/common/files.h"
#include "sim/source/code.h"

namespace aivsim::fix {
namespace {

using isa::Code;
using Lines = std::vector<std::string>;
constexpr bool before = false;
constexpr bool after = true;

/// A line of one of the user's files, read as statements.
struct CodeLine : LineStatements {
  explicit CodeLine(const SourceLine& source) {
    std::error_code error;
    path = std::filesystem::canonical(source.file, error);
    if (error) return;
    const std::string text = read_file(path);
    static_cast<LineStatements&>(*this) = statements_on(text, source.line);
    code = code_only(text);
  }

  /// On one line.
  std::string text_of(const Statement& statement) const {
    std::string text;
    for (const std::string& line : split_lines(code.substr(statement.begin, statement.end - statement.begin))) {
      text.append(text.empty() ? "" : " ").append(trimmed(line));
    }
    return text;
  }

  std::filesystem::path path;
  std::string code;
};

/// The place's own line, then those of its callers.
std::vector<SourceLine> path_to(const FindingPlace& place) {
  std::vector<SourceLine> lines{place.source};
  lines.insert(lines.end(), place.callers.begin(), place.callers.end());
  return lines;
}

bool is_sync_call(std::string_view statement) {
  return std::ranges::any_of(std::array{"SetFlag", "WaitFlag", "set_flag", "wait_flag", "PipeBarrier", "pipe_barrier"},
                             [&](const char* name) { return statement.find(name) != std::string_view::npos; });
}

/// A line does not tell which of its calls is meant, so each gets the sync.
void add_beside_work(Patch& patch, const SourceLine& source, isa::Pipe pipe, bool side, const Lines& lines) {
  const CodeLine line(source);
  const std::vector<Statement>& raw = line.following_pointers;
  if (pipe == isa::Pipe::scalar && !raw.empty() && (line.statements.empty() || raw.back().is_condition)) {
    for (const Statement& statement : raw.back().is_condition ? std::span(raw).last(1) : std::span(raw))
      patch[line.path].push_back({statement, side, lines});
    return;
  }
  // Only Scalar's loads stand in a condition, and a sync before it covers the rest of the line.
  const auto condition = std::ranges::find_if(line.statements, [&](const Statement& statement) {
    const std::string text = line.text_of(statement);
    const bool loads = text.substr(0, matching_bracket(text, text.find('('))).find("GetValue") != std::string::npos;
    return statement.is_condition && pipe == isa::Pipe::scalar && (loads || line.statements.size() == 1);
  });
  for (const Statement& statement : line.statements) {
    const bool meant = condition != line.statements.end()
                           ? statement == *condition
                           : !statement.is_condition && !is_sync_call(line.text_of(statement));
    if (meant) patch[line.path].push_back({statement, side, lines});
  }
}

/// The wait for the set on this line, or the set for the wait, spelt as that is: its id may be a variable.
std::optional<Insertion> counterpart(const CodeLine& line, bool of_set) {
  for (const Statement& statement : line.statements) {
    std::string call = line.text_of(statement);
    for (auto [from, to] :
         {std::pair<std::string_view, std::string_view>{"WaitFlag", "SetFlag"}, {"wait_flag", "set_flag"}}) {
      if (of_set) std::swap(from, to);
      const size_t name = call.find(from);
      if (name != std::string::npos && !statement.is_condition) {
        return Insertion{statement, of_set, {call.replace(name, from.size(), to)}};
      }
    }
  }
  return std::nullopt;
}

class Remedies {
 public:
  Remedies(const Trial& trial, const Patch& patch) : trial_(trial), patch_(patch) {}

  std::vector<Patch> take() {
    // A flag without its partner shifts all later pairs, so races are judged once the flags are right.
    if (const Finding* error = first(Code::deadlock)) add_missing_set(*error);
    for (const Code code : {Code::flag_set_twice, Code::flag_left_set}) {
      if (const Finding* error = first(code)) add_missing_wait(*error);
    }
    if (offered_.empty()) {
      add_missing_dequeue();
      mend_races();
    }
    if (const Finding* error = first(Code::cross_core_race)) mend_cross_core_race(*error);
    if (const Finding* error = first(Code::stale_cache)) clean_cache(*error);
    return std::move(offered_);
  }

 private:
  const Finding* first(Code code) const {
    const auto found =
        std::ranges::find_if(trial_.errors, [&](auto& each) { return each.code == code && needs_sync(each); });
    return found == trial_.errors.end() ? nullptr : &*found;
  }

  void offer(Patch patch) {
    if (patch != patch_ && std::ranges::find(offered_, patch) == offered_.end()) offered_.push_back(std::move(patch));
  }
  void offer(const CodeLine& line, Insertion insertion) {
    Patch patch = patch_;
    patch[line.path].push_back(std::move(insertion));
    offer(std::move(patch));
  }
  void offer_beside_work(const SourceLine& source, isa::Pipe pipe, bool side, const Lines& lines) {
    Patch patch = patch_;
    add_beside_work(patch, source, pipe, side, lines);
    offer(std::move(patch));
  }
  /// The loop may be in a caller.
  void offer_beside_loops(const FindingPlace& place, bool side, const Lines& lines) {
    for (const SourceLine& source : path_to(place)) {
      const CodeLine line(source);
      for (const Compound& compound : line.around) {
        if (compound.is_loop) offer(line, {compound.whole, side, lines});
      }
    }
  }

  void add_missing_set(const Finding& error) {
    const CodeLine line(error.at.source);
    const std::optional<Insertion> set = counterpart(line, false);
    if (set) offer(line, *set);
    offer_beside_loops(error.at, before, error.suggested_lines);
    const auto loop = std::ranges::find(line.around, true, &Compound::is_loop);
    if (set && loop != line.around.end() && loop->last) offer(line, {*loop->last, after, set->lines});
    for (const SourceLine& caller : error.at.callers)
      offer_beside_work(caller, error.at.pipe, before, error.suggested_lines);
  }

  void add_missing_wait(const Finding& error) {
    const CodeLine line(error.at.source);
    const std::optional<Insertion> wait = counterpart(line, true);
    // The wait belongs before the work that races for want of it.
    const auto race = std::ranges::find_if(
        trial_.errors, [&](const Finding& each) { return !each.fix_sync.empty() && each.fix_sync == error.flag; });
    if (race != trial_.errors.end()) {
      offer_beside_work(race->at.source, race->at.pipe, before, wait ? wait->lines : error.suggested_lines);
    }
    if (error.code == Code::flag_left_set) offer_beside_loops(error.at, after, error.suggested_lines);
    if (wait) offer(line, *wait);
    if (!error.other) return;
    const CodeLine first_set(error.other->source);
    if (const auto first_wait = counterpart(first_set, true)) offer(first_set, *first_wait);
  }

  /// A queue's own wait is its DeQue, which is spelt like the AllocTensor before it.
  void add_missing_dequeue() {
    if (std::ranges::all_of(trial_.errors, [](const Finding& each) { return each.fix_sync.empty(); })) return;
    for (const SourceLine& source : trial_.leftovers) {
      const CodeLine line(source);
      for (const Statement& statement : line.statements) {
        const std::string call = line.text_of(statement);
        const size_t name = call.find(".EnQue(");
        if (name == std::string::npos) continue;
        const size_t alloc = line.code.rfind("AllocTensor<", statement.begin);
        if (alloc == std::string::npos) continue;
        const size_t type = line.code.find('<', alloc);
        const bool dependent = trimmed(std::string_view(line.code).substr(0, alloc)).ends_with("template");
        const size_t tensor = call.find('(', name) + 1;
        offer(line, {statement,
                     after,
                     {call.substr(tensor, call.rfind(')') - tensor) + " = " + call.substr(0, name) +
                      (dependent ? ".template DeQue" : ".DeQue") +
                      line.code.substr(type, matching_bracket(line.code, type) + 1 - type) + "();"}});
      }
    }
  }

  void mend_races() {
    // A flag that is free in one launch may be taken in another that shares the line.
    for (const bool with_flags : {true, false}) {
      Patch patch = patch_;
      for (const Finding& error : trial_.errors) {
        if (error.fix_sync.empty() || error.follows) continue;
        add_beside_work(patch, error.at.source, error.at.pipe, before,
                        with_flags ? error.suggested_lines : call_at(error.at.source, "PipeBarrier<PIPE_ALL>();"));
      }
      offer(std::move(patch));
    }
  }

  static Lines call_at(const SourceLine& source, std::string_view call) {
    return {std::string(checker::namespace_prefix(source)).append(call)};
  }

  /// All blocks must reach the barrier, so it goes as far out as it can in the function that leads to both accesses.
  void mend_cross_core_race(const Finding& error) {
    std::vector<SourceLine> one = path_to(error.at);
    std::vector<SourceLine> other = path_to(error.other.value());
    while (one.size() > 1 && other.size() > 1 && one.back() == other.back()) {
      one.pop_back();
      other.pop_back();
    }
    const SourceLine later = std::max(one.back(), other.back());
    const SourceLine earlier = std::min(one.back(), other.back());
    const Lines barrier = call_at(later, "SyncAll();");
    const CodeLine line(later);
    const auto earlier_around = CodeLine(earlier).around;
    std::vector<Statement> places = line.statements;
    for (const Compound& compound : line.around) {
      const bool holds_both =
          std::ranges::find(earlier_around, compound.whole, &Compound::whole) != earlier_around.end();
      if (!holds_both) places = {compound.whole};
    }
    if (places.empty()) return;
    Patch patch = patch_;
    patch[line.path].push_back({places.front(), before, barrier});
    offer(patch);
    // In a loop, the next round must wait too.
    patch[line.path].push_back({places.back(), after, barrier});
    offer(patch);
  }

  void clean_cache(const Finding& error) {
    const FindingPlace& writer = error.other.value();
    Patch patch = patch_;
    if (writer.pipe == isa::Pipe::scalar) {
      offer_beside_loops(writer, after, error.suggested_lines);
      add_beside_work(patch, writer.source, writer.pipe, after, error.suggested_lines);
      offer(patch);
    }
    if (error.at.pipe == isa::Pipe::scalar) {
      offer_beside_work(error.at.source, error.at.pipe, before, error.suggested_lines);
      add_beside_work(patch, error.at.source, error.at.pipe, before, error.suggested_lines);
      offer(patch);
    }
  }

  const Trial& trial_;
  const Patch& patch_;
  std::vector<Patch> offered_;
};

}  // namespace

bool needs_sync(const Finding& error) {
  if (error.follows && error.code != Code::flag_set_twice && error.code != Code::flag_left_set) return false;
  if (error.code != Code::cross_core_race) return !error.suggested_lines.empty();
  // Blocks that write the same bytes need another tiling, which no sync replaces.
  const auto only_writes = [](const FindingPlace& side) { return side.access == isa::AccessKind::write; };
  return error.other && !(only_writes(error.at) && only_writes(*error.other));
}

std::vector<Patch> remedies_for(const Trial& trial, const Patch& patch) { return Remedies(trial, patch).take(); }

}  // namespace aivsim::fix
