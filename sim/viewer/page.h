// The timeline page of --html: one file that holds its data, style and scripts.
#pragma once

#include "sim/report/run_summary.h"
#include "sim/report/timeline.h"

namespace aivsim::viewer {

inline constexpr size_t overview_columns = 128;
inline constexpr size_t most_listed_stalls = 5;

struct PageContents {
  const report::RunSummary& run;
  const std::vector<report::LaunchTimeline>& launches;
  const report::Conditions& conditions;
  /// What the timelines leave out.
  const std::vector<Bilingual>& notes;
  std::optional<int> program_exit;
  /// A launch file's lines on its outputs.
  const std::optional<std::string>& outputs;
};

/// The JSON that page/data.js describes.
std::string page_data(const PageContents& contents);

std::string page_text(const PageContents& contents);

}  // namespace aivsim::viewer
