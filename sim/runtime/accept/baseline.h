// The findings of an earlier report, and which of this run's they stand for.
#pragma once

#include <filesystem>
#include <set>

#include "sim/checker/finding.h"

namespace aivsim {

/// What tells a finding from others when its lines have moved.
struct FindingTraits {
  struct Side {
    /// Without its folders, which differ between checkouts.
    std::string file;
    int line = 0;
    std::string pipe;
    /// Each is empty where it is not known. `statement` is the line without comments and blanks.
    std::string api;
    std::string statement;

    auto operator<=>(const Side&) const = default;
  };
  std::string code;
  /// Empty for a host call's.
  std::string kernel;
  Side at;
  Side other;

  static FindingTraits of(const Finding& finding, const std::string& kernel);
  auto operator<=>(const FindingTraits&) const = default;
};

/// Each distinct finding of a report, in the order of their first appearance. Throws InputError.
std::vector<FindingTraits> read_baseline(const std::filesystem::path& report);

/// A line of source as `FindingTraits::Side::statement` has it.
std::string statement_of(std::string_view line);

class Baseline {
 public:
  explicit Baseline(std::vector<FindingTraits> known) : unclaimed_(std::move(known)) {}

  /// Marks those that are known. One earlier finding stands for one of this run, so a copy of a faulty line is new.
  void mark(std::vector<Finding>& findings, const std::string& kernel);
  /// How many were matched without the text of their lines.
  size_t approximate_matches() const { return approximate_matches_; }

 private:
  bool claim(const FindingTraits& found, bool on_same_lines);

  std::vector<FindingTraits> unclaimed_;
  /// With the whole path of its file.
  std::set<std::pair<FindingTraits, std::string>> accepted_;
  size_t approximate_matches_ = 0;
};

}  // namespace aivsim
