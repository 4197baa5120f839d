#include "sim/launch/formula.h"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

constexpr std::string_view pi_name = "pi";

/// Names in `text` that a parenthesis follows, or else the others.
std::vector<std::string> names_in(std::string_view text, bool called) {
  std::vector<std::string> names;
  for (size_t start = 0, end = 0; start < text.size(); start = std::max(end, start + 1)) {
    const bool is_number = text[start] >= '0' && text[start] <= '9';
    for (end = start; end < text.size() && (is_name_character(text[end]) || (is_number && text[end] == '.'));) ++end;
    if (end == start || is_number) continue;
    const size_t next = text.find_first_not_of(' ', end);
    const std::string name(text.substr(start, end - start));
    if ((next != std::string_view::npos && text[next] == '(') != called) continue;
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  return names;
}

/// muParser writes powers with ^, ends a line with none of the white space that TOML allows, and wants "f(" unspaced.
std::string in_muparser_syntax(std::string_view text) {
  std::string result;
  for (const char character : text) {
    if (character == '(') result.erase(result.find_last_not_of(' ') + 1);
    if (character == '*' && result.ends_with('*')) {
      result.back() = '^';
    } else {
      result += character == '\n' || character == '\r' || character == '\t' ? ' ' : character;
    }
  }
  return result;
}

bool assigns(std::string_view text) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at + 1).starts_with('=') && std::string_view("=<>!").find(text[at]) != std::string_view::npos) {
      ++at;
    } else if (text[at] == '=') {
      return true;
    }
  }
  return false;
}

/// With the divisor's sign, as in NumPy.
double floored_remainder(double dividend, double divisor) {
  const double remainder = std::fmod(dividend, divisor);
  return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

double lesser_or_nan(double a, double b) { return a < b || std::isnan(a) ? a : b; }
double greater_or_nan(double a, double b) { return a > b || std::isnan(a) ? a : b; }

void define_functions(mu::Parser& parser) {
  using Unary = double (*)(double);
  using Binary = double (*)(double, double);
  const std::initializer_list<std::pair<const char*, Unary>> unary{
      {"floor", std::floor},    {"ceil", std::ceil},   {"trunc", std::trunc}, {"round", std::nearbyint},
      {"rint", std::nearbyint}, {"erf", std::erf},     {"erfc", std::erfc},   {"expm1", std::expm1},
      {"log1p", std::log1p},    {"log", std::log},     {"log2", std::log2},   {"asinh", std::asinh},
      {"acosh", std::acosh},    {"atanh", std::atanh}, {"abs", std::fabs}};
  for (const auto& [name, function] : unary) parser.DefineFun(name, function);
  parser.DefineFun("pow", static_cast<Binary>(std::pow));
  parser.DefineFun("fmod", static_cast<Binary>(std::fmod));
  // NumPy's, which unlike min and max pass NaN on.
  parser.DefineFun("minimum", lesser_or_nan);
  parser.DefineFun("maximum", greater_or_nan);
  parser.DefineFun(
      "clip", +[](double x, double low, double high) { return lesser_or_nan(greater_or_nan(x, low), high); });
  parser.DefineFun(
      "where", +[](double condition, double a, double b) { return condition != 0 ? a : b; });
  parser.DefineOprt("%", floored_remainder, mu::prMUL_DIV);
}

}  // namespace

Formula::Formula(std::string text, std::string place)
    : text_(std::move(text)), place_(std::move(place)), names_(names_in(text_, false)), values_(names_.size()) {
  if (std::find(names_.begin(), names_.end(), pi_name) != names_.end()) variable("pi") = std::numbers::pi;
}

Formula::~Formula() = default;

bool Formula::is_constant() const { return names_.empty() || (names_.size() == 1 && names_[0] == pi_name); }

/// As in np.exp(x).
void Formula::check_no_module(const std::string& name) const {
  if (text_.find(name + ".") != std::string::npos)
    reject(place_, "write the formula \"{}\" without `{}.`", text_, name);
}

void Formula::check_syntax() {
  for (const std::string& name : names_) check_no_module(name);
  evaluate();
}

void Formula::check_names(const std::vector<std::string>& known) const {
  for (const std::string& name : names_) {
    if (name == pi_name || std::find(known.begin(), known.end(), name) != known.end()) continue;
    check_no_module(name);
    reject(place_, "unknown name `{}` in the formula \"{}\"{}", name, text_, alternatives(name, known));
  }
}

double& Formula::variable(const std::string& name) {
  return values_.at(std::find(names_.begin(), names_.end(), name) - names_.begin());
}

void Formula::compile() {
  if (assigns(text_)) reject(place_, "the formula \"{}\" has a single =; compare with ==", text_);
  if (text_.find("//") != std::string::npos) reject(place_, "the formula \"{}\" has //; write floor(a / b)", text_);
  if (text_.find('\0') != std::string::npos) reject(place_, "the formula holds a NUL character");
  auto parser = std::make_unique<mu::Parser>();
  // The optimiser reorders arithmetic, which can push ceil() over a whole number.
  parser->EnableOptimizer(false);
  parser->ClearConst();
  define_functions(*parser);

  std::vector<std::string> functions;
  for (const auto& function : parser->GetFunDef()) functions.push_back(function.first);
  for (const std::string& name : names_in(text_, true)) {
    if (parser->GetFunDef().contains(name)) continue;
    reject(place_, "unknown function `{}` in the formula \"{}\"{}", name, text_, alternatives(name, functions));
  }

  std::string letters = parser->ValidNameChars();
  for (int byte = 0x80; byte <= 0xFF; ++byte) letters += static_cast<char>(byte);
  parser->DefineNameChars(letters.c_str());
  for (const std::string& name : names_) parser->DefineVar(name, &variable(name));
  parser->SetExpr(in_muparser_syntax(text_));
  parser->Eval();
  if (parser->GetNumResults() != 1) reject(place_, "the formula \"{}\" has a comma outside any function", text_);
  parser_ = std::move(parser);
}

double Formula::evaluate() {
  try {
    if (!parser_) compile();
    return parser_->Eval();
  } catch (const mu::ParserError& error) {
    reject(place_, "cannot read the formula \"{}\": {}", text_, error.GetMsg());
  }
}

}  // namespace aivsim::launch
