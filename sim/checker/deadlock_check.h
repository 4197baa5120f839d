// Words the deadlock that the model found.
#pragma once

#include "sim/checker/flag_check.h"

namespace aivsim::checker {

class DeadlockCheck final : public models::Observer {
 public:
  DeadlockCheck(Context& context, const FlagCheck& flags) : context_(context), flags_(flags) {}

  void on_launch_end(const models::LaunchResult& result) override;

 private:
  void explain_flag(const models::BlockedPipe& wait, const models::LaunchResult& result, Finding& finding) const;
  void blame_stolen_set(const models::BlockedPipe& wait, Finding& finding) const;
  void explain_meeting(const models::BlockedPipe& wait, const models::LaunchResult& result, Finding& finding) const;

  Context& context_;
  const FlagCheck& flags_;
};

}  // namespace aivsim::checker
