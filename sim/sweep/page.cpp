#include <fmt/core.h>

#include "sim/common/escape.h"
#include "sim/sweep/charts.h"
#include "sim/sweep/formats.h"
#include "sim/sweep/ranking.h"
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
svg { width: 100%; max-width: 960px; }
svg text { font-size: 12px; fill: currentColor; text-anchor: middle; }
svg .end { text-anchor: end; }
svg .start { text-anchor: start; }
svg a { color: inherit; }
circle { fill: currentColor; }
polyline, .cross, .limit { fill: none; stroke: currentColor; stroke-width: 1.8; }
.cross { pointer-events: bounding-box; }
.limit { stroke-dasharray: 6 4; stroke-width: 1.2; }
.grid { stroke: #8884; }
.legend { display: flex; flex-wrap: wrap; gap: 0 2em; margin: 0; padding-left: 1.2em; }
.series0 { color: #2a7ab9; } .series1 { color: #d55e00; } .series2 { color: #009e73; } .series3 { color: #b85c96; }
.series4 { color: #a98300; } .series5 { color: #7c6bd6; } .series6 { color: #1b9aaa; } .series7 { color: #888; }
.scrolls { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { border-bottom: 1px solid #8884; padding: .25em .6em; text-align: right; white-space: nowrap; }
tr > :nth-last-child(-n+2) { text-align: left; white-space: normal; }
tr.error, tr.wrong { background: #d55e0018; }
tr.not-run { color: #888; }
tr:target { outline: 2px solid #2a7ab9; }
)";

std::string cells_html(const Row& row, std::string_view tag) {
  std::string html;
  for (const std::string& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, html_text(cell));
  return html;
}

}  // namespace

std::string page_of(const Results& results) {
  std::string summary;
  for (const std::string& line : summary_of(results)) {
    summary += line.starts_with("  ") ? fmt::format("<p><code>{}</code></p>\n", html_text(line.substr(2)))
                                      : fmt::format("<p>{}</p>\n", html_text(line));
  }
  std::string rows = fmt::format("<tr>{}<th>to reproduce</th></tr>\n", cells_html(heading_row(results), "th"));
  for (const Point* point : rows_of(results)) {
    rows += fmt::format("<tr id=\"point-{}\" class=\"{}\" title=\"{}\">{}<td><code>{}</code></td></tr>\n", point->index,
                        name_of(point->status), html_text(point->message), cells_html(row_for(results, *point), "td"),
                        html_text(point->command));
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sweep of {0}</title>
<style>{1}</style>
<h1>Sweep of {0}</h1>
{2}{3}<h2>Points</h2>
<div class="scrolls"><table>
{4}</table></div>
<p>Times come from aivsim's model, not from a device.</p>
</html>
)",
                     html_text(results.launch_file), page_style, summary, charts_of(results), rows);
}

}  // namespace aivsim::sweep
