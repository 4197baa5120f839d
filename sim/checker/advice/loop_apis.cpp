#include "sim/checker/advice/loop_apis.h"

#include <fmt/format.h>

#include <set>

#include "sim/checker/wording.h"
#include "sim/source/tokens.h"

namespace aivsim::checker {
namespace {

/// The sites that walk one tensor in one direction. An unrolled loop has several.
struct TensorWalk {
  isa::Access span;
  ScalarRun sum{.times = 0};
  /// Of the runs that make up `span`.
  uint64_t first_accesses = 0;

  bool takes_in(const isa::Access& access) const {
    const bool is_near = access.bytes.address <= span.bytes.end() && span.bytes.address <= access.bytes.end();
    return access.writes() == span.writes() && access.space == span.space && access.buffer == span.buffer && is_near;
  }
  bool is_in_gm() const { return span.space == isa::Space::gm; }
  bool is_regular() const { return 4 * (sum.same + sum.adjacent + sum.strided) >= 3 * sum.times; }
  bool is_dense() const {
    return 2 * sum.adjacent >= sum.times ||
           (is_regular() && first_accesses * isa::bytes_of(span.type) >= span.bytes.length);
  }
};

/// Those that read or that write, the longest first. One that stays at an element is a variable, and is left out.
std::vector<TensorWalk> tensor_walks(const ScalarLoop& loop, bool writes) {
  std::vector<TensorWalk> walks;
  for (const auto& [key, part] : loop.parts) {
    if (!part.first->is_work() || key.second != writes ||
        part.access().bytes.length <= isa::bytes_of(part.access().type))
      continue;
    const isa::Access& access = part.access();
    auto walk = std::ranges::find_if(walks, [&](const TensorWalk& each) { return each.takes_in(access); });
    if (walk == walks.end()) walk = walks.insert(walk, {access});
    const uint64_t begin = std::min(walk->span.bytes.address, access.bytes.address);
    walk->span.bytes = isa::Footprint::of(begin, std::max(walk->span.bytes.end(), access.bytes.end()) - begin);
    walk->first_accesses += part.first->scalar_run()->times;
    walk->sum += part.sum;
  }
  std::ranges::stable_sort(walks, std::greater(), [](const TensorWalk& walk) { return walk.sum.times; });
  return walks;
}

/// The vector APIs for the operators on the loop's lines, apart from those in indices.
std::vector<std::string> apis_for_operators(const ScalarLoop& loop, bool with_scalar) {
  struct Operator {
    std::string_view token, with_tensor, with_scalar;
  };
  static constexpr std::array<Operator, 15> operators{{
      {"*", "Mul", "Muls"},
      {"+", "Add", "Adds"},
      {"-", "Sub", "Adds"},
      {"/", "Div", "Div"},
      {"max", "Max", "Maxs"},
      {"min", "Min", "Mins"},
      {"abs", "Abs", "Abs"},
      {"sqrt", "Sqrt", "Sqrt"},
      {"exp", "Exp", "Exp"},
      {"log", "Ln", "Ln"},
      {"&", "And", "And"},
      {"|", "Or", "Or"},
      {"%", "Fmod", "Fmod"},
      {"?", "Compare with Select", "CompareScalar with Select"},
      {"if", "Compare with Select", "CompareScalar with Select"},
  }};
  std::set<SourceLine> lines;
  for (const auto& [key, part] : loop.parts) lines.insert(line_of(key.first));
  std::vector<std::string> apis;
  for (const SourceLine& source : lines) {
    const std::vector<std::string>& text = lines_of_file(source.file);
    if (source.line < 1 || source.line > std::ssize(text)) continue;
    const Tokens tokens(text[source.line - 1]);
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (tokens[index].is_one_of({"for", "while", "GetValue", "SetValue"}) && tokens.is(index + 1, "(")) {
        const std::vector<TokenRange> arguments = tokens.arguments(index + 1);
        index =
            tokens.is(index, "SetValue") && !arguments.empty() ? arguments.front().end : tokens.after(index + 1) - 1;
      } else if (tokens.is(index, "[")) {
        index = tokens.after(index) - 1;
      } else if (tokens.starts(index, "++") || tokens.starts(index, "--") || tokens.starts(index, "->") ||
                 tokens.starts(index, "&&") || tokens.starts(index, "||")) {
        index += tokens[index].text.size() == 1 ? 1 : 0;
      } else if (const auto* found = std::ranges::find(operators, tokens[index].text, &Operator::token);
                 found != operators.end()) {
        const std::string api(with_scalar ? found->with_scalar : found->with_tensor);
        if (std::ranges::find(apis, api) == apis.end()) apis.push_back(api);
      }
    }
  }
  return apis;
}

std::string computation_help(const ScalarLoop& loop, const std::vector<TensorWalk>& reads,
                             const std::vector<TensorWalk>& writes) {
  if (reads.empty()) return "fill the tensor with Duplicate, or with CreateVecIndex for a sequence";
  if (writes.empty() || 4 * writes.front().sum.times <= reads.front().sum.times) {
    if (!reads.front().is_dense()) return "reduce down the columns with Add, Max or Min of whole rows";
    return fmt::format(
        "reduce {}with ReduceSum, ReduceMax or ReduceMin, or many rows at once with WholeReduceSum or WholeReduceMax",
        reads.size() > 1 ? "after an elementwise step such as Mul, " : "");
  }
  const bool has_one_source = reads.size() == 1 && reads.front().sum.times < 2 * writes.front().sum.times;
  std::vector<std::string> apis = apis_for_operators(loop, has_one_source);
  if (reads.front().span.type != writes.front().span.type) apis.emplace_back("Cast");
  const bool may_accumulate = has_one_source && std::ranges::find(apis, "Adds") != apis.end();
  if (!apis.empty()) {
    return fmt::format("compute on the whole tensor with {}{}", joined_with_and(apis),
                       may_accumulate ? "; a running sum is CumSum" : "");
  }
  return reads.front().is_in_gm() || writes.front().is_in_gm() || !reads.front().is_dense()
             ? ""
             : "use the vector API for each operation; DataCopy moves a tensor within UB, and Brcb repeats its "
               "elements";
}

}  // namespace

std::string vector_help(const ScalarLoop& loop) {
  const std::vector<TensorWalk> reads = tensor_walks(loop, false), writes = tensor_walks(loop, true);
  std::vector<std::string> steps;
  const auto add_if = [&](const std::vector<TensorWalk>& walks, const auto& holds, const char* step) {
    if (std::ranges::any_of(walks, holds)) steps.emplace_back(step);
  };
  add_if(
      reads, [](auto& walk) { return walk.is_in_gm(); },
      "load the elements into UB with DataCopyPad, which takes strides too");
  add_if(
      reads, [](auto& walk) { return !walk.is_dense() && !(walk.is_in_gm() && walk.is_regular()); },
      "pick scattered elements with Gather");
  if (std::string step = computation_help(loop, reads, writes); !step.empty()) steps.push_back(std::move(step));
  add_if(
      writes, [](auto& walk) { return !walk.is_dense() && !walk.is_in_gm(); },
      "Vector cannot scatter, so compute each result's source and use Gather");
  add_if(
      writes, [](auto& walk) { return walk.is_in_gm(); }, "store the results from UB with DataCopyPad");
  return fmt::format("{}", fmt::join(steps, "; "));
}

}  // namespace aivsim::checker
