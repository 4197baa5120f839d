#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "sim/launch/formula_steps.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

struct Infix {
  std::string_view sign;
  int strength;
  Operation operation;
};

constexpr int power_strength = 6;
/// A sign comes before those that it starts with.
constexpr Infix infixes[]{{"||", 1, Operation::either},
                          {"&&", 2, Operation::both},
                          {"<=", 3, Operation::less_or_equal},
                          {">=", 3, Operation::greater_or_equal},
                          {"==", 3, Operation::equal},
                          {"!=", 3, Operation::unequal},
                          {"<", 3, Operation::less},
                          {">", 3, Operation::greater},
                          {"+", 4, Operation::add},
                          {"-", 4, Operation::subtract},
                          {"**", power_strength, Operation::power},
                          {"^", power_strength, Operation::power},
                          {"*", 5, Operation::multiply},
                          {"/", 5, Operation::divide},
                          {"%", 5, Operation::remainder}};

struct Function {
  Step step;
  /// 0 for any number, which the step folds.
  size_t arguments = operand_count(step.operation);
};

const std::map<std::string, Function>& functions() {
  using enum Operation;
  const auto real = [](double (*function)(double)) { return Function{{real_function, function}}; };
  static const std::map<std::string, Function> table{{"abs", {{abs}}},
                                                     {"sign", {{sign}}},
                                                     {"floor", {{floor}}},
                                                     {"ceil", {{ceil}}},
                                                     {"trunc", {{trunc}}},
                                                     {"round", {{round}}},
                                                     {"rint", {{round}}},
                                                     {"pow", {{power}}},
                                                     {"fmod", {{fmod}}},
                                                     {"atan2", {{atan2}}},
                                                     {"minimum", {{minimum}}},
                                                     {"maximum", {{maximum}}},
                                                     {"where", {{choose}}},
                                                     {"clip", {{minimum}, 3}},
                                                     {"min", {{min}, 0}},
                                                     {"max", {{max}, 0}},
                                                     {"sum", {{add}, 0}},
                                                     {"avg", {{add}, 0}},
                                                     {"sqrt", real(std::sqrt)},
                                                     {"exp", real(std::exp)},
                                                     {"expm1", real(std::expm1)},
                                                     {"log", real(std::log)},
                                                     {"ln", real(std::log)},
                                                     {"log2", real(std::log2)},
                                                     {"log10", real(std::log10)},
                                                     {"log1p", real(std::log1p)},
                                                     {"erf", real(std::erf)},
                                                     {"erfc", real(std::erfc)},
                                                     {"sin", real(std::sin)},
                                                     {"cos", real(std::cos)},
                                                     {"tan", real(std::tan)},
                                                     {"asin", real(std::asin)},
                                                     {"acos", real(std::acos)},
                                                     {"atan", real(std::atan)},
                                                     {"sinh", real(std::sinh)},
                                                     {"cosh", real(std::cosh)},
                                                     {"tanh", real(std::tanh)},
                                                     {"asinh", real(std::asinh)},
                                                     {"acosh", real(std::acosh)},
                                                     {"atanh", real(std::atanh)}};
  return table;
}

class Parser {
 public:
  Parser(const std::string& text, const std::vector<std::string>& names, const std::string& place)
      : text_(text), rest_(text), names_(names), place_(place) {}

  Steps parse() {
    if (text_.find("//") != std::string::npos) reject(place_, "the formula \"{}\" has //; write floor(a / b)", text_);
    if (text_.find('\0') != std::string::npos) reject(place_, "the formula holds a NUL character");
    choice();
    if (take(",")) reject(place_, "the formula \"{}\" has a comma outside any function", text_);
    if (!rest_.empty()) fail("an operator");
    return std::move(steps_);
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    if (rest_.starts_with('=')) reject(place_, "the formula \"{}\" has a single =; compare with ==", text_);
    reject(place_, "cannot read the formula \"{}\": it needs {} {}", text_, wanted,
           rest_.empty() ? "at its end" : fmt::format("before \"{}\"", rest_));
  }

  bool comes(std::string_view sign) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.starts_with(sign);
  }

  bool take(std::string_view sign) {
    if (!comes(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  void need(std::string_view sign) {
    if (!take(sign)) fail(sign);
  }

  void choice() {
    chain(1);
    if (!take("?")) return;
    deeper([&] {
      choice();
      need(":");
      choice();
    });
    steps_.push_back({Operation::choose});
  }

  template <typename Part>
  void deeper(const Part& part) {
    constexpr int deepest = 500;
    if (++depth_ > deepest) reject(place_, "the formula is nested more than {} deep", deepest);
    part();
    --depth_;
  }

  /// Operands that are joined by operators of at least this strength.
  void chain(int least) {
    deeper([&] { operand(); });
    while (true) {
      const auto* infix = std::ranges::find_if(infixes, [&](const Infix& each) { return comes(each.sign); });
      if (infix == std::end(infixes) || infix->strength < least) return;
      take(infix->sign);
      deeper([&] { chain(std::min(infix->strength + 1, power_strength)); });
      steps_.push_back({infix->operation});
    }
  }

  void operand() {
    if (take("+")) return chain(power_strength);
    if (take("-")) {
      chain(power_strength);
      return steps_.push_back({Operation::negate});
    }
    if (take("(")) {
      choice();
      return need(")");
    }
    const std::string name(rest_.begin(), std::ranges::find_if_not(rest_, is_name_character));
    if (!is_name(name)) return steps_.push_back({.operation = Operation::literal, .literal = number()});
    rest_.remove_prefix(name.size());
    if (take("(")) return call(name);
    const size_t index = std::ranges::find(names_, name) - names_.begin();
    if (index == names_.size()) fail("an operator");
    steps_.push_back({.operation = Operation::variable, .variable = index});
  }

  Number number() {
    const char* const end = rest_.data() + rest_.size();
    const bool is_hexadecimal = take("0x") || take("0X");
    uint64_t integer = 0;
    double real = 0;
    const auto as_integer = std::from_chars(rest_.data(), end, integer, is_hexadecimal ? 16 : 10);
    const auto as_real = is_hexadecimal ? as_integer : std::from_chars(rest_.data(), end, real);
    if (as_real.ec != std::errc()) fail("a number or a name");
    const std::string_view digits(rest_.data(), as_real.ptr);
    rest_.remove_prefix(digits.size());
    if (as_integer.ptr != as_real.ptr) return as_written(real);
    if (as_integer.ec == std::errc()) return Integer{integer};
    if (real >= 0x1p126) return real;
    Integer wide = 0;
    for (const char digit : digits) wide = 10 * wide + (digit - '0');
    return wide;
  }

  void call(const std::string& name) {
    const auto found = functions().find(name);
    if (found == functions().end()) {
      std::vector<std::string> known;
      for (const auto& function : functions()) known.push_back(function.first);
      reject(place_, "unknown function `{}` in the formula \"{}\"{}", name, text_, alternatives(name, known));
    }
    const auto& [step, arguments] = found->second;
    size_t count = 0;
    do {
      choice();
      if (++count > 1 && arguments == 0) steps_.push_back(step);
      if (count == 2 && name == "clip") steps_.push_back({Operation::maximum});
    } while (take(","));
    need(")");
    if (arguments != 0 && count != arguments) {
      reject(place_, "in the formula \"{}\", `{}` takes {}", text_, name, counted(arguments, "argument"));
    }
    if (arguments != 0) steps_.push_back(step);
    if (name != "avg") return;
    steps_.push_back({.operation = Operation::literal, .literal = Integer{count}});
    steps_.push_back({Operation::divide});
  }

  const std::string& text_;
  std::string_view rest_;
  const std::vector<std::string>& names_;
  const std::string& place_;
  Steps steps_;
  int depth_ = 0;
};

}  // namespace

Steps parse_formula(const std::string& text, const std::vector<std::string>& names, const std::string& place) {
  return Parser(text, names, place).parse();
}

}  // namespace aivsim::launch
