// --advise: records a launch, and afterwards lets each kind of advice try its edits.
#pragma once

#include <map>

#include "sim/checker/advice/trials.h"

namespace aivsim::checker {

class Advisor {
 public:
  explicit Advisor(models::Chip& chip) : chip_(chip), recorder_(chip.gm()) {}

  std::vector<models::Observer*> observers() { return {&recorder_, &preparation_}; }
  /// Call after each launch, with its findings.
  void add_advice(std::vector<Finding>& findings);

 private:
  struct Preparation final : models::Observer {
    explicit Preparation(models::Chip& chip) : chip(chip) {}
    void on_launch_begin(const models::LaunchInfo&) override { chip.prepare_replays(); }
    void on_events(const models::EventBatch&) override {}

    models::Chip& chip;
  };

  models::Chip& chip_;
  Recorder recorder_;
  Preparation preparation_{chip_};
  /// A launch that repeats another to the cycle gets the same advice.
  std::map<std::tuple<std::string, SiteId, std::vector<Cycle>>, std::vector<Finding>> given_;
};

}  // namespace aivsim::checker
