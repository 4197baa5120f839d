#include <fmt/core.h>

#include "sim/common/escape.h"
#include "sim/sweep/charts.h"
#include "sim/sweep/formats.h"
#include "sim/sweep/ranking.h"
#include "sim/sweep/summary.h"
#include "sim/sweep/table.h"

namespace aivsim::sweep {
namespace {

constexpr std::string_view page_style = R"(
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 1150px; padding: 0 1em; }
h1 { font-size: 1.4em; overflow-wrap: anywhere; }
h2 { font-size: 1.1em; margin: 1.4em 0 .3em; }
p { margin: .25em 0; }
code { font: 12px ui-monospace, monospace; user-select: all; overflow-wrap: anywhere; }
html[lang=en] [lang=zh-Hans], html[lang=zh-Hans] [lang=en] { display: none; }
#language { float: right; font: inherit; padding: .15em .8em; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: .6em 1.2em; }
figure { margin: 0; }
figure:only-child { grid-column: span 2; max-width: 480px; }
figcaption, figure p { text-align: center; font-size: 13px; overflow-wrap: anywhere; }
figcaption { font-weight: 600; }
svg { display: block; width: 100%; }
svg text { font-size: 12px; fill: currentColor; text-anchor: middle; }
svg .end { text-anchor: end; }
svg .start { text-anchor: start; }
circle { fill: #2a7ab9; }
.line, .cross, .limit { fill: none; stroke: #2a7ab9; stroke-width: 1.8; }
.cross { stroke: #d55e00; pointer-events: bounding-box; }
.limit { stroke: #d55e00; stroke-dasharray: 6 4; stroke-width: 1.2; }
.grid { stroke: #8884; }
.scrolls { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { border-bottom: 1px solid #8884; padding: .25em .45em; text-align: right; white-space: nowrap; }
tr > :nth-last-child(-n+2) { text-align: left; white-space: normal; }
tr > :nth-last-child(2) { min-width: 6.5em; }
tr.apart { border-top: 2px solid #888; }
tr.error, tr.wrong { background: #d55e0018; }
tr.not-run { color: #888; }
tr:target { outline: 2px solid #2a7ab9; }
)";

constexpr std::string_view language_script = R"(
const root = document.documentElement;
const asked = () => /^#lang=(en|zh)/.exec(location.hash)?.[1];
const show = (language) => {
  root.lang = language.startsWith("zh") ? "zh-Hans" : "en";
  document.title = document.querySelector(`h1 [lang=${root.lang}]`).textContent;
};
show(asked() ?? navigator.language);
addEventListener("hashchange", () => show(asked() ?? root.lang));
document.getElementById("language").addEventListener("click", () => {
  show(root.lang === "en" ? "zh" : "en");
  location.replace(`#lang=${root.lang.slice(0, 2)}`);
});
)";

std::string cells_html(const Row& row, std::string_view tag) {
  std::string html;
  for (const Bilingual& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, html_of(cell));
  return html;
}

}  // namespace

std::string page_of(const Results& results) {
  std::string summary;
  for (const Bilingual& line : summary_of(results)) {
    summary += line.english.starts_with("  ")
                   ? fmt::format("<p><code>{}</code></p>\n", html_text(line.english.substr(2)))
                   : fmt::format("<p>{}</p>\n", html_of(line));
  }
  Row heading = heading_row(results);
  heading.push_back({"to reproduce", "复现命令"});
  std::string rows = fmt::format("<tr>{}</tr>\n", cells_html(heading, "th"));
  for (const Point* point : rows_of(results)) {
    rows +=
        fmt::format("<tr id=\"point-{}\" class=\"{}{}\" title=\"{}\">{}<td><code>{}</code></td></tr>\n", point->index,
                    name_of(point->status), starts_problem(results, *point) ? " apart" : "", html_text(point->message),
                    cells_html(row_for(results, *point), "td"), html_text(point->command));
  }
  const Bilingual title = bilingual("Sweep of {}", "{} 的参数扫描", results.launch_file);
  const Bilingual caveat{"Times come from aivsim's model, not from a device.",
                         "耗时来自 aivsim 的模型，并非在设备上实测。"};
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}</style>
<button id="language">{}</button>
<h1>{}</h1>
{}{}<h2>{}</h2>
<div class="scrolls"><table>
{}</table></div>
<p>{}</p>
<script type="module">{}</script>
</html>
)",
                     html_text(title.english), page_style, html_of({"中文", "English"}), html_of(title), summary,
                     charts_of(results), html_of({"Points", "全部的点"}), rows, html_of(caveat), language_script);
}

}  // namespace aivsim::sweep
