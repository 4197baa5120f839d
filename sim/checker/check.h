// How a check joins every launch, from its own file:
//
//   class LeftoverCheck final : public Check { ... };
//   const Registration<LeftoverCheck> leftover_registration;
#pragma once

#include <memory>
#include <vector>

#include "sim/checker/wording.h"

namespace aivsim::checker {

/// It hears of an event before the context's tables do.
class Check : public models::Observer {
 public:
  explicit Check(Context& context) : context_(context) {}

  /// As `on_issue`, but only for instructions that touch memory. Most are syncs, so this costs far less.
  virtual void on_work(Place, const isa::Instruction&) {}

 protected:
  Context& context_;
};

/// The events that come with every instruction, and that a check pays for only if it overrides them.
enum FrequentEvent : uint8_t { issue_event, work_event, timing_event, stall_event, buffer_event, frequent_events };

struct CheckEntry {
  std::unique_ptr<Check> (*make)(Context&);
  std::array<bool, frequent_events> hears;
};

std::vector<CheckEntry>& registered_checks();

template <typename T>
struct Registration {
  Registration() {
    registered_checks().push_back(
        {[](Context& context) { return std::unique_ptr<Check>(std::make_unique<T>(context)); },
         {is_own(&T::on_issue), is_own(&T::on_work), is_own(&T::on_timing), is_own(&T::on_stall),
          is_own(&T::on_buffer)}});
  }

 private:
  template <typename Function, typename Class>
  static constexpr bool is_own(Function Class::*) {
    return std::is_same_v<Class, T>;
  }
};

}  // namespace aivsim::checker
