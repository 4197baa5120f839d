#include "sim/learn/language_option.h"

#include <cstdlib>

#include "isa/input_error.h"
#include "sim/common/variable.h"

namespace aivsim::learn {
namespace {

/// From "zh", "zh_CN.UTF-8" or "zh-Hans".
std::string_view language_code(std::string_view locale) { return locale.substr(0, locale.find_first_of("_-.:@")); }

/// In gettext's order.
Language language_of_locale() {
  std::string locale;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (locale.empty()) locale = environment_variable(name);
  }
  if (!locale.empty() && language_code(locale) != "C" && !environment_variable("LANGUAGE").empty())
    locale = environment_variable("LANGUAGE");
  return language_code(locale) == "zh" ? Language::chinese : Language::english;
}

}  // namespace

void declare_language(command::Syntax& syntax, Language& language) {
  language = language_of_locale();
  syntax.option("--lang", "en|zh", "English or Simplified Chinese; by default as the locale says",
                [&language](const std::string& given) {
                  const std::string_view code = language_code(given);
                  if (code != "en" && code != "zh") throw InputError("--lang takes en or zh, not " + given);
                  language = code == "zh" ? Language::chinese : Language::english;
                });
}

}  // namespace aivsim::learn
