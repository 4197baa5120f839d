// Wording in both of the page's languages. The terminal shows the English.
#pragma once

#include "sim/common/escape.h"
#include "sim/common/language.h"

namespace aivsim::sweep {

/// A figure, a name or a command, which reads the same in both.
inline Bilingual verbatim(const std::string& text) { return {text, text}; }

/// The page's style hides the one that is not its language. Inside an SVG text, `tag` is "tspan".
inline std::string html_of(const Bilingual& text, std::string_view tag = "span") {
  if (text.english == text.chinese) return html_text(text.english);
  return fmt::format(R"(<{0} lang="en">{1}</{0}><{0} lang="zh-Hans">{2}</{0}>)", tag, html_text(text.english),
                     html_text(text.chinese));
}

}  // namespace aivsim::sweep
