#include "sim/sweep/charts.h"

#include "isa/machine.h"
#include "sim/launch/messages.h"
#include "sim/sweep/series.h"

namespace aivsim::sweep {
namespace {

constexpr size_t most_charts = 240;
constexpr double failure_lane = 10;
constexpr double capacity_kib = isa::ub_capacity / 1024.0;

std::string svg_text(std::string_view style, double x, double y, const Bilingual& text) {
  return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, x, y, html_of(text, "tspan"));
}

Bilingual axis_title(const Bilingual& name, bool is_logarithmic) {
  return is_logarithmic ? Bilingual{name.english + ", logarithmic", name.chinese + "，对数刻度"} : name;
}

class Charts {
 public:
  explicit Charts(const Results& results) : results_(results), axis_(results), all_(series_of(results, axis_)) {
    for (const Series& series : all_) {
      for (const Point* point : series.points) {
        if (point->status != Status::ok) continue;
        auto& [least, greatest] = times_.try_emplace(scale_of(series), point->task_us, 0).first->second;
        least = std::min(least, point->task_us);
        greatest = std::max(greatest, point->task_us);
      }
    }
  }

  std::string html() const {
    std::string times, rooms;
    for (const Series& series : std::span(all_).first(std::min(all_.size(), most_charts))) {
      times += time_chart(series);
      rooms += room_chart(series);
    }
    const Bilingual left_out =
        bilingual("The charts show the first {0} of {1} series; the table has all points.",
                  "图中只画出 {1} 个系列中的前 {0} 个；表中列有全部的点。", most_charts, all_.size());
    return fmt::format("<h2>{}</h2>\n{}<div class=\"charts\">{}</div>\n<h2>{}</h2>\n<div class=\"charts\">{}</div>\n",
                       html_of(bilingual("Time against {}", "耗时随 {} 的变化", name())),
                       all_.size() > most_charts ? "<p>" + html_of(left_out) + "</p>" : "", times,
                       html_of({"UB in use", "UB 用量"}), rooms);
  }

 private:
  using Measure = double (*)(const Point&);

  const std::string& name() const { return results_.names[axis_.column()]; }
  /// Charts of one problem share their scale of time.
  static const std::string& scale_of(const Series& series) { return series.points.front()->problem; }

  std::string time_chart(const Series& series) const {
    const auto [least, greatest] =
        times_.contains(scale_of(series)) ? times_.at(scale_of(series)) : std::pair(0.0, 0.0);
    const VerticalAxis vertical(least, greatest);
    std::string drawing = frame(vertical, {"time (µs)", "耗时（µs）"}, greatest > 0);
    const auto limit = ub_limit_of(series, axis_);
    if (limit && limit->figure) {
      drawing +=
          fmt::format(R"(<path class="limit" d="M{:.1f} {}V{}"/>)", axis_.x(*limit->figure), plot_top, plot_bottom);
    }
    drawing += marks(series, vertical, [](const Point& point) { return point.task_us; });
    return figure(series, drawing, limit ? "<p>" + html_of(limit->caption) + "</p>" : "");
  }

  std::string room_chart(const Series& series) const {
    const VerticalAxis vertical(0, capacity_kib);
    const double limit = vertical.y(capacity_kib);
    return figure(
        series,
        frame(vertical, {"UB (KiB)", "UB（KiB）"}, true) +
            fmt::format(R"(<path class="limit" d="M{} {:.1f}H{}"/>)", plot_left, limit, plot_right) +
            svg_text("start", plot_left + 2, limit + 14, bilingual("limit: {:g} KiB", "上限：{:g} KiB", capacity_kib)) +
            marks(series, vertical, [](const Point& point) { return static_cast<double>(point.ub_bytes) / 1024; }),
        "");
  }

  static std::string figure(const Series& series, const std::string& drawing, const std::string& remark) {
    return fmt::format("<figure><figcaption>{}</figcaption><svg viewBox=\"0 0 {} {}\">{}</svg>{}</figure>\n",
                       html_text(series.label), chart_width, chart_height, drawing, remark);
  }

  std::string frame(const VerticalAxis& vertical, const Bilingual& unit, bool has_figures) const {
    constexpr double line_height = 13;
    std::string text;
    double free_below = chart_height;
    for (const double tick : vertical.ticks()) {
      const double y = vertical.y(tick);
      if (y > free_below) continue;
      free_below = y - line_height;
      text += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", plot_left, y, plot_right);
      if (has_figures) text += svg_text("end", plot_left - 4, y + 4, verbatim(fmt::format("{:g}", tick)));
    }
    text += fmt::format(R"svg(<text transform="translate(11 {}) rotate(-90)">{}</text>)svg",
                        (plot_top + plot_bottom) / 2, html_of(axis_title(unit, vertical.is_logarithmic()), "tspan"));
    for (const auto& [x, label] : axis_.ticks()) text += svg_text("middle", x, plot_bottom + 16, verbatim(label));
    return text + svg_text("middle", (plot_left + plot_right) / 2, plot_bottom + 34,
                           axis_title(verbatim(name()), axis_.is_logarithmic()));
  }

  std::string marks(const Series& series, const VerticalAxis& vertical, Measure measure) const {
    std::string line, text;
    bool has_failure = false;
    char pen = 'M';
    for (const Point* point : series.points) {
      const double x = axis_.x(axis_.figure(*point));
      std::string mark = fmt::format(R"(<path class="cross" d="M{:.1f} {}l8 8m0 -8l-8 8"/>)", x - 4, failure_lane - 4);
      std::string verdict = launch::joined(point->codes);
      if (point->status == Status::ok) {
        const double y = vertical.y(measure(*point));
        line += fmt::format("{}{:.1f} {:.1f}", pen, x, y);
        const bool leads = point->rank == 1 && !results_.sets_problem(axis_.column()) && !results_.edges;
        mark = fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", x, y, leads ? 5.5 : 3);
        verdict = fmt::format("{:.2f} µs, UB {} B", point->task_us, point->ub_bytes);
      }
      // No line leads across a point that failed.
      pen = point->status == Status::ok ? 'L' : 'M';
      has_failure = has_failure || point->status != Status::ok;
      text += fmt::format(R"(<a href="#point-{}" tabindex="-1"><title>{} {}</title>{}</a>)", point->index,
                          html_text(results_.settings_of(*point)), html_text(verdict), mark);
    }
    return fmt::format(R"(<path class="line" d="{}"/>{}{})", line, text,
                       has_failure ? svg_text("end", plot_left + 4, failure_lane + 4, {"not ok", "未通过"}) : "");
  }

  const Results& results_;
  HorizontalAxis axis_;
  std::vector<Series> all_;
  /// The least and the greatest, for each scale.
  std::map<std::string, std::pair<double, double>> times_;
};

}  // namespace

std::string charts_of(const Results& results) { return results.points.empty() ? "" : Charts(results).html(); }

}  // namespace aivsim::sweep
